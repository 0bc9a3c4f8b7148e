// Which column is taken for what. The organizer's choice comes first. Where the headers leave real doubt, we ask.
import { COLUMN_ROLES, type ColumnRole, NO_COLUMN } from '#api/roster-columns.ts';
import { HIGHEST_NUMBER, type RosterChoices } from '#api/teams.ts';
import { httpError } from '../http/errors.ts';
import { countsRows, filled, hasRepeats, isMostly, isNumeric, NOTHING, wholeNumberIn } from './cells.ts';
import { firstFound, guessEmails, guessIds, guessNames, type StudentRoles } from './student-columns.ts';
import type { Column } from './table.ts';

/** The team's name, its number and the class have at most one column each. */
export type Roles = Record<ColumnRole, readonly Column[]>;

type Question = `choose-column${'' | '.no-header' | '.teams-or-students' | '.no-students' | '.partners'}`;

/** As registries write a person: "Example, Ann", "EXAMPLE Ann" or "Ann EXAMPLE". */
const PERSON =
  /^\p{L}[\p{L}'’ -]*, \p{Lu}[\p{L}'’ .-]*$|^(?=.*\p{Lu}{3})(?=.*\p{Lu}\p{Ll})[\p{L}'’-]+( [\p{L}'’-]+)+$/u;
/** Too long for a team's number, or with letters. */
const STUDENT_ID = /\d{5}|^(?!n[or°º]?\W*\d)\p{L}/iu;

const isTeamNumber = (cell: string): boolean => wholeNumberIn(cell.normalize('NFKC')) <= HIGHEST_NUMBER;

export function chooseColumns(columns: readonly Column[], choices: RosterChoices): Roles {
  const chosen = chosenRoles(columns, choices);
  const used = columns.filter((column) => filled(column).length > 0);
  const left = (roles: Partial<Roles>): Column[] => {
    const taken = Object.values({ ...chosen, ...roles }).flat();
    return used.filter((column) => !taken.includes(column));
  };
  const email = chosen.email ?? guessEmails(left({}));
  if (choices.individuals && !chosen.team?.length) {
    const people = { ...guessNames(left({ email })), email, ...chosen };
    const id = chosen.id ?? guessIds(left(people));
    if (people.name.length + people.firstName.length + email.length + id.length === 0)
      throw askForColumn(columns, 'choose-column.no-students');
    return { ...people, id, team: [], number: chosen.number ?? [], class: [] };
  }

  const named = chosen.team ?? guessTeam(left({ email }), email, columns);
  const people = { ...guessNames(left({ email, team: named })), email, ...chosen };
  // "ID" and "Number" alone are a student's only beside something else about them.
  const ownIds = guessIds(left({ ...people, team: named })).filter(
    (column) => !column.header.says(['id', 'number']) && !column.header.has('unknown'),
  );
  const hasStudents =
    people.name.length + people.firstName.length + email.length + ownIds.length > 0 ||
    named.some(({ header }) => header.says(['person', 'first', 'last'], ['name']));

  // A column "Team" of numbers gives the teams' numbers. Beside students, a stray cell in it is refused, and is not a name.
  const isNumber = named.some(
    (column) =>
      !column.header.has('name') && (isNumeric(column) || (hasStudents && isMostly(column, isTeamNumber))),
  );
  const number =
    chosen.number ??
    (isNumber ? named : guessNumber(left({ ...people, team: named }), named, hasStudents ? people : null));
  const team = named.filter((column) => !number.includes(column));
  if (team.length + number.length === 0) throw askForColumn(columns, 'choose-column');
  const rest = left({ ...people, team, number });
  return {
    ...people,
    team,
    number,
    id: chosen.id ?? (hasStudents ? guessIds(rest) : []),
    class: chosen.class ?? guessClass(rest, team[0] ?? number[0]),
  };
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

export function askForColumn(columns: readonly Column[], key: Question): Error {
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
    emails.length > 0 ||
    columns.some(({ header }) =>
      header.says(['first', 'last', 'person', 'account'], ['name', 'id', 'number']),
    );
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
  if (!all.some(({ header }) => header.isKnown)) throw askForColumn(all, 'choose-column.no-header');
  if (names.length !== 1) throw askForColumn(all, 'choose-column');
  if (!namesTeams(names[0], [...columns, ...emails], all))
    throw askForColumn(all, 'choose-column.teams-or-students');
  return names;
}

/** A team's name is public. So "Name" is taken for it only where nothing in the file may be about one person. */
function namesTeams(names: Column, used: readonly Column[], all: readonly Column[]): boolean {
  const mayHaveTeams = ({ header }: Column): boolean =>
    header.has('team', 'group') && !header.has('person', 'people', 'number', 'id');
  const listsMembers = ({ header }: Column): boolean =>
    header.has('people') || (header.has('person') && header.place !== '');
  const numbersTeams = (column: Column): boolean =>
    column.header.says(['number', 'id'], ['team']) &&
    (column.header.has('team') ||
      !isMostly(column, (cell) => STUDENT_ID.test(cell)) ||
      filled(column).length === 0);
  if (all.some(mayHaveTeams) || all.some(({ header }) => header.isOfSender)) return false;
  if (used.some(listsMembers))
    return !used.some(({ header }) => header.place === '' && header.has('person') && !header.has('people'));
  const cells = filled(names);
  // "Team ALPHA" and "Team BETA" are not two people called Team.
  const isOfPeople =
    new Set(cells.map((cell) => cell.split(' ')[0])).size > 1 &&
    cells.filter((cell) => PERSON.test(cell)).length > (2 * cells.length) / 3;
  // An empty column counts too: GitHub Classroom's logins are missing until the students sign in.
  const others = all.filter((column) => column !== names && (used.includes(column) || column.header.isKnown));
  return !isOfPeople && others.every(numbersTeams);
}

/** `people` is `null` in a list with no students. */
function guessNumber(
  columns: Column[],
  team: readonly Column[],
  people: Omit<StudentRoles, 'id'> | null,
): Column[] {
  const saying = (...words: Parameters<Column['header']['says']>): Column[] =>
    columns.filter(({ header }) => header.says(...words));
  const ofTeams = (list: Column[]): Column[] => list.filter(({ header }) => header.has('team', 'group'));
  const isRowATeam =
    people !== null &&
    people.name.length > 0 &&
    people.name.every(({ header }) => header.place !== '' || header.has('people'));

  // Beside students, "Number" is the team's if most teammates share it. A cell that differs is then refused.
  const isTeams = (column: Column): boolean => {
    if (people === null) return true;
    if (team.length === 0) return false;
    if (isRowATeam) return !isMostly(column, (cell) => /\d{5}/.test(cell));
    if (!isMostly(column, isTeamNumber)) return false;
    const rows = [...column.cells.keys()].filter((row) => !NOTHING.test(column.cells[row]));
    const teams = new Set(rows.map((row) => team[0].cells[row])).size;
    const pairs = new Set(rows.map((row) => `${wholeNumberIn(column.cells[row])} ${team[0].cells[row]}`))
      .size;
    if (rows.length > teams) return pairs - teams <= (rows.length - teams) / 2;
    return !countsRows(column) && !isMostly(column, (cell) => wholeNumberIn(cell) > 999);
  };
  return firstFound(
    ofTeams(saying(['number'], ['team'])),
    saying(['team']).filter(isNumeric),
    // A group's number is the team's only where the teams are the groups. A group's id is a platform's own.
    team.every(({ header }) => header.has('group')) ? ofTeams(saying(['number'], ['group'])) : [],
    ofTeams(saying(['id'], ['team'])),
    saying(['number']).filter(isTeams),
    people === null ? saying(['id'], ['number']) : [],
  ).slice(0, 1);
}

/** The finest division of the students, such as the lab group within a section. */
function guessClass(columns: readonly Column[], team: Column): Column[] {
  const count = (cells: readonly string[]): number => new Set(cells).size;
  // Where a platform gives each name one id, a team with students of two classes is one team.
  const isSettled = columns.some(
    ({ header, cells }) =>
      header.has('id') &&
      header.has('team', 'group') &&
      count(cells.map((id, row) => `${id} ${team.cells[row]}`)) === count(team.cells),
  );
  if (isSettled) return [];
  const worded = columns.filter(
    ({ header }) =>
      header.place === '' &&
      (header.says(['class', 'group'], ['name']) || header.says(['class'], ['number', 'id', 'code'])),
  );
  // Whatever its header, such as "Campus", a class's rows stand together, and the teams' names begin again after them.
  const beginsAgain = ({ cells }: Column): boolean => {
    const starts = [...cells.keys()].filter((row) => cells[row] !== cells[row - 1]);
    const isInBlocks =
      starts.length > 1 && starts.length === count(cells) && starts.length <= cells.length / 2;
    return (
      isInBlocks && starts.every((row) => team.cells[row] === team.cells[0] && cells[row] === cells[row + 1])
    );
  };
  return firstFound(worded, columns.filter(beginsAgain))
    .sort((a, b) => count(b.cells) - count(a.cells))
    .slice(0, 1);
}
