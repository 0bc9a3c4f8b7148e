// A program that reads a workbook from standard input, and prints its sheets as JSON.
// It runs apart from the server, so that a file which takes too much time or memory can be stopped.
import { buffer } from 'node:stream/consumers';
import { read, utils, type WorkSheet } from '@e965/xlsx';
import { messageOf } from '#core/errors.ts';
import { LIMITS } from '#core/limits.ts';
import { zipEntries } from '#sandbox/project/zip.ts';

export type Workbook = { sheets: { name: string; rows: string[][] }[] } | { problem: string } | 'too-large';

async function readWorkbook(bytes: Buffer): Promise<Workbook> {
  // SheetJS checks neither the sizes nor the checksums of a zip.
  let size = 0;
  for await (const entry of bytes.toString('latin1', 0, 2) === 'PK' ? zipEntries(bytes) : []) {
    size += entry.size;
    if (size > LIMITS.workbookBytes) return 'too-large';
    await entry.read();
  }
  const { SheetNames, Sheets, Workbook } = read(bytes, { dense: true, cellFormula: false, cellHTML: false });
  const shown = SheetNames.filter((_, index) => !Workbook?.Sheets?.[index]?.Hidden);
  return { sheets: shown.map((name) => ({ name, rows: rowsOf(Sheets[name]) })) };
}

/** The text that each cell shows. A merged cell's text is in every cell that it covers. */
function rowsOf(sheet: WorkSheet): string[][] {
  const rows: string[][] = [];
  sheet['!data']?.forEach((cells, row) => {
    cells?.forEach((cell, column) => {
      const text = utils.format_cell(cell);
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

const workbook = await readWorkbook(await buffer(process.stdin)).catch((error) => ({
  problem: messageOf(error),
}));
process.stdout.write(JSON.stringify(workbook));
