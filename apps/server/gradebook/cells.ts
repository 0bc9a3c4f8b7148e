// Changes some cells of a CSV file, and leaves every other byte as it came. Writing the rows out again would change their quotes.
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';

export interface Line {
  /** Each as it is written, with its quotes. */
  readonly cells: string[];
  readonly ending: string;
}

/** The lines are the rows that Papa finds in a file with no stray quote. */
export function splitLines(text: string, separator: string): Line[] {
  const cell = new RegExp(`((?:"[^"]*")*[^${separator}\\r\\n]*)(${separator}|\\r\\n?|\\n|$)`, 'gy');
  const lines: Line[] = [];
  let cells: string[] = [];
  for (const [, written, ending] of text.matchAll(cell)) {
    cells.push(written);
    if (ending === separator) continue;
    lines.push({ cells, ending });
    if (ending === '') break;
    cells = [];
  }
  return lines;
}

/** A cell is quoted if it must be, or if `model` is, since Blackboard wants all its cells so. */
export function written(text: string, separator: string, model = ''): string {
  const isQuoted = model.startsWith('"') || text.includes(separator) || text.includes('"');
  return isQuoted ? `"${text.replaceAll('"', '""')}"` : text;
}

/** In the encoding of the `original`, with its byte order mark if it had one. */
export function joinLines(
  lines: readonly Line[],
  separator: string,
  original: Uint8Array,
): { bytes: Uint8Array; charset: string } {
  const marked = getBOMEncoding(original);
  const text =
    (marked ? '\uFEFF' : '') + lines.map(({ cells, ending }) => cells.join(separator) + ending).join('');
  const charset = marked ?? 'utf-8';
  if (charset === 'utf-8') return { bytes: Buffer.from(text), charset };
  const bytes = Buffer.from(text, 'utf16le');
  return { bytes: charset === 'utf-16le' ? bytes : bytes.swap16(), charset };
}
