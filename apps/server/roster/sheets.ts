// Turns a CSV file into grids of text.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import Papa from 'papaparse';
import { httpError } from '../http/errors.ts';

export interface Sheet {
  /** A workbook's sheets have names. A CSV file gives one nameless sheet for each separator that it may use. */
  readonly name?: string;
  readonly separator?: string;
  readonly rows: readonly string[][];
  /** The indexes of the rows that have a stray quote. */
  readonly misquoted?: ReadonlySet<number | undefined>;
}

/** How a zip (.xlsx and .ods) and an old Office file (.xls) begin. */
const WORKBOOK_SIGNATURES = ['504b0304', 'd0cf11e0'];
/** Each is tried, because a title line would mislead Papa's own guess. */
const SEPARATORS = [',', ';', '\t'];

export const widthOf = (cells: readonly string[]): number =>
  cells.findLastIndex((cell) => cell.trim() !== '') + 1;

export const isWorkbook = (bytes: Uint8Array): boolean =>
  WORKBOOK_SIGNATURES.includes(Buffer.from(bytes.subarray(0, 4)).toString('hex'));

export function textOf(bytes: Uint8Array): string {
  const text = legacyHookDecode(bytes);
  if (text.includes('\0')) throw httpError(400, 'invalid-request.not-csv');
  if (text.includes('\uFFFD')) throw httpError(400, 'invalid-request.not-utf8');
  return text;
}

export function readCsv(text: string): Sheet[] {
  const lines = text.replace(/\r\n?/g, '\n');
  return SEPARATORS.map((separator) => {
    const { data: rows, errors } = Papa.parse<string[]>(lines, { delimiter: separator });
    return { separator, rows, misquoted: new Set(errors.map(({ row }) => row)) };
  });
}
