// Turns a roster's file into grids of text.
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import Papa from 'papaparse';
import { LIMITS } from '#core/limits.ts';
import { builtPath } from '#core/own-file.ts';
import { httpError } from '../http/errors.ts';
import type { Workbook } from './workbook.ts';

export interface Sheet {
  /** A workbook's sheets have names. A CSV file gives one nameless sheet for each separator that it may use. */
  readonly name?: string;
  readonly rows: readonly string[][];
  /** The indexes of the rows that have a stray quote. */
  readonly misquoted?: ReadonlySet<number | undefined>;
}

/** How a zip (.xlsx and .ods) and an old Office file (.xls) begin. */
const WORKBOOK_SIGNATURES = ['504b0304', 'd0cf11e0'];
const WORKBOOK_HEAP_MB = 512;
/** Each is tried, because a title line would mislead Papa's own guess. */
const SEPARATORS = [',', ';', '\t'];

export const widthOf = (cells: readonly string[]): number =>
  cells.findLastIndex((cell) => cell.trim() !== '') + 1;

export async function readSheets(bytes: Uint8Array): Promise<Sheet[]> {
  const isWorkbook = WORKBOOK_SIGNATURES.includes(Buffer.from(bytes.subarray(0, 4)).toString('hex'));
  return isWorkbook ? readWorkbook(bytes) : readCsv(bytes);
}

function readCsv(bytes: Uint8Array): Sheet[] {
  const text = legacyHookDecode(bytes).replace(/\r\n?/g, '\n');
  if (text.includes('\0')) throw httpError(400, 'invalid-request.not-csv');
  if (text.includes('\uFFFD')) throw httpError(400, 'invalid-request.not-utf8');
  return SEPARATORS.map((delimiter) => {
    const { data: rows, errors } = Papa.parse<string[]>(text, { delimiter });
    return { rows, misquoted: new Set(errors.map(({ row }) => row)) };
  });
}

async function readWorkbook(bytes: Uint8Array): Promise<Sheet[]> {
  const running = promisify(execFile)(
    process.execPath,
    [`--max-old-space-size=${WORKBOOK_HEAP_MB}`, fileURLToPath(builtPath('services/workbook.js'))],
    { timeout: LIMITS.workbookMs, killSignal: 'SIGKILL', maxBuffer: LIMITS.workbookBytes },
  );
  // If the program dies before it has read the file, its exit says why.
  running.child.stdin?.on('error', () => {}).end(bytes);
  const workbook: Workbook = await running.then(
    ({ stdout }) => JSON.parse(stdout),
    (error) => {
      if (error.killed || error instanceof RangeError || /out of memory/.test(error.stderr))
        return 'too-large';
      throw error;
    },
  );
  if (workbook === 'too-large') throw httpError(400, 'invalid-request.large-workbook');
  if ('problem' in workbook) throw httpError(400, 'invalid-request.workbook', { cause: workbook.problem });
  return workbook.sheets;
}
