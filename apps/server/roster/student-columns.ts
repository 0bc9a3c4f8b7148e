// Which columns of a class list or a gradebook are about the students: their names, addresses and ids.
import { EMAIL } from '../teams/students.ts';
import { countsRows, filled, hasRepeats, isMostly, isNumeric } from './cells.ts';
import type { Column } from './table.ts';

/** A row may list several students, and a name may take several columns. */
export type StudentRoles = Record<'name' | 'firstName' | 'email' | 'id', readonly Column[]>;

export const firstFound = (...lists: Column[][]): Column[] => lists.find((list) => list.length > 0) ?? [];
const holdsIds = (column: Column): boolean =>
  filled(column).every((cell) => /^\p{L}{0,4}\d{4,}\p{L}?$/u.test(cell)) || isNumeric(column);
const countEmails = ({ cells }: Column): number => cells.filter((cell) => EMAIL.test(cell)).length;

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
export function guessEmails(columns: readonly Column[]): Column[] {
  // Such as "Tutor email" or "Team contact".
  const isShared = (column: Column): boolean =>
    column.header.has('unknown', 'team', 'group') && hasRepeats(column);
  const found = columns.filter(
    (column) =>
      countEmails(column) > (column.header.has('email') ? 0 : filled(column).length / 2) && !isShared(column),
  );
  return fullest(
    found.toSorted((a, b) => Number(b.header.has('email')) - Number(a.header.has('email'))),
    countEmails,
  );
}

export function guessNames(all: readonly Column[]): Pick<StudentRoles, 'name' | 'firstName'> {
  // Where each row is a student, "Captain" only says who that is.
  const isRowAStudent = all.some(
    ({ header }) => header.place === '' && header.says(['name', 'person', 'first', 'last']),
  );
  const columns = all.filter(({ header }) => !(isRowAStudent && header.place === 'captain'));
  const saying = (...words: Parameters<Column['header']['says']>): Column[] =>
    columns.filter(({ header }) => header.says(...words));
  // "Preferred first name" counts only where no plain header serves, since "Tutor first name" reads alike.
  const hasWholeName = saying(['name', 'person', 'people']).some((column) => !holdsIds(column));
  const part = (word: 'first' | 'last'): Column[] =>
    firstFound(
      saying([word], ['name', 'person', 'team']),
      saying([word], ['name', 'unknown']).filter(({ header }) => header.has('name') && !hasWholeName),
    );
  const first = fullest(part('first'));
  const middle = saying(['middle'], ['name', 'person']);
  const last = part('last');
  // "First and last name" is a whole name.
  const names = saying(['name', 'person', 'people'], ['first', 'last', 'team']).filter(
    (column) => !first.includes(column) && !last.includes(column) && !holdsIds(column),
  );
  // GitHub Classroom's `identifier` holds whatever the teacher chose: names, or else ids.
  const identifiers = saying(['identifier', 'user']).filter((column) =>
    isMostly(column, (cell) => /^\D+ \D+$/.test(cell)),
  );
  const whole = fullest([...names, ...identifiers]);
  // A first name needs its surname, even under a header that is not known, such as "Nom légal".
  const unknown = first.length > 0 ? saying(['name'], ['unknown', 'person']) : [];
  if (last.length === 0)
    return { firstName: [...first, ...middle], name: firstFound(whole, fullest(unknown)) };
  // Beside "Surname", "Name" is the rest of the name.
  if (first.length === 0) return { firstName: [...whole, ...middle], name: last };
  // Beside both parts it says nothing more, unless it has a surname that the other lacks, as "Nom" does for "Nom d'usage".
  const completing = whole.filter(({ cells }) =>
    cells.some((cell, row) => cell !== '' && last.every((other) => other.cells[row] === '')),
  );
  return { firstName: [...first, ...middle], name: [...completing, ...last] };
}

/** Those that a person would know come first, since the first stands in for a name that is missing. */
export function guessIds(columns: readonly Column[]): Column[] {
  const isId = (column: Column): boolean => {
    const { header } = column;
    if (header.has('team', 'group', 'class')) return false;
    if (header.says(['id', 'number'])) return !countsRows(column);
    if (header.says(['id', 'number', 'account', 'identifier', 'user'], ['name', 'person'])) return true;
    if (header.says(['number', 'id', 'code'], ['register', 'person']))
      return header.has('register', 'person');
    if (header.says(['person'])) return holdsIds(column);
    // Such as "Campus ID". A course's id is the same for all, and a telephone's number is none of Joute's business.
    return header.has('id', 'account') && !hasRepeats(column) && !countsRows(column);
  };
  const order = ({ header }: Column): number =>
    header.has('identifier') ? 0 : header.has('account') ? 1 : 2;
  return columns.filter(isId).sort((a, b) => order(a) - order(b));
}
