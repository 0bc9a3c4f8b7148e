// The students of a roster, each once, and the stored member that each of them is.
import { message } from '#api/messages/message.ts';
import type { Message } from '#api/messages/words.ts';
import type { Member } from '#api/teams.ts';
import { differences, namesAgree, ownKeys, plainName } from './marks.ts';
import { isKnownClass, recognize } from './recognize.ts';
import { refuseRows } from './refusal.ts';
import type { Roster, RosterRow } from './rows.ts';

export interface Listed extends Member {
  readonly row: RosterRow;
  /** The name of their team. */
  readonly team: string | null;
}

export interface StoredMember extends Member {
  readonly id: number;
  /** The name of their team. */
  readonly team: string;
}

/** Two students may have the same name, but not the same id or address. */
export function listStudents(
  { rows, layout }: Roster,
  teamOf: (row: RosterRow) => string | null = () => null,
): Listed[] {
  const problems: Message[] = [];
  const students: Listed[] = [];
  const holders = new Map<string, number>();
  for (const row of rows)
    for (const member of row.members) {
      const student = { ...member, row, team: teamOf(row) };
      const key = ownKeys(student).find((each) => holders.has(each));
      const at = holders.get(key ?? '') ?? students.length;
      for (const each of ownKeys(student)) holders.set(each, at);
      const first = students[at];
      if (key === undefined || first === undefined) {
        students.push(student);
        continue;
      }
      const rowsAndKey = { row: first.row.row, otherRow: row.row, key };
      if (!namesAgree(first, student) || differences(first, student).some((kind) => kind !== 'address'))
        problems.push(message('row.shared-key', rowsAndKey));
      else if (first.team !== null && student.team !== null && first.team !== student.team)
        problems.push(message('row.two-teams', rowsAndKey));
      const [main, other] =
        first.team === null && student.team !== null ? [student, first] : [first, student];
      students[at] = { ...main, ...completed(main, other) };
    }
  refuseRows('invalid-request.roster', problems, layout);
  return rows.some(({ members }) => members.length > 1) ? withoutMentions(students) : students;
}

const completed = (student: Member, other: Member): Member => ({
  name: student.name || other.name,
  email: student.email || other.email,
  ids: student.ids.length > 0 ? student.ids : other.ids,
});

/**
 * In a form, whoever fills it in may also be in its list of members, and in each teammate's row, by name alone.
 * So a team has as many students of one name as have an id or an address, or else as one of its rows lists.
 */
function withoutMentions(students: readonly Listed[]): Listed[] {
  const kept = new Set(
    [
      ...Map.groupBy(
        students,
        (student) => `${plainName(student)} ${student.team ?? student.row.row}`,
      ).values(),
    ].flatMap((namesakes) => {
      const marked = namesakes.filter(({ email, ids }) => email !== '' || ids.length > 0);
      const byRow = [...Map.groupBy(namesakes, ({ row }) => row).values()];
      return marked.length > 0
        ? marked
        : byRow.reduce((most, each) => (each.length > most.length ? each : most));
    }),
  );
  return students.filter((student) => kept.has(student));
}

/** Pairs each student with their stored row. Namesakes with nothing to tell them apart are taken in their order. */
export function findEarlier(
  listed: readonly Listed[],
  stored: readonly StoredMember[],
): Map<Listed, StoredMember> {
  const { pairs, byName } = recognize(listed, stored);
  const pairBy = (
    keyOf: (student: Listed | StoredMember) => string,
    isAllowed: (kind: string) => boolean,
  ): Listed[] => {
    const taken = new Set(pairs.values());
    // The lists are reversed, so that the first row that is left is taken from the end at no cost.
    const left = Map.groupBy(stored.filter((each) => !taken.has(each)).reverse(), keyOf);
    return listed.filter((student) => {
      const rows = pairs.has(student) || plainName(student) === '' ? undefined : left.get(keyOf(student));
      const before = rows?.at(-1);
      if (before === undefined || !differences(student, before).every(isAllowed)) return false;
      pairs.set(student, before);
      return rows?.pop();
    });
  };
  // In the same team, another address or login is a correction. Another number is another student.
  const inTeam = pairBy(
    (student) => `${plainName(student)} ${student.team}`,
    (kind) => kind === 'address' || kind === 'login',
  );
  const guesses = new Set([...byName, ...inTeam, ...pairBy(plainName, () => false)]);
  if (isKnownClass(pairs.size, listed.length, stored.length)) return pairs;
  // In the list of another class, a name that the contest has is a namesake's.
  return new Map(
    [...pairs].filter(
      ([student, before]) =>
        !guesses.has(student) || (before.team === student.team && differences(student, before).length === 0),
    ),
  );
}
