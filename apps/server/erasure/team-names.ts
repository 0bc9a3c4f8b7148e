// In a contest of individuals, a team has its student's name, or a part of it, or their address.
import { HIGHEST_NUMBER } from '#api/teams.ts';
import type { Prisma } from '#store/database.ts';
import { ByName } from '../teams/names.ts';
import type { TeamWithMembers } from '../teams/teams.ts';
import { type Scrub, wordsOf } from './scrub.ts';

export type ErasedTeam = Prisma.TeamGetPayload<{ include: { members: true } }> & {
  /** It is a team, or a reference that was made of a team's upload. */
  readonly hasStudentsWork: boolean;
};

const ADDRESS = /[^\s@]@[^\s@]+\.\p{L}{2}/u;

/** Those of a team's present and first names that are a student's. */
export function personalNames({
  name,
  firstNameKey,
  isNamedAfterStudent,
  members,
}: TeamWithMembers): string[] {
  const own = new Set(
    members.flatMap((member) => wordsOf([member.name, member.email.split('@')[0], ...member.ids].join(' '))),
  );
  const isPersonal = (text: string): boolean =>
    ADDRESS.test(text) || (/\p{L}/u.test(text) && wordsOf(text).every((word) => own.has(word)));
  const first = firstNameKey ?? name;
  return [...(isNamedAfterStudent || isPersonal(first) ? [first] : []), ...(isPersonal(name) ? [name] : [])];
}

/** The new name of each team whose name holds a student's, by its id. */
export function neutralNames(teams: readonly ErasedTeam[], scrub: Scrub): Map<number, string> {
  const taken = new ByName<number>();
  for (const { id, name } of teams) taken.set(name, id);
  const names = new Map<number, string>();
  for (const team of teams) {
    const hasFirstName = (team.firstNameKey ?? team.nameKey) === team.nameKey;
    if (
      !team.hasStudentsWork ||
      (scrub(team.name) === team.name && !(team.isNamedAfterStudent && hasFirstName))
    )
      continue;
    let name = team.isReference ? `Reference ${team.number - HIGHEST_NUMBER}` : `Team ${team.number}`;
    while ((taken.get(name) ?? team.id) !== team.id) name += '′';
    names.set(team.id, name);
  }
  return names;
}
