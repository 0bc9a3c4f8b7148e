// Which column is taken for what. The organizer's choice comes first. Where the headers leave real doubt, we ask.
import { COLUMN_ROLES, type ColumnRole, NO_COLUMN } from '#api/roster-columns.ts';
import type { RosterChoices } from '#api/teams.ts';
import { httpError } from '../http/errors.ts';
import { EMAIL } from '../teams/students.ts';
import type { Column } from './table.ts';

/** The team's name and number have at most one column each. A row may list several students. */
export type Roles = Record<ColumnRole, readonly Column[]>;

/** `7.0` is how some programs write 7, but `1.000` may be a thousand. */
export const WHOLE_NUMBER = /^(\d+)([.,]00?)?$/;
/** What course platforms, spreadsheets and students write in place of nothing, such as for no team. */
export const NOTHING =
  /^(|[-–?]|#?n\/a|none|aucune?|not answered yet|pas encore répondu|(no|not in (a|any)|aucune?|sans|pas (de?'?|dans une?)) ?(team|groups?|groupe|[eé]quipe))$/i;

const filled = ({ cells }: Column): string[] => cells.filter((cell) => !NOTHING.test(cell));
const isNumeric = (column: Column): boolean => filled(column).every((cell) => WHOLE_NUMBER.test(cell));
const isMostlyNumeric = (column: Column): boolean =>
  filled(column).filter((cell) => Number.isFinite(Number(cell.normalize('NFKC')))).length >
  filled(column).length / 2;
const hasRepeats = (column: Column): boolean => new Set(filled(column)).size < filled(column).length;
const countEmails = ({ cells }: Column): number => cells.filter((cell) => EMAIL.test(cell)).length;
const firstFound = (...lists: Column[][]): Column[] => lists.find((list) => list.length > 0) ?? [];

export function chooseColumns(columns: readonly Column[], choices: RosterChoices): Roles {
  const chosen = chosenRoles(columns, choices);
  const used = columns.filter((column) => filled(column).length > 0);
  const left = (roles: Partial<Roles>): Column[] => {
    const taken = Object.values({ ...chosen, ...roles }).flat();
    return used.filter((column) => !taken.includes(column));
  };
  const email = chosen.email ?? guessEmails(left({}));
  const named = chosen.team ?? guessTeam(left({ email }), email, columns);
  const people = { ...guessNames(left({ email, team: named }), email), email, ...chosen };

  // A column "Team" of numbers gives the teams' numbers. Beside students, a stray cell in it is refused, and is not a name.
  const hasStudents = people.name.length + email.length > 0;
  const isNumber = named.some(
    (column) => !column.header.has('name') && (isNumeric(column) || (hasStudents && isMostlyNumeric(column))),
  );
  const number =
    chosen.number ?? (isNumber ? named : guessNumber(left({ ...people, team: named }), named, people));
  const team = named.filter((column) => !number.includes(column));
  if (team.length + number.length === 0) throw askForColumn(columns, 'choose-column');
  return { ...people, team, number };
}

/** The headers, and the role of each, as the API gives them. */
export function describeColumns(
  columns: readonly Column[],
  roles: Partial<Roles>,
): { columns: string[]; roles: (ColumnRole | 'none')[] } {
  return {
    columns: columns.map(({ label }) => label),
    roles: columns.map((column) => COLUMN_ROLES.find((role) => roles[role]?.includes(column)) ?? 'none'),
  };
}

function askForColumn(columns: readonly Column[], key: `choose-column${'' | '.no-header'}`): Error {
  return httpError(400, key, { columns: columns.map(({ label }) => label) });
}

function chosenRoles(columns: readonly Column[], choices: RosterChoices): Partial<Roles> {
  const roles: Partial<Roles> = {};
  for (const role of COLUMN_ROLES) {
    const labels = [choices[`${role}Column`] ?? []].flat().filter(Boolean);
    if (labels.length === 0) continue;
    roles[role] = labels.flatMap((label) => {
      const column = columns.find((each) => each.label === label);
      if (column !== undefined || label === NO_COLUMN) return column ?? [];
      throw httpError(400, 'choose-column.unknown', { label, columns: columns.map((each) => each.label) });
    });
  }
  return roles;
}

/** Of the columns that say the same thing of the same student, the one that is best filled in. */
function fullest(
  columns: readonly Column[],
  count = (column: Column): number => filled(column).length,
): Column[] {
  return [...Map.groupBy(columns, ({ header }) => `${header.place} ${header.has('people')}`).values()].map(
    (rivals) => rivals.reduce((best, each) => (count(each) > count(best) ? each : best)),
  );
}

/** Addresses are known by their look, since Canvas calls their column `login_id`. */
function guessEmails(columns: readonly Column[]): Column[] {
  const found = columns.filter(
    (column) => countEmails(column) > (column.header.has('email') ? 0 : filled(column).length / 2),
  );
  return fullest(
    found.toSorted((a, b) => Number(b.header.has('email')) - Number(a.header.has('email'))),
    countEmails,
  );
}

/** Gives the column that tells the teams apart, or none if only a column of numbers can. */
function guessTeam(columns: Column[], emails: readonly Column[], all: readonly Column[]): Column[] {
  const saying = (word: 'team' | 'group'): Column[] =>
    columns.filter(({ header }) => header.says([word], ['name']));
  const isText = (column: Column): boolean => column.header.has('name') || !isNumeric(column);
  const numbers = columns.filter(
    ({ header }) => header.has('team', 'group') && header.says(['number', 'id'], ['team', 'group']),
  );
  const worded = firstFound(saying('team'), saying('group'));
  const found = firstFound(
    worded.filter(({ header }) => header.has('name')),
    worded.filter(isText),
    worded,
  );
  const names = columns.filter(({ header }) => header.says(['name']));
  const listsStudents =
    emails.length > 0 || columns.some(({ header }) => header.says(['first', 'last', 'person'], ['name']));
  // In Moodle's export of a choice, "Group" is the student's class and "Choice" may be their team.
  const hasChoice = saying('team').length === 0 && columns.some(({ header }) => header.says(['choice']));
  if (found.length > 1 || hasChoice) throw askForColumn(all, 'choose-column');

  if (found.length === 1) {
    // `Team,Name` with rows such as `7,Alpha` may be teams with their numbers, and `Name,Group` teams in pools.
    const [column] = found;
    const isPlain =
      column.header.has('name') || (column.header.has('team') && (isText(column) || hasRepeats(column)));
    if (names.length > 0 && !listsStudents && !isPlain) throw askForColumn(all, 'choose-column');
    return found;
  }
  if (numbers.length > 0 && (listsStudents || names.length === 0 || hasRepeats(numbers[0]))) return [];
  // "Name" is the teams' only where nothing suggests that it is the students'.
  const mayBeTeam = all.some(
    (column) => column.header.has('team', 'group') && !column.header.has('person', 'people', 'number', 'id'),
  );
  const hasMembers = columns.some(
    ({ header }) => header.has('people') || (header.has('person') && header.place !== ''),
  );
  if (names.length === 1 && !mayBeTeam && (hasMembers || !listsStudents)) return names;
  throw askForColumn(
    all,
    all.some(({ header }) => header.isKnown) ? 'choose-column' : 'choose-column.no-header',
  );
}

function guessNames(
  columns: readonly Column[],
  emails: readonly Column[],
): Pick<Roles, 'name' | 'firstName'> {
  const saying = (...words: Parameters<Column['header']['says']>): Column[] =>
    columns.filter(({ header }) => header.says(...words));
  const firstName = fullest(
    saying(['first'], ['name', 'person', 'team']).filter(({ header }) => !isWhole(header)),
  );
  const last = saying(['last'], ['name', 'person', 'team']);
  const names = saying(['name', 'person', 'people'], ['first', 'last', 'team']).filter(
    (column) => !firstName.includes(column) && !isNumeric(column),
  );
  // A login stands in for a name only so that no student is left with neither a name nor an address.
  const logins = firstFound(saying(['identifier']), saying(['account']));
  const whole = emails.length > 0 && names.length > 0 ? names : [...names, ...logins];
  return { firstName, name: fullest(firstName.length > 0 ? firstFound(last, whole) : whole) };
}

/** Such as "First and last name". */
const isWhole = (header: Column['header']): boolean => header.has('last');

function guessNumber(
  columns: Column[],
  team: readonly Column[],
  people: Omit<Roles, 'team' | 'number'>,
): Column[] {
  const saying = (...words: Parameters<Column['header']['says']>): Column[] =>
    columns.filter(({ header }) => header.says(...words));
  const ofTeams = (list: Column[]): Column[] => list.filter(({ header }) => header.has('team', 'group'));
  const students = [...people.name, ...people.firstName];
  const hasPeople = students.length + people.email.length > 0;
  const isRowAStudent =
    students.length > 0 && students.every(({ header }) => header.place === '' && !header.has('people'));

  // Beside students, "Number" is the team's only if teammates share it.
  const isTeams = (column: Column): boolean => {
    if (!hasPeople) return true;
    if (team.length === 0 || !isNumeric(column) || filled(column).some((cell) => cell.length > 4))
      return false;
    const pairs = new Set(column.cells.map((cell, row) => `${cell} ${team[0].cells[row]}`));
    return pairs.size === new Set(team[0].cells).size && (hasRepeats(column) || !isRowAStudent);
  };
  return firstFound(
    ofTeams(saying(['number'], ['team'])),
    saying(['team']).filter(isNumeric),
    // A group's number is the team's only where the teams are the groups. A group's id is a platform's own.
    team.every(({ header }) => header.has('group')) ? ofTeams(saying(['number'], ['group'])) : [],
    ofTeams(saying(['id'], ['team'])),
    saying(['number']).filter(isTeams),
    hasPeople ? [] : saying(['id'], ['number']),
  ).slice(0, 1);
}
