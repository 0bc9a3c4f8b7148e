// The students of one row: in columns such as "Member 1" and "Email 1", or in one cell under "Members".
import type { Member } from '#api/teams.ts';
import { printable } from '#core/text/text.ts';
import { EMAIL } from '../teams/students.ts';
import { NOTHING, type Roles } from './columns.ts';
import type { Column } from './table.ts';

export function studentsIn({ name, firstName, email }: Roles, index: number): Member[] {
  const [lists, singles] = [true, false].map((isList) =>
    name.filter(({ header }) => header.has('people') === isList),
  );
  const textAt = (columns: readonly Column[], place: string): string =>
    tidy(columns.find(({ header }) => header.place === place)?.cells[index] ?? '');
  // Beside numbered members or a list of them, a lone "Email" is only that of whoever filled in the form.
  const isLone = (column: Column): boolean =>
    column.header.place === '' && (singles.length > 1 || lists.length > 0);
  const places = new Set(
    [...singles, ...firstName, ...email.filter((each) => !isLone(each))].map(({ header }) => header.place),
  );
  return [
    ...[...places].map((place) => ({
      name: `${textAt(firstName, place)} ${textAt(singles, place)}`.trim(),
      email: textAt(email, place),
      ids: [],
    })),
    ...lists.flatMap(({ cells }) => splitList(cells[index])),
  ].filter((student) => student.name + student.email !== '');
}

function tidy(text: string): string {
  const tidied = printable(text.normalize().replace(/\s+/g, ' ').trim());
  return NOTHING.test(tidied) ? '' : tidied;
}

/** A comma may stand inside a name, so it parts students only where nothing else does. */
function splitList(cell: string): Member[] {
  return cell.split(/[;\n]/.test(cell) ? /[;\n]/ : /[,&]| et | and /).map((part) => {
    const words = tidy(part).split(/[\s<>()]+/);
    const email = words.find((word) => EMAIL.test(word));
    return email === undefined
      ? { name: tidy(part), email: '', ids: [] }
      : {
          name: words
            .filter((word) => word !== email)
            .join(' ')
            .trim(),
          email,
          ids: [],
        };
  });
}
