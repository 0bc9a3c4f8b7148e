// The students of one row: in columns such as "Member 1" and "Email 1", or in one cell under "Members".
import type { Member } from '#api/teams.ts';
import { LIMITS } from '#core/limits.ts';
import { printable } from '#core/text/text.ts';
import { EMAIL } from '../teams/students.ts';
import { NOTHING } from './cells.ts';
import type { StudentRoles } from './student-columns.ts';
import type { Column } from './table.ts';

/** How a spreadsheet shows a long number. Its last figures are lost once it is saved so. */
export const ROUNDED = /^\d([.,]\d+)?E\+\d+$/i;
/** Such as `12.0` or `22 601 234`. */
const FORMATTED = /^(\d+|\d{1,3}([ ,.]\d{3})+)([.,]00?)?$/;
const SPREADSHEET_ERROR = /^#.*[!?]$/;

/** Gives a function that reads the students of a row, by its index. */
export function studentReader({ name, firstName, email, id }: StudentRoles): (index: number) => Member[] {
  const lists = name.filter(({ header }) => header.has('people'));
  const byPlace = (columns: readonly Column[], isOne = false): Map<string, Column[]> =>
    Map.groupBy(columns, ({ header }) => (isOne ? '' : header.place));
  const names = name.filter((column) => !lists.includes(column));
  // "Prénom 1" and "Prénom 2" beside one "Nom" are one student's, and so are two surnames beside one first name.
  const isPartsOfOne = (parts: readonly Column[], rest: readonly Column[]): boolean =>
    rest.length > 0 &&
    rest.every(({ header }) => header.place === '') &&
    parts.every(({ header }) => header.place !== '' && header.has('first', 'last'));
  const [singles, firstNames] = [
    byPlace(names, isPartsOfOne(names, firstName)),
    byPlace(firstName, isPartsOfOne(firstName, names)),
  ];
  const [emails, ids] = [byPlace(email), byPlace(id)];
  // Beside numbered members or a list of them, a lone "Email" or "ID" is only that of whoever filled in the form.
  const places = new Set([...singles.keys(), ...firstNames.keys()]);
  for (const place of [...emails.keys(), ...ids.keys()])
    if (place !== '' || name.length + firstName.length === 0) places.add(place);

  return (index) => {
    const textsOf = (columns: readonly Column[] = []): string[] =>
      columns.map(({ cells }) => tidy(cells[index])).filter(Boolean);
    const studentAt = (place: string): Member => {
      // A registry has a name at birth and a name in use. Either may be empty.
      const { surnames, others } = Object.groupBy(singles.get(place) ?? [], ({ header }) =>
        header.has('last') && header.place === place ? 'surnames' : 'others',
      );
      return {
        name: joinName([
          ...textsOf(firstNames.get(place)),
          ...new Set([...textsOf(others), ...textsOf(surnames).slice(0, 1)]),
        ]),
        email: textsOf(emails.get(place))[0] ?? '',
        ids: [...new Set(textsOf(ids.get(place)).map(bareId))].filter(Boolean).slice(0, LIMITS.idsPerMember),
      };
    };
    return [...[...places].map(studentAt), ...lists.flatMap(({ cells }) => splitList(cells[index]))].filter(
      (student) => labelOf(student) !== '',
    );
  };
}

/** What to call a student. */
export const labelOf = ({ name, email, ids }: Member): string => name || email || (ids[0] ?? '');

export function tidy(text: string): string {
  const tidied = printable(text.normalize().replace(/\s+/g, ' ').trim());
  return NOTHING.test(tidied) ? '' : tidied;
}

/** An id without what a platform or a spreadsheet has added to it. */
function bareId(text: string): string {
  if (SPREADSHEET_ERROR.test(text)) return '';
  // Brightspace writes `#0012`, and others `'0012` or `="0012"`, so that a spreadsheet keeps the zeros.
  const id = text.replace(/^[#']|^="(.*)"$/, '$1');
  const [, figures, power] = /^(\d[.,]\d+)E\+(\d+)$/i.exec(id) ?? [];
  if (figures?.length === Number(power) + 2) return figures.replace(/\D/, '');
  return FORMATTED.test(id) ? id.replace(/[.,]00?$|\D/g, '') : id;
}

/** A whole name may stand beside one of its parts, as "Ann Example" does beside "Example". */
function joinName(parts: readonly string[]): string {
  const padded = (text: string): string => ` ${text.replaceAll(',', '').toLowerCase()} `;
  const holds = (whole: string, part: string): boolean =>
    whole.length > part.length && padded(whole).includes(padded(part));
  return parts.filter((part) => !parts.some((whole) => holds(whole, part))).join(' ');
}

/** A comma may stand inside a name, so it parts students only where nothing else does. */
function splitList(cell: string): Member[] {
  return cell.split(/[;\n]/.test(cell) ? /[;\n]/ : /[,&]| et | and /).map((part) => {
    const words = tidy(part).split(/[\s<>()]+/);
    const email = words.find((word) => EMAIL.test(word));
    const name = email === undefined ? tidy(part) : words.filter((word) => word !== email).join(' ');
    return { name: name.trim(), email: email ?? '', ids: [] };
  });
}
