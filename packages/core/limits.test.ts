import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LIMITS } from './limits.ts';

/** How each limit's row in docs/reference/limits.md begins, and the unit that the row must give. */
const ROWS = {
  uploadMb: ['The size of its file', 'MB'],
  listBytes: ['The size of a roster', 'MB'],
  zipEntries: ['The files and folders in its zip', ''],
  projectFiles: ['Its own files', ''],
  projectImports: ['The imports in all its files', ''],
  pathLength: ['The length of a path', 'characters'],
  pathDepth: ['The folders in a path', ''],
  storedUploadMs: ['Opening or compiling it again', 's of CPU'],
  collectionEntries: ['The files and folders in the collected zips', ''],
  collectionMs: ['Reading the files collected', 's of CPU'],
  organizersFileMb: ['The memory for reading a roster', 'MB'],
  membersPerTeam: ['Students in one team', ''],
  idsPerMember: ['The ids that are kept of one student', ''],
  membersPerContest: ['Students in one contest', ''],
  uploadBodyMs: ['The time to send the file', 's'],
  compileMs: ['Opening its zip, and then compiling it', 's of CPU'],
  loadMs: ['Loading it |', 's of CPU'],
  wasmCompileMs: ['Compiling its WebAssembly', 's of CPU'],
  pythonLoadMs: ['Loading it, in Python', 's of CPU'],
  heapMb: ['The memory for its JavaScript values', 'MB'],
  processMb: ['The memory of its whole process', 'MB'],
  logBytes: ['What it prints in one decision', 'KB'],
  matchLogLength: ['What it prints in one match', 'characters'],
  recallMs: ['[Showing it its earlier turns again]', 's of CPU'],
  coachedMatches: ['The matches that the coach studies', ''],
  coachPositions: ['The positions that the coach visits', ''],
  coachMs: ['The time that the coach takes', 's of CPU'],
  coachedMoves: ["The strategy's moves that the coach looks at", ''],
  uploadsPerTeamPerMinute: ['Uploads |', 'a minute'],
  waitingChecksPerTeam: ['Uploads that are waiting', ''],
  requestsPerTeamPerMinute: ['Requests |', 'a minute'],
  waitingRequestsPerTeam: ['Requests that are waiting', ''],
  requestedPerTeamPerHourMs: ['The judging time', 'minutes an hour'],
  exercisesPerTeam: ['Exercises that it keeps', ''],
  nameLength: ['The name of a team', 'characters'],
  teamsPerContest: ['Teams in one contest', ''],
  stagesPerContest: ['Stages in one contest', ''],
  matchesPerTournament: ['Matches in one tournament', ''],
  collectionBytes: ['The size of the files collected', 'MB'],
  collectionFiles: ['The number of files collected', ''],
  innerZipBytes: ['The size of the zips inside', 'MB'],
  zipDepth: ['Zips inside one another', ''],
  rosterRows: ['The rows of a roster', ''],
  rosterColumns: ['The columns of a roster', ''],
  workbookBytes: ['The size of a spreadsheet once unpacked', 'MB'],
  rosterMs: ['Reading a roster', 's of CPU'],
  memberLength: ["A student's name or address", 'characters'],
  referencesPerContest: ['References in one contest', ''],
  announcementLength: ['The length of an announcement', 'characters'],
  announcementsPerContest: ['Announcements in one contest', ''],
  signUpsPerAddressPerMinute: ['Sign-ups from one', 'a minute'],
  requestsPerAddressPerMinute: ['API requests from one', 'a minute'],
  jsonBytes: ['The size of a JSON body', 'KB'],
  reasonLength: ['The reason for a disqualification or an adjustment', 'characters'],
  adjustmentPoints: ['The points of one adjustment', ''],
  adjustmentsPerTeam: ['Adjustments of one team', ''],
  cardsPerTeam: ['Cards of one team', ''],
  contests: ['Contests |', ''],
  coOrganizers: ['Co-organizers', ''],
  workerLinks: ['Worker links, not counting the ended', ''],
  joinedMachines: ['Joined machines', ''],
  recordBytes: ['A record that a joined machine sends', 'MB'],
  jsonDepth: ['Lists and objects inside one another', ''],
  uploadsPerTeam: ['Uploads in all', ''],
  uploadedPerTeamBytes: ['The size of all its uploads', 'MB'],
  largestUploadsPerTeam: ['Or, if that is more, this many times', ''],
  unstoredBytes: ['Files that have not been stored yet', 'MB'],
  uploadsAtOnce: ['Files being sent at once', ''],
  unreadBytes: ['Answers that have not been read', 'MB'],
  eventStreams: ['Open event streams', ''],
};
const SCALES = { Bytes: { MB: 2 ** 20, KB: 1024 }, Ms: { s: 1000, minutes: 60_000 } };

const lines = readFileSync('docs/reference/limits.md', 'utf8').replace(/ +/g, ' ').split('\n');

test.each(Object.entries(LIMITS))('docs/reference/limits.md states %s in its own row', (name, value) => {
  expect(ROWS).toHaveProperty(name);
  const [beginning, unit] = ROWS[name];
  const scales = SCALES[/Bytes$|Ms$/.exec(name)?.[0]];
  const count = scales ? value / scales[unit.split(' ')[0]] : value;
  const stated = lines
    .filter((line) => line.startsWith(`| ${beginning}`))
    .map((row) => row.split('|')[2].trim());
  expect(stated).toEqual([`${count} ${unit}`.trim()]);
});
