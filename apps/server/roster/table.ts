// Finds the table in a roster's file: which sheet, which row is its header, and the columns under it.
import type { RosterChoices } from '#api/teams.ts';
import { LIMITS } from '#core/limits.ts';
import { printable } from '#core/text/text.ts';
import { httpError } from '../http/errors.ts';
import { Header } from './headers.ts';
import { type Sheet, widthOf } from './sheets.ts';

export interface Column {
  /** Its header's text. A header that is empty or repeated gets its column's position too. */
  readonly label: string;
  readonly header: Header;
  /** One for each of the table's rows. */
  readonly cells: readonly string[];
}

export interface Table {
  readonly sheet: Sheet;
  /** The index of the header among the sheet's rows. */
  readonly top: number;
  readonly columns: readonly Column[];
  /** Each row's number as a spreadsheet shows it, counting from 1. */
  readonly rowNumbers: readonly number[];
  /** The numbers of the rows that have a stray quote, or more cells than the header. They are left out. */
  readonly malformed: readonly number[];
}

interface Candidate {
  readonly sheet: Sheet;
  readonly index: number;
  /** How many of its cells are headers that we know, or that the organizer has named. */
  readonly known: number;
  readonly width: number;
}

/** A header is looked for among this many rows that are not empty. */
const FIRST_ROWS = 50;
const LONGEST_LABEL = 200;

export const headerText = (cell: string): string =>
  printable(cell.normalize().replace(/\s+/g, ' ').trim().slice(0, LONGEST_LABEL));
const bestFirst = (a: Candidate, b: Candidate): number => b.known - a.known || b.width - a.width;

export function findTable(sheets: readonly Sheet[], choices: RosterChoices): Table {
  const wanted = sheets.filter(({ name }) => name === undefined || name === (choices.sheet ?? name));
  const candidates = wanted.flatMap((sheet) => findHeader(sheet, choices.teamColumn) ?? []).sort(bestFirst);
  const rivals = candidates.filter(
    ({ sheet, known }) => sheet.name !== undefined && known >= Math.min(1, candidates[0].known),
  );
  if (rivals.length > 1 || wanted.length === 0)
    throw httpError(400, 'choose-sheet', { sheets: sheets.map(({ name }) => String(name)) });
  if (candidates.length === 0) throw httpError(400, 'invalid-request.no-teams');

  // A file of one column reads alike with any separator that it does not hold.
  const tied = candidates.filter((each) => bestFirst(each, candidates[0]) === 0);
  return tied.map(tableUnder).sort((a, b) => a.malformed.length - b.malformed.length)[0];
}

function findHeader(sheet: Sheet, teamColumn: string | undefined): Candidate | undefined {
  const filled = [...sheet.rows.keys()].filter((index) => widthOf(sheet.rows[index]) > 0);
  const candidates = filled.slice(0, FIRST_ROWS).map((index): Candidate => {
    // A merged title is in several cells, and counts once.
    const labels = [...new Set(sheet.rows[index].slice(0, LIMITS.rosterColumns).map(headerText))].filter(
      Boolean,
    );
    const known = labels.filter((label) => label === teamColumn || new Header(label).isKnown).length;
    return { sheet, index, known, width: labels.length };
  });
  const most = Math.max(...candidates.map(({ known }) => known));
  // A team may be called "Team", so the first of equals is the header, unless it is a title alone on its row.
  const first = candidates.findIndex(({ known }) => known === most);
  const [best, next] = candidates.slice(first);
  if (most === 0) return candidates.find(({ width }) => width > 1) ?? best;
  const saysName = ({ index }: Candidate): boolean => new Header(sheet.rows[index].join(' ')).has('name');
  const isTitle =
    best?.width === 1 && next?.known === most && !saysName(best) && (next.width > 1 || saysName(next));
  return isTitle ? next : best;
}

function tableUnder({ sheet, index: top }: Candidate): Table {
  const { rows, misquoted } = sheet;
  const headers = rows[top];
  const repeated = String(headers);
  const below = [...rows.keys()].filter(
    (index) => index > top && widthOf(rows[index]) > 0 && String(rows[index]) !== repeated,
  );
  // In a workbook, a cell to the right of the headers is only a note. In a CSV file, it is a stray separator.
  const fits = (index: number): boolean =>
    misquoted === undefined || (!misquoted.has(index) && widthOf(rows[index]) <= headers.length);
  const kept = below.filter(fits);
  const width = kept.reduce((most, index) => Math.max(most, widthOf(rows[index])), widthOf(headers));
  if (below.length > LIMITS.rosterRows || width > LIMITS.rosterColumns)
    throw httpError(400, 'invalid-request.large-roster', {
      rows: LIMITS.rosterRows,
      columns: LIMITS.rosterColumns,
    });

  const labels = Array.from({ length: width }, (_, column) => headerText(headers[column] ?? ''));
  // A list of members may run on into columns that have no header.
  const meanings: string[] = [];
  for (const label of labels) {
    const before = meanings.at(-1) ?? '';
    meanings.push(label === '' && new Header(before).has('people') ? before : label);
  }
  const repeatsAt = (column: number): number =>
    meanings.slice(0, column).filter((each) => each === meanings[column]).length;
  return {
    sheet,
    top,
    columns: labels.map((label, column) => ({
      label: label !== '' && labels.indexOf(label) === column ? label : `${label} (${column + 1})`.trim(),
      header: new Header(meanings[column], repeatsAt(column)),
      cells: kept.map((index) => (rows[index][column] ?? '').trim()),
    })),
    rowNumbers: kept.map((index) => index + 1),
    malformed: below.filter((index) => !fits(index)).map((index) => index + 1),
  };
}
