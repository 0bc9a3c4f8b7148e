// Writes each student's grade into the file that a gradebook exported. Its own platform can then import it.
import { message } from '#api/messages/message.ts';
import { nameKey } from '#api/names.ts';
import type { GradebookPreview } from '#api/teams.ts';
import { httpError } from '../http/errors.ts';
import { filled, NOTHING } from '../roster/cells.ts';
import { refuseRows } from '../roster/refusal.ts';
import { isWorkbook, readCsv, textOf } from '../roster/sheets.ts';
import { type Column, findTable, headerText, type Table } from '../roster/table.ts';
import { joinLines, splitLines, written } from './cells.ts';
import { findStudents, type Graded, studentColumns } from './students.ts';

export interface FilledGradebook {
  readonly preview: GradebookPreview;
  readonly bytes: Uint8Array;
  readonly charset: string;
}

/** Brightspace's, which must stay the last. */
const LAST_COLUMN = /^(end-of-line indicator|indicateur de fin de ligne)$/i;
/** Three figures after the mark may be thousands. */
const DECIMAL = /^-?\d+([.,])(\d{1,2}|\d{4,}) ?%?$/;
const FORMULA = /^[=+\-@]/;

/** The server has this done in a limited process. */
export async function fillGradebook(
  bytes: Uint8Array,
  wanted: string | undefined,
  students: readonly Graded[],
): Promise<FilledGradebook> {
  if (isWorkbook(bytes)) throw httpError(400, 'invalid-request.gradebook-workbook');
  const text = textOf(bytes);
  if (text.trim() === '') throw httpError(400, 'invalid-request.gradebook-students');
  const table = findTable(readCsv(text), {});
  refuseRows(
    'invalid-request.gradebook',
    table.malformed.map((row) => message('row.shape', { row })),
    {},
  );
  const roles = studentColumns(table.columns, students);
  const identifying = Object.values(roles).flat();
  if (identifying.length === 0) throw httpError(400, 'invalid-request.gradebook-students');

  const open = table.columns.filter((each) => !identifying.includes(each) && !LAST_COLUMN.test(each.label));
  const columns = open.map(({ label }) => label);
  const label = headerText(wanted ?? '');
  const column =
    table.columns.find((each) => each.label === label) ??
    table.columns.find((each) => nameKey(each.label) === nameKey(label));
  if (label === '') throw httpError(400, 'choose-column.grades', { columns });
  if (column ? !open.includes(column) : FORMULA.test(label))
    throw httpError(400, column ? 'choose-column.not-grades' : 'choose-column.formula', { label, columns });

  const { found, ...lists } = findStudents(table, roles, students);
  const separator = String(table.sheet.separator);
  const mark = decimalMark(column, open, separator);
  const grades = new Map(
    [...found].map(([index, { grade }]) => [table.rowNumbers[index] - 1, String(grade).replace('.', mark)]),
  );
  const replaced = [...found].filter(([index, { grade }]) => {
    const before = column?.cells[index] ?? '';
    return !NOTHING.test(before) && Number(before.replace(',', '.')) !== grade;
  }).length;

  const lines = splitLines(text, separator);
  const at = column ? table.columns.indexOf(column) : placeOfNewColumn(table);
  for (const [index, { cells }] of lines.entries()) {
    const isAdding = column === undefined && index >= table.top && (cells.length > 1 || cells[0] !== '');
    const value = isAdding && index === table.top ? label : grades.get(index);
    if (!isAdding && value === undefined) continue;
    while (cells.length < at) cells.push('');
    cells.splice(at, isAdding ? 0 : 1, written(value ?? '', separator, isAdding ? cells[at - 1] : cells[at]));
  }
  return {
    preview: { matched: found.size, ...lists, replaced, isAdded: column === undefined, columns },
    ...joinLines(lines, separator, bytes),
  };
}

function placeOfNewColumn({ columns }: Table): number {
  const last = columns.findIndex(({ label }) => LAST_COLUMN.test(label));
  return last < 0 ? columns.length : last;
}

/** That of the file's own grades. With none, semicolons mean commas, but Moodle reads a new column only with points. */
function decimalMark(column: Column | undefined, others: readonly Column[], separator: string): string {
  const cells = [...(column ? [column] : []), ...others].flatMap(filled);
  const seen = DECIMAL.exec(cells.find((cell) => DECIMAL.test(cell)) ?? '')?.[1];
  return seen ?? (separator === ';' && column !== undefined ? ',' : '.');
}
