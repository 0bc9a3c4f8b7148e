// Who is in which team once a roster is imported, and what that changes.
import { message } from '#api/messages/message.ts';
import type { Message } from '#api/messages/words.ts';
import type { Member, MemberChange } from '#api/teams.ts';
import { LIMITS } from '#core/limits.ts';
import { httpError } from '../http/errors.ts';
import { lookKey } from '../teams/names.ts';
import { addressOf, spellingOf } from '../teams/students.ts';
import type { PlannedTeam } from './plan.ts';
import { type Roster, refuseRoster } from './rows.ts';

export interface StoredMember extends Member {
  readonly id: number;
  /** The name of their team. */
  readonly team: string;
}

export interface MembersPlan {
  /** In the order of the teams. */
  readonly members: Member[][];
  readonly withoutTeam: Member[];
  readonly changes: MemberChange[];
  /** The stored rows that the roster's replace. */
  readonly replacedIds: number[];
}

interface Listed extends Member {
  readonly row: number;
  readonly team: string | null;
}

const asMember = ({ name, email, ids }: Member): Member => ({ name, email, ids });

/**
 * The roster says who is in each team that it lists. A team that it does not list keeps its members,
 * except those whom the roster puts elsewhere. So each class of a course may have its own file.
 */
export function planMembers(
  roster: Roster,
  teams: readonly PlannedTeam[],
  stored: readonly StoredMember[],
): MembersPlan {
  const ownersOf = Map.groupBy(stored, ({ team }) => team);
  if (!roster.listsStudents) {
    const members = teams.map(({ name }) => (ownersOf.get(name) ?? []).map(asMember));
    return { members, withoutTeam: [], changes: [], replacedIds: [] };
  }

  const listed = listStudents(roster, teams);
  requireSmallTeams(listed, roster.layout);
  const earlier = findEarlier(listed, stored, new Set(teams.map(({ name }) => name)));
  const students = listed.map((student) => {
    // A list with no addresses must not erase those that an earlier list gave.
    const before = earlier.get(student);
    return {
      ...student,
      name: student.name || (before?.name ?? ''),
      email: student.email || (before?.email ?? ''),
      before,
    };
  });
  const found = new Set(earlier.values());
  const removed = teams
    .flatMap(({ name }) => ownersOf.get(name) ?? [])
    .filter((member) => !found.has(member));

  const total =
    stored.length - found.size - removed.length + listed.filter(({ team }) => team !== null).length;
  // A contest that is older than the limit can still have its roster corrected.
  if (total > Math.max(LIMITS.membersPerContest, stored.length))
    throw httpError(400, 'invalid-request.many-students', {
      limit: LIMITS.membersPerContest,
      ...roster.layout,
    });

  const byTeam = Map.groupBy(students, ({ team }) => team);
  return {
    members: teams.map(({ name }) => (byTeam.get(name) ?? []).map(asMember)),
    withoutTeam: (byTeam.get(null) ?? []).map(asMember),
    changes: [
      ...students
        .filter(({ name, email, team, before }) =>
          before ? team !== before.team || name !== before.name || email !== before.email : team !== null,
        )
        .map((each) => ({ ...asMember(each), from: each.before?.team ?? null, to: each.team })),
      ...removed.map((each) => ({ ...asMember(each), from: each.team, to: null })),
    ],
    replacedIds: [...found, ...removed].map(({ id }) => id),
  };
}

function requireSmallTeams(listed: readonly Listed[], layout: Roster['layout']): void {
  const limit = LIMITS.membersPerTeam;
  const problems = [...Map.groupBy(listed, ({ team }) => team)].flatMap(([name, members]) =>
    name !== null && members.length > limit
      ? message('row.large-team', { row: members[limit].row, name, limit })
      : [],
  );
  refuseRoster(problems, layout);
}

/** Each student once. Two students may have the same name, but not the same address. */
function listStudents({ rows, layout }: Roster, teams: readonly PlannedTeam[]): Listed[] {
  const teamOf = new Map(teams.flatMap((team) => team.rows.map((row) => [row, team.name])));
  const all = rows.flatMap((each) =>
    each.members.map((member): Listed => ({ ...member, row: each.row, team: teamOf.get(each) ?? null })),
  );
  const problems: Message[] = [];
  // Whoever fills in a form may also be in its list of members, with no address.
  const addressed = new Set(all.filter(addressOf).map((student) => `${spellingOf(student)} ${student.team}`));
  const repeats = Map.groupBy(
    all.filter((student) => student.email !== '' || !addressed.has(`${spellingOf(student)} ${student.team}`)),
    (student) => addressOf(student) || `${spellingOf(student)} ${student.email} ${student.team}`,
  );
  const students = [...repeats.values()].map((same) => {
    const first = same.find(({ team }) => team !== null) ?? same[0];
    const other = same.find(({ team }) => team !== null && team !== first.team);
    const sharer = same.find(
      ({ name }) => name !== '' && first.name !== '' && lookKey(name) !== lookKey(first.name),
    );
    if (other !== undefined)
      problems.push(message('row.two-teams', { row: first.row, otherRow: other.row, email: first.email }));
    else if (sharer !== undefined)
      problems.push(
        message('row.shared-email', { row: first.row, otherRow: sharer.row, email: first.email }),
      );
    return first;
  });
  refuseRoster(problems, layout);
  return students;
}

/** Pairs each student with their stored row: by address, then by name in the same team, then by name alone. */
function findEarlier(
  listed: readonly Listed[],
  stored: readonly StoredMember[],
  teams: ReadonlySet<string>,
): Map<Listed, StoredMember> {
  const earlier = new Map<Listed, StoredMember>();
  const left = new Set(stored);
  const pairBy = (
    keyOf: (student: Member & { team: string | null }) => string,
    /** Whether a student may take only some of the stored rows, and which. */
    { isChoosy = (_: Listed): boolean => false, suits = (_: StoredMember): boolean => true } = {},
  ): void => {
    // The lists are reversed, so that the first row that is left is taken from the end at no cost.
    const reversed = [...left].reverse();
    const [all, suitable] = [reversed, reversed.filter(suits)].map((rows) => Map.groupBy(rows, keyOf));
    for (const student of listed.filter((each) => !earlier.has(each))) {
      const key = keyOf(student);
      const rows = key === '' ? undefined : (isChoosy(student) ? suitable : all).get(key);
      let before = rows?.pop();
      while (before !== undefined && !left.has(before)) before = rows?.pop();
      if (before === undefined) continue;
      earlier.set(student, before);
      left.delete(before);
    }
  };
  pairBy(addressOf);
  pairBy((student) => student.name && `${spellingOf(student)} ${student.team}`);
  // With two different addresses, a student of a team that the roster does not list is a namesake.
  pairBy((student) => student.name && spellingOf(student), {
    isChoosy: (student) => addressOf(student) !== '',
    suits: (member) => teams.has(member.team) || addressOf(member) === '',
  });
  return earlier;
}
