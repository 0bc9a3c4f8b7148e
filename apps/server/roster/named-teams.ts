// The teams' column may be about the students: it has their names, addresses or logins, or their partners'.
import type { Member } from '#api/teams.ts';
import { EMAIL } from '../teams/students.ts';
import { isMostly } from './cells.ts';
import type { Roles } from './columns.ts';
import { plainName } from './marks.ts';
import type { Column } from './table.ts';

const hasAddresses = (column: Column): boolean => isMostly(column, (cell) => EMAIL.test(cell));

export function namesStudents(
  { team: [team], name, firstName, email, id }: Roles,
  columns: readonly Column[],
): boolean {
  if (team === undefined) return false;
  const isAboutThem = team.header.says(
    ['person', 'first', 'last', 'identifier', 'user', 'account'],
    ['name', 'id'],
  );
  // "Name" alone is a list of teams. Beside something else about a student, and no other name, it is the student's.
  const isBesideStudent =
    firstName.length + email.length + id.length > 0 || columns.some(({ header }) => header.has('person'));
  const isTheirName =
    team.header.says(['name']) && name.every(({ header }) => header.has('last')) && isBesideStudent;
  return isAboutThem || isTheirName || hasAddresses(team);
}

/** Gives that column its second role, so that each student is a member of their own team, with a whole name. */
export function withOwnMembers(roles: Roles): Roles {
  const [column] = roles.team;
  if (column === undefined) return roles;
  const { header } = column;
  const isFirst = header.has('first') && !header.has('last');
  const isId = header.has('id', 'account', 'user');
  const role = hasAddresses(column) ? 'email' : isId ? 'id' : isFirst ? 'firstName' : 'name';
  return { ...roles, [role]: [...roles[role], column] };
}

/** Under "Binôme", each student may have written their partner's name, which must not become a public one. */
export function namesPartners(rows: readonly { name?: string; members: readonly Member[] }[]): boolean {
  const teamOf = new Map(rows.flatMap((row) => row.members.map((student) => [plainName(student), row.name])));
  teamOf.delete('');
  const named = rows.flatMap(({ name }) => name ?? []);
  const partners = named.filter((name) => {
    const key = plainName({ name, email: '', ids: [] });
    return teamOf.has(key) && teamOf.get(key) !== name;
  });
  return partners.length > 0 && partners.length >= named.length / 2;
}
