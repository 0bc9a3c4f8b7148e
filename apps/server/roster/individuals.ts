// In a contest of individuals, the teams' column is about the students: it has their names, addresses or logins.
import { EMAIL } from '../teams/students.ts';
import type { Roles } from './columns.ts';
import type { Column } from './table.ts';

const hasAddresses = ({ cells }: Column): boolean =>
  cells.filter((cell) => EMAIL.test(cell)).length > cells.filter(Boolean).length / 2;

export function namesStudents(
  { team: [team], name, firstName, email }: Roles,
  columns: readonly Column[],
): boolean {
  if (team === undefined) return false;
  const isAboutThem = team.header.says(['person', 'first', 'last', 'identifier', 'account'], ['name', 'id']);
  // "Name" alone is a list of teams. Beside something else about a student, and no other name, it is the student's.
  const isBesideStudent =
    firstName.length + email.length > 0 ||
    columns.some(({ header }) => header.has('person', 'identifier', 'account'));
  const isTheirName = team.header.says(['name']) && name.length === 0 && isBesideStudent;
  return isAboutThem || isTheirName || hasAddresses(team);
}

/** Gives that column its second role, so that each student is a member of their own team, with a whole name. */
export function withOwnMembers(roles: Roles): Roles {
  const { team, name, firstName, email } = roles;
  const [{ header }] = team;
  if (hasAddresses(team[0])) return email.length === 0 ? { ...roles, email: team } : roles;
  if (header.has('first') && !header.has('last'))
    return firstName.length === 0 ? { ...roles, firstName: team } : roles;
  return name.length === 0 ? { ...roles, name: team } : roles;
}
