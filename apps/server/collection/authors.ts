// Works out which team each author of a download is in. Nothing that a student wrote has a say here.
import type { TeamState } from '#api/organizing.ts';
import { accentsOf } from '../teams/names.ts';
import { isUnmistakable, spellingOf } from '../teams/students.ts';
import { type Directory, type Student, squash, teamsOf, wordsOf } from './directory.ts';
import type { Author } from './platform.ts';

/** With no team and no candidates, the author is not in the class list. */
export interface Identity {
  readonly team?: TeamState;
  /** The teams that the author may be in, where that is in doubt. */
  readonly candidates: readonly TeamState[];
}

/** What one author's name and id may mean, before the rest of the download is looked at. */
interface Reading {
  readonly students: readonly Student[];
  /** The teams of that name, since the author may be a group. */
  readonly groups: readonly TeamState[];
  /** Teams that something points to, and that nothing confirms. */
  readonly hints?: readonly TeamState[];
  /** The id confirms the name, or else the group's name does. */
  readonly proof?: 'id' | 'group';
  /** The student has the id, even if that proves nothing. */
  readonly holdsId?: boolean;
  /** The name only resembles the student's. */
  readonly isByIdAlone?: boolean;
  /** The name was taken for a group's and a student's, and only one of the two is known. */
  readonly isHalfKnown?: boolean;
  /** The group that stood before the student's name, if no team has that name. */
  readonly otherGroup?: string;
  /** What was taken for a group may be half of a first name, as in "Marie-Ann Example". */
  readonly mayBeOneName?: boolean;
}

const NOBODY: Reading = { students: [], groups: [] };
const isSomebody = ({ students, groups }: Reading): boolean => students.length + groups.length > 0;

/** For each account of one download. Its authors are all students or all groups, and no student has two accounts. */
export function identify(
  authors: readonly Author[],
  download: readonly string[],
  directory: Directory,
): Map<string, Identity> {
  const byAccount = new Map(authors.map((author) => [author.account, author]));
  const readings = new Map([...byAccount].map(([account, author]) => [account, read(author, directory)]));
  const all = [...readings.values()];
  const count = (test: (reading: Reading) => boolean): number => all.filter(test).length;
  const ofStudents = count(({ students, groups }) => students.length > 0 && groups.length === 0);
  const ofGroups = count(({ students, groups }) => groups.length > 0 && students.length === 0);
  const namesGroups = count(({ proof }) => proof === 'group') > 0;
  const namesStudents =
    count(({ students, proof, isHalfKnown }) => students.length > 0 && proof !== 'group' && !isHalfKnown) > 0;
  const listHasIds = 2 * count(({ proof }) => proof === 'id') > all.length;
  const listLacksIds =
    count(({ students, proof, holdsId }) => students.length > 0 && !proof && !holdsId) >
    count(({ proof }) => proof === 'id');
  const claims = Map.groupBy(all, ({ students }) => students[0]);
  const otherGroups = Map.groupBy(all, ({ otherGroup }) => otherGroup);

  function isInDoubt(reading: Reading): boolean {
    const { students, groups, proof, holdsId, isByIdAlone, isHalfKnown, otherGroup, mayBeOneName } = reading;
    if (proof !== undefined) return false;
    if (isByIdAlone && listLacksIds) return true;
    if (isHalfKnown && !namesGroups && (mayBeOneName || namesStudents)) return true;
    // A student in no team may have a team's name.
    if (students.length === 0)
      return (
        !isHalfKnown &&
        !namesGroups &&
        ofStudents >= ofGroups &&
        groups.some(({ members }) => members.length > 0)
      );
    // Every member of a group is listed with its hand-in, whoever made it.
    const mates = otherGroup === undefined ? [] : (otherGroups.get(otherGroup) ?? []);
    if (mates.some((mate) => mate.students[0]?.team !== students[0].team)) return true;
    // A student in no team may have a classmate's name. They then have an account too many, or another id.
    const accounts = students.reduce((sum, student) => sum + (claims.get(student)?.length ?? 0), 0);
    if (accounts > students.length) return true;
    return listHasIds && !holdsId && students.every(({ ids }) => ids.length > 0);
  }

  function settle(reading: Reading): Identity {
    const isBoth = reading.students.length > 0 && reading.groups.length > 0;
    const students = isBoth && ofGroups > 0 && ofStudents === 0 ? [] : reading.students;
    const groups =
      isBoth && ofStudents > 0 && ofGroups === 0 ? [] : directory.inClass(reading.groups, download);
    const teams = new Set([...teamsOf(students), ...groups]);
    if (teams.size === 1 && !isInDoubt({ ...reading, students, groups }))
      return { team: [...teams][0], candidates: [] };
    return { candidates: [...new Set([...teams, ...(reading.hints ?? [])])] };
  }
  return new Map([...readings].map(([account, reading]) => [account, settle(reading)]));
}

function read({ name, id, separator }: Author, directory: Directory): Reading {
  const whole = readName(name, id, directory);
  if (isSomebody(whole)) return whole;
  const split = separator === undefined ? undefined : readGroupAndStudent(name, separator, directory);
  return readLoginAndName(name, directory) ?? split ?? whole;
}

/** Ids have no kind, so one proves nothing if two students hold it, or if it stands beside somebody else's name. */
function readName(name: string, id: string | undefined, directory: Directory): Reading {
  const [named, groups] = [directory.studentsCalled(name), directory.teamsCalled(name)];
  const holders = id === undefined ? [] : directory.holdersOf(id);
  if (name === id && holders.length > 0)
    return { students: holders, groups, ...(holders.length === 1 && groups.length === 0 && { proof: 'id' }) };
  if (holders.length === 1) {
    const [holder] = holders;
    if (named.includes(holder)) return { students: holders, groups: [], proof: 'id' };
    const isTheirs = resembles(holder.name, name) || (isUnmistakable(id) && sharesWord(holder.name, name));
    if (named.length + groups.length === 0 && isTheirs)
      return { students: holders, groups: [], holdsId: true, isByIdAlone: true };
    if (groups.includes(holder.team) && named.length === 0)
      return { students: [], groups: [holder.team], proof: 'id' };
  }
  if (named.length + groups.length === 0) return { ...NOBODY, hints: teamsOf(holders) };
  const students = closest(named, name);
  return { students, groups, holdsId: students.some((student) => holders.includes(student)) };
}

/** Of students whose names have the same letters, those with the same words, or else the same accents. */
function closest(students: readonly Student[], name: string): readonly Student[] {
  const accents = (text: string): string => [...accentsOf(text)].sort().join('');
  const spelling = spellingOf({ name });
  const alike = [
    // A squashed name has lost its words.
    students.filter((student) => /\s/.test(name) && spellingOf(student) === spelling),
    students.filter((student) => accents(student.name) === accents(name)),
  ];
  return alike.find(({ length }) => length > 0) ?? students;
}

/** Whether one name is the other with more to it, such as a middle name. A student with no name contradicts none. */
function resembles(listed: string, written: string): boolean {
  const [words, letters] = [wordsOf(listed), squash(written)];
  const shared = words.filter((word) => letters.includes(word));
  return shared.length === words.length || (shared.length > 1 && shared.join('').length === letters.length);
}

/** A platform may have a student's nickname, or their married name. */
const sharesWord = (listed: string, written: string): boolean =>
  wordsOf(listed).some((word) => word.length > 2 && squash(written).includes(word));

/** Either name may have the separator in it too, so each place is tried. */
function readGroupAndStudent(name: string, separator: string, directory: Directory): Reading | undefined {
  const parts = name.split(separator);
  const splits = parts.slice(1).map((_, at) => {
    const [group, student] = [parts.slice(0, at + 1), parts.slice(at + 1)].map((each) =>
      each.join(separator),
    );
    return {
      group,
      student,
      groups: directory.teamsCalled(group),
      students: directory.studentsCalled(student),
    };
  });
  for (const { groups, students } of splits) {
    const members = students.filter(({ team }) => groups.includes(team));
    if (members.length > 0) return { students: members, groups: [], proof: 'group' };
  }
  const best = splits.find(({ students }) => students.length > 0) ?? splits.findLast(isSomebody);
  if (best === undefined) return undefined;
  const { group, student, groups, students } = best;
  if (groups.length > 0 && students.length > 0)
    return { ...NOBODY, hints: [...groups, ...teamsOf(students)] };
  // Anonymous marking calls every student "Participant".
  const mayBeOneName =
    separator === '-' && /^[\p{L}\p{M}-]+$/u.test(group) && squash(student) !== 'participant';
  return students.length > 0
    ? { students: closest(students, student), groups, isHalfKnown: true, otherGroup: group, mayBeOneName }
    : {
        students,
        groups,
        isHalfKnown: true,
        mayBeOneName: mayBeOneName && groups.some(({ members }) => members.length > 0),
      };
}

/** A site may be set up to write a login or a number before or after each name. */
function readLoginAndName(text: string, directory: Directory): Reading | undefined {
  const words = text.split(/[\s_()]+/).filter(Boolean);
  if (words.length < 2) return undefined;
  for (const [id, ...name] of [words, [...words.slice(-1), ...words.slice(0, -1)]]) {
    const reading = readName(name.join(' '), id, directory);
    // A word with no digit may be one more first name.
    if (reading.students.length > 0 && (/\d/.test(id) || reading.proof === 'id'))
      return { ...reading, groups: [] };
  }
  return undefined;
}
