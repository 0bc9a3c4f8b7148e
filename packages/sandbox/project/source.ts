import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '#core/errors.ts';
import type { Project } from './project.ts';

export interface Source {
  readonly fileName: string;
  readonly text: string;
}

/** What decoding leaves in place of bytes that are not UTF-8. */
export const UNDECODED = '\uFFFD';
export const NOT_UTF8 =
  'this line has a character that is not UTF-8. The file was probably saved as Windows-1252 ("ANSI"): save it as UTF-8.';

/** Makes the refusal for a problem at an offset of the compiled code. */
export type Refuse = (offset: number, problem: string) => InputError;

const EXCERPT_WIDTH = 50;

/** Decodes one of a project's files. Throws an InputError if it clearly is not source code. */
export function readSource({ entry, files }: Project, fileName = entry): Source {
  const text = legacyHookDecode(files.get(fileName) as Uint8Array);
  if (fileName === entry && text.trim() === '')
    throw new InputError(`${fileName} is empty. Did you save it in your editor?`);
  if (text.startsWith('PK\x03\x04') || text.startsWith('PK\x05\x06')) {
    throw new InputError(`${fileName} is a zip archive. Give it a name that ends in .zip.`);
  }
  // Code between Markdown fences parses as a template string, so the parser would report no error.
  if (text.trimStart().startsWith('```')) {
    throw new InputError(`${fileName} begins with a Markdown code fence. Delete the lines of backticks.`);
  }
  if (text.includes('\0')) {
    throw new InputError(`${fileName} is not a UTF-8 text file. Send your source code, saved as UTF-8.`);
  }
  return { fileName, text };
}

/** Makes an error that quotes the line and points at the column. Lines count from 1, and columns from 0. */
export function refusalAt(
  { fileName, text }: Source,
  line: number,
  column: number,
  problem: string,
): InputError {
  const whole = (text.split(/\r\n|[\n\r\u2028\u2029]/)[line - 1] ?? '').replaceAll('\t', ' ');
  const from = Math.max(0, column - EXCERPT_WIDTH);
  const excerpt = whole.slice(from, column + EXCERPT_WIDTH);
  const caret = `${' '.repeat(column - from)}^`;
  // The problem may quote a name or string of any length.
  const brief = problem.length > 300 ? `${problem.slice(0, 300)}…` : problem;
  const place = `${fileName}:${line}:${column + 1}`;
  return new InputError(
    `${place} (line ${line}, column ${column + 1}): ${brief}\n\n  ${excerpt}\n  ${caret}`,
  );
}
