// Who is in which team once a roster is imported, and what that changes.
import { message } from '#api/messages/message.ts';
import type { Member, MemberChange } from '#api/teams.ts';
import { LIMITS } from '#core/limits.ts';
import { httpError } from '../http/errors.ts';
import { idKey } from '../teams/students.ts';
import { findEarlier, type Listed, listStudents, type StoredMember } from './listed.ts';
import { differences } from './marks.ts';
import type { PlannedTeam } from './plan.ts';
import { type Layout, refuseRows } from './refusal.ts';
import type { Roster } from './rows.ts';

export interface MembersPlan {
  /** In the order of the teams. */
  readonly members: Member[][];
  readonly withoutTeam: Member[];
  readonly changes: MemberChange[];
  /** The stored rows that the roster's replace. */
  readonly replacedIds: number[];
}

const asMember = ({ name, email, ids }: Member): Member => ({ name, email, ids });
const textOf = (student: Member): string =>
  JSON.stringify([student.name, student.email, student.ids.toSorted()]);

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

  const teamOf = new Map(teams.flatMap((team) => team.rows.map((row) => [row, team.name])));
  const listed = listStudents(roster, (row) => teamOf.get(row) ?? null);
  requireSmallTeams(listed, roster.layout);
  const earlier = findEarlier(listed, stored);
  const listedIds = new Set(listed.flatMap(({ ids }) => ids.map(idKey)));
  const students = listed.map((student) => {
    const before = earlier.get(student);
    return { ...updated(student, before, listedIds), team: student.team, before };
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
        .filter((each) =>
          each.before
            ? each.team !== each.before.team || textOf(each) !== textOf(each.before)
            : each.team !== null,
        )
        .map((each) => ({ ...asMember(each), from: each.before?.team ?? null, to: each.team })),
      ...removed.map((each) => ({ ...asMember(each), from: each.team, to: null })),
    ],
    replacedIds: [...found, ...removed].map(({ id }) => id),
  };
}

/** A list with no addresses, or with other ids, does not erase those that an earlier list gave. */
function updated(student: Member, before: Member | undefined, listedIds: ReadonlySet<string>): Member {
  // A student may have a login on each platform, but another number of the same length is a correction.
  const isCorrected = (id: string): boolean =>
    /^\d+$/.test(id) && differences(student, { name: '', email: '', ids: [id] }).length > 0;
  const kept = before?.ids.filter((id) => !listedIds.has(idKey(id)) && !isCorrected(id)) ?? [];
  const ids = [...student.ids, ...kept].slice(0, LIMITS.idsPerMember);
  const email = student.email || (before?.email ?? '');
  // An id stands in for a name, so that no student is left with nothing to be called by.
  return { name: student.name || before?.name || (email === '' ? ids[0] : ''), email, ids };
}

function requireSmallTeams(listed: readonly Listed[], layout: Layout): void {
  const limit = LIMITS.membersPerTeam;
  const problems = [...Map.groupBy(listed, ({ team }) => team)].flatMap(([name, members]) =>
    name !== null && members.length > limit
      ? message('row.large-team', { row: members[limit].row.row, name, limit })
      : [],
  );
  refuseRows('invalid-request.roster', problems, layout);
}
