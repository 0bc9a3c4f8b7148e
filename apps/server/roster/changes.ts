// What importing a roster would do to a contest's teams and members.
import type { Answer } from '#api/routes.ts';
import type { ClassesChoice, Member } from '#api/teams.ts';
import type { Team } from '#store/database.ts';
import { withOwnClasses } from './classes.ts';
import { withOwnTeams } from './individuals.ts';
import { planMembers } from './members.ts';
import { planTeams } from './plan.ts';
import type { Roster } from './rows.ts';

export interface ImportChoices {
  readonly ignoreAccents?: boolean;
  readonly publicNames?: boolean;
  readonly classes?: ClassesChoice;
}

interface ImportPlan {
  readonly answer: Answer<'POST /contests/:slug/teams/import'>;
  /** The stored members whom the roster's replace. */
  readonly replacedIds: number[];
  /** The indexes, among the answer's teams, of those that get a student's name. */
  readonly namedAfterStudents: number[];
}

export function planImport(
  read: Roster,
  existing: readonly (Team & { members: (Member & { id: number })[] })[],
  { ignoreAccents = false, publicNames = false, classes: choice }: ImportChoices,
): ImportPlan {
  const stored = existing.flatMap(({ name, members }) =>
    members.map((member) => ({ ...member, team: name })),
  );
  const { rows, classes } = read.isIndividuals
    ? { rows: withOwnTeams(read, existing, stored, publicNames), classes: null }
    : withOwnClasses(read, existing, stored, choice);
  const roster = { ...read, rows };
  const planned = planTeams(roster, existing, ignoreAccents);
  const { members, withoutTeam, changes, replacedIds } = planMembers(roster, planned, stored);
  const teams = planned.map(({ rows: _, ...team }, index) => ({ ...team, members: members[index] }));

  const replaced = new Set(replacedIds);
  const refilled = new Set(teams.filter((team) => team.members.length > 0).map(({ id }) => id));
  const emptied = existing
    .filter((team) => team.members.length > 0 && team.members.every(({ id }) => replaced.has(id)))
    .filter(({ id }) => !refilled.has(id))
    .map(({ name }) => name);
  return {
    answer: { teams, withoutTeam, skipped: roster.skipped, classes, changes, emptied, ...roster.layout },
    replacedIds,
    namedAfterStudents: [...planned.keys()].filter((index) => planned[index].rows[0].isNamedAfterStudent),
  };
}
