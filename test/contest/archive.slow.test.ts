import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { SITE_PATHS } from '#api/archive-site.ts';
import { ARCHIVE_FORMAT } from '#core/ranking/archive.ts';
import { openDatabase } from '#store/database.ts';
import { hashToken } from '#store/tokens.ts';
import { readMoment } from '../../apps/server/archive/manifest.ts';
import { countedResults } from '../../apps/server/archive/results.ts';
import { published } from '../support/client.ts';
import { joute, serveOnAnyDatabase } from '../support/joute.ts';
import { scratch } from '../support/scratch.ts';
import { runner } from '../support/strategies.ts';

let site, contest, friday, saturday, download, files;

async function rejudge(scope) {
  const { id } = await site.post(`/tournaments/${saturday}/rejudges`, scope);
  await site.until(`/tournaments/${saturday}/rejudges`, {
    rejudges: expect.toSatisfy(([newest]) => newest.preview !== null),
  });
  await site.post(`/rejudges/${id}/apply`);
}

beforeAll(async () => {
  site = await serveOnAnyDatabase({ words: ['--jobs', 1] });
  const wanderer = 'export const decidePlay = (state) => state.legalMoves().at(-1);';
  contest = await site.contest(
    {
      Hare: runner(0, 'console.log("one\\u2028line");'),
      Tortoise: runner(2),
      Wanderer: wanderer,
      Absent: null,
    },
    { matchesPerPairing: 2, maxTurns: 40 },
  );
  friday = await contest.start();
  await site.finished(friday);
  const change = async (path, body) => expect((await site.call('PATCH', path, { body })).status).toBe(200);
  await change(`/contests/${contest.slug}`, {
    settings: { matchesPerPairing: 4, openings: 'paired', pointsByRank: [9, 4, 1] },
  });
  saturday = await contest.start('saturday');
  await site.finished(saturday);
  // Two teams swap names, so whoever went by a record's names would credit the wrong one.
  await change(`/teams/${contest.teams.Hare.id}`, { name: 'Swapping' });
  await change(`/teams/${contest.teams.Tortoise.id}`, { name: 'Hare' });
  await change(`/teams/${contest.teams.Hare.id}`, { name: 'Tortoise' });
  await rejudge({ teams: [contest.teams.Hare.id, contest.teams.Tortoise.id] });

  download = await site.call('GET', `/contests/${contest.slug}/archive.zip`);
  files = Object.fromEntries(
    Object.entries(unzipSync(download.bytes)).map(([name, bytes]) => [name, String(Buffer.from(bytes))]),
  );
}, 240_000);
afterAll(() => site?.stop());

const verify = (bytes, ...words) => joute(['verify', join(scratch({ 'a.zip': bytes }), 'a.zip'), ...words]);
const zip = (texts) =>
  zipSync(Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, Buffer.from(text)])));
const parseLines = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** The archive after a careful forger, who also mends the checksums. */
function forged(change) {
  const { SHA256SUMS: _, ...texts } = files;
  const manifest = JSON.parse(texts['contest.json']);
  const [first, final] = [friday, saturday].map((id) => `tournaments/${id}`);
  const paths = {
    fridays: `${first}/matches.jsonl`,
    saturdays: `${final}/matches.jsonl`,
    replaced: `${final}/replaced.jsonl`,
  };
  const lists = Object.fromEntries(
    Object.entries(paths).map(([list, path]) => [list, parseLines(texts[path])]),
  );
  change({ manifest, texts, ...lists });
  texts['contest.json'] = JSON.stringify(manifest);
  for (const [list, path] of Object.entries(paths))
    texts[path] = lists[list].map((each) => `${JSON.stringify(each)}\n`).join('');
  const sums = Object.entries(texts).map(
    ([name, text]) => `${createHash('sha256').update(text).digest('hex')}  ${name}\n`,
  );
  return zip({ ...texts, SHA256SUMS: sums.join('') });
}

test("it is the organizers' alone, is audited, and holds no secret", async () => {
  const path = `/contests/${contest.slug}/archive.zip`;
  expect((await site.call('GET', path, { token: null })).status).toBe(401);
  expect((await site.call('GET', path, { token: contest.teams.Hare.token })).status).toBe(403);
  expect(
    JSON.stringify(await site.get(`/contests/${contest.slug}/audit`)).match(/download-archive/g),
  ).toHaveLength(1);

  const ofTournament = (id) =>
    [
      'entries/IATeam01.ts',
      'entries/IATeam02.ts',
      'entries/IATeam03.ts',
      'matches.jsonl',
      'replaced.jsonl',
    ].map((name) => `tournaments/${id}/${name}`);
  expect(Object.keys(files)).toEqual([
    'contest.json',
    ...ofTournament(friday),
    ...ofTournament(saturday),
    'index.html',
    'site/contest.js',
    ...[friday, saturday].flatMap((id) => [SITE_PATHS.records(id, 0), SITE_PATHS.matches(id)]),
    'SHA256SUMS',
  ]);
  expect(files[`tournaments/${friday}/entries/IATeam02.ts`]).toBe(runner(2));
  expect(parseLines(files[`tournaments/${saturday}/replaced.jsonl`])).toHaveLength(4);
  const everything = Object.values(files).join();
  for (const { token } of [site, ...Object.values(contest.teams)]) {
    expect(everything).not.toContain(token);
    expect(everything).not.toContain(hashToken(token).slice(0, 12));
  }
});

test('verify comes to the standings and points of the site', async () => {
  const { code, stdout, stderr } = await verify(download.bytes, '--json');
  expect([code, stderr]).toEqual([0, '']);
  expect(JSON.parse(stdout)).toMatchObject({
    verified: true,
    tournaments: [
      { matches: 6, standings: (await site.get(`/tournaments/${friday}`, null)).standings },
      { matches: 12, standings: published((await site.get(`/tournaments/${saturday}`)).standings) },
    ],
  });
  expect((await verify(forged(() => {}))).stdout).toMatch(/Points\n +1 .* 9\n.*Verified/s);
});

test.for([
  [
    'a winner',
    ({ fridays }) =>
      Object.assign(fridays.find(({ record }) => record.reason === 'goal').record, { winner: null }),
    /match \d+: The moves end in a win/,
  ],
  [
    'a move',
    ({ fridays }) => fridays[0].record.moves.splice(0, 1, 'i,5,5'),
    /line 1, match \d+: Move 1 is illegal/,
  ],
  [
    "a record's budget",
    ({ fridays }) => fridays[0].record.settings.moveMs++,
    /settings are not the tournament's/,
  ],
  ['a match left out', ({ fridays }) => fridays.pop(), /have 1 of their 2 matches/],
  ['a match repeated', ({ fridays }) => fridays.push(fridays[0]), /It is there twice/],
  [
    'a match copied over its return',
    ({ fridays }) => Object.assign(fridays[1], { ...fridays[0], match: 999 }),
    /seed is another match's/,
  ],
  ['seats', ({ fridays }) => fridays[0].entries.reverse(), /one too many for its pairing/],
  [
    'an opening',
    ({ saturdays }) => delete saturdays[0].record.opening,
    /opening is not one of the tournament's/,
  ],
  [
    'points',
    ({ manifest }) => manifest.tournaments[1].standings[0].points++,
    /Row 1 .*points 10\), but .*points 9\)/,
  ],
  ['a replaced result', ({ replaced }) => replaced.pop(), /has 3 of its 4 replaced results/],
  [
    'a source',
    ({ texts }) => Object.assign(texts, { [`tournaments/${friday}/entries/IATeam03.ts`]: '' }),
    /IATeam03.ts is not the file that Wanderer entered/,
  ],
  [
    'a name, to steer the terminal',
    ({ manifest }) => Object.assign(manifest.teams[2], { name: '\x1b[2J' }),
    /give \\u001b\[2J/,
  ],
  ['the format', ({ manifest }) => Object.assign(manifest, { format: ARCHIVE_FORMAT + 1 }), /newer Joute/],
])('forging %s fails', async ([, change, complaint]) => {
  const { code, stdout, stderr } = await verify(forged(change));
  expect(stderr).toMatch(complaint);
  expect(code).toBe(1);
  expect(stdout).not.toContain('Verified');
  expect(stdout).not.toContain('\x1b');
});

test('so does an altered log, an added file, half a download or another zip', async () => {
  const path = `tournaments/${friday}/matches.jsonl`;
  for (const [bytes, complaint] of [
    [
      zip({ ...files, [path]: files[path].replace('one\u2028line', 'edited'), extra: '' }),
      /matches.jsonl was altered.*extra was added/s,
    ],
    [download.bytes.subarray(0, 2000), /cut short/],
    [zip({ 'notes.txt': 'hello' }), /as a Joute archive. contest.json is missing/],
  ]) {
    expect(await verify(bytes)).toMatchObject({ code: 1, stderr: expect.stringMatching(complaint) });
  }
});

test('rejudges applied during a download do not reach it', async () => {
  const db = openDatabase(site.databaseUrl);
  onTestFinished(() => db.$disconnect());
  const { id } = await db.contest.findUnique({ where: { slug: contest.slug } });
  const moment = async () => (await readMoment(db, id)).manifest.tournaments[1];
  const resultsAt = async (tournament) => (await Array.fromAsync(countedResults(db, tournament))).flat();
  const begun = await moment();
  // The old records have the names from before the swap, so the new ones differ.
  for (const _ of [1, 2]) await rejudge({ teams: [contest.teams.Hare.id, contest.teams.Wanderer.id] });
  expect(await resultsAt(begun)).toEqual(parseLines(files[`tournaments/${saturday}/matches.jsonl`]));
  expect(await resultsAt(await moment())).not.toEqual(await resultsAt(begun));
});
