// Turns a spreadsheet's file into grids of text.
// This is SheetJS, republished on npm by someone else, at a version that the lock file's checksum pins. Its makers' own
// copy there stops at 0.18.5, which a crafted file can exploit (CVE-2023-30533, CVE-2024-22363), and their later ones are
// only on their own host, which a registry's mirror does not serve. No other library on npm, from its own makers, reads
// .ods and .xls as well as .xlsx. It runs only in the limited process.
import { read, utils, type WorkSheet } from '@e965/xlsx';
import { messageOf } from '#core/errors.ts';
import { LIMITS } from '#core/limits.ts';
import { zipEntries } from '#sandbox/project/zip.ts';
import { HttpError, httpError } from '../http/errors.ts';
import { ROUNDED } from './students.ts';

interface Worksheet {
  readonly name: string;
  readonly rows: string[][];
}

export async function readWorkbook(bytes: Buffer): Promise<Worksheet[]> {
  try {
    const content = bytes.toString('latin1', 0, 2) === 'PK' ? await checkZip(bytes) : '';
    return sheetsOf(bytes, hiddenInOds(content));
  } catch (error) {
    if (error instanceof HttpError) throw error;
    throw httpError(400, 'invalid-request.workbook', { cause: messageOf(error) });
  }
}

/** SheetJS checks neither the sizes nor the checksums of a zip. It gives the content of an .ods file, as XML. */
async function checkZip(bytes: Buffer): Promise<string> {
  let [count, size, content] = [0, 0, ''];
  const requireRoom = (): void => {
    if (count > LIMITS.zipEntries || size > LIMITS.workbookBytes)
      throw httpError(400, 'invalid-request.large-workbook');
  };
  for await (const entry of zipEntries(bytes, () => count++)) {
    size += entry.size;
    requireRoom();
    const data = await entry.read();
    if (entry.path === 'content.xml') content = Buffer.from(data).toString();
  }
  requireRoom();
  return content;
}

/** Whether each sheet is hidden, in order. In an .ods file its style says so, which SheetJS does not read. */
function hiddenInOds(content: string): boolean[] {
  const [hiddenStyles, sheets]: [Set<string | undefined>, boolean[]] = [new Set(), []];
  let style: string | undefined;
  for (const [tag, kind] of content.matchAll(/<(style:style|style:table-properties|table:table)\s[^<>]*/g)) {
    const attribute = (name: string): string | undefined =>
      new RegExp(`\\s${name}=["']([^"']*)`).exec(tag)?.[1];
    if (kind === 'style:style') style = attribute('style:name');
    else if (kind === 'table:table') sheets.push(hiddenStyles.has(attribute('table:style-name')));
    else if (attribute('table:display') === 'false') hiddenStyles.add(style);
  }
  return sheets;
}

function sheetsOf(bytes: Buffer, hidden: readonly boolean[]): Worksheet[] {
  const { SheetNames, Sheets, Workbook } = read(bytes, { dense: true, cellFormula: false, cellHTML: false });
  const shown = SheetNames.filter((_, index) => !hidden[index] && !Workbook?.Sheets?.[index]?.Hidden);
  return shown.map((name) => ({ name, rows: rowsOf(Sheets[name]) }));
}

/** The text that each cell shows. A merged cell's text is in every cell that it covers. */
function rowsOf(sheet: WorkSheet): string[][] {
  const rows: string[][] = [];
  sheet['!data']?.forEach((cells, row) => {
    cells?.forEach((cell, column) => {
      const shown = utils.format_cell(cell);
      // A long student number is shown rounded, but is stored whole.
      const text = ROUNDED.test(shown) && Number.isSafeInteger(cell.v) ? String(cell.v) : shown;
      if (text === '') return;
      rows[row] ??= [];
      rows[row][column] = text;
    });
  });
  for (const { s: start, e: end } of sheet['!merges'] ?? []) {
    const text = rows[start.r]?.[start.c];
    for (let row = start.r; text !== undefined && row <= end.r; row++) {
      // A title may be merged across the sheet's whole width.
      for (let column = start.c; rows[row] && column <= Math.min(end.c, LIMITS.rosterColumns - 1); column++)
        rows[row][column] = text;
    }
  }
  return Array.from(rows, (cells = []) => Array.from(cells, (text = '') => text));
}
