// Finds the first syntax error of a Python file, and the slip that most likely caused it.
// Ruff alone decides whether the file is valid. The patterns here only choose the place and the words.
import { type Diagnostic, PositionEncoding, Workspace } from '@astral-sh/ruff-wasm-web';
import { tokensOf } from '#core/text/python-tokens.ts';

export type ErrorKind =
  | 'colon'
  | 'comma'
  | 'unclosed-bracket'
  | 'stray-bracket'
  | 'unclosed-string'
  | 'escape'
  | 'missing-indent'
  | 'extra-indent'
  | 'uneven-indent'
  | 'tabs'
  | 'assignment'
  | 'comparison'
  | 'print'
  | 'else-if'
  | 'stray-else'
  | 'logic'
  | 'increment'
  | 'comment'
  | 'declaration'
  | 'character'
  | 'unfinished'
  | 'outside-function'
  | 'outside-loop'
  | 'other';

export interface PythonError {
  readonly kind: ErrorKind;
  /** Offsets in the text. */
  readonly from: number;
  readonly to: number;
}

interface RuffError {
  readonly message: string;
  readonly from: number;
  readonly to: number;
}

/** Python refuses these as it compiles, such as a `break` outside a loop. To Ruff they are rules that must be asked for. */
const REFUSED_BY_PYTHON = 'F404 F407 F622 F701 F702 F704 F706 F707 PLE0115 PLE0117 PLE0118 PLE1142';
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };

/** Each is tried on Ruff's message. */
const BY_MESSAGE: [RegExp, ErrorKind][] = [
  [/^Expected an indented block/, 'missing-indent'],
  [/^Unexpected indentation/, 'extra-indent'],
  [/^unindent does not match/, 'uneven-indent'],
  [/^Expected `:`/, 'colon'],
  [/^Expected `,`/, 'comma'],
  [/^Got unexpected token/, 'character'],
  [/^Got unexpected unicode/, 'escape'],
  [/^`(return|yield|yield from)` statement outside/, 'outside-function'],
  [/^`(break|continue)` /, 'outside-loop'],
];

/** Each is tried on the line, with a `§` where the parser stopped. They are mostly habits from other languages. */
const BY_LINE: [RegExp, ErrorKind][] = [
  [/\bprint\s+§/, 'print'],
  [/^\s*§?(else\s+§?[^\s:§]|(elseif|elsif)\b)/, 'else-if'],
  [/^\s*§(else|elif|except|finally)\b/, 'stray-else'],
  [/[=!]=§=|§=[<>]|<§>/, 'comparison'],
  [/^\s*(if|elif|while|assert|return)\b.*§=(?!=)/, 'assignment'],
  [/&§&|\|§\||§!(?!=)/, 'logic'],
  [/(\+\+|--)\s*§/, 'increment'],
  [/§\/[/*]/, 'comment'],
  [/^\s*(let|const|var|int|function)\s+§/, 'declaration'],
  [/§\s*(#.*)?$/, 'unfinished'],
];

let workspace: Workspace | undefined;

/** Ruff's WebAssembly must have been loaded. Later errors are left out, since most only follow from the first. */
export function findSyntaxError(text: string): PythonError | null {
  const errors = errorsIn(text);
  if (errors.length === 0) return mixedTabs(text);
  const [{ message, from, to }] = errors;
  const line = lineAt(text, from);

  const unclosed = errors.find((each) => /missing closing quote|unterminated/.test(each.message));
  if (unclosed !== undefined && unclosed.from <= line.to) return marked(text, 'unclosed-string', unclosed);
  const bracket = unmatchedBracket(text);
  if (bracket !== null && bracket.from <= from) return bracket;

  const said = BY_MESSAGE.find(([pattern]) => pattern.test(message))?.[1];
  if (said?.endsWith('-indent'))
    return marked(text, differsInTabs(text, line.from) ? 'tabs' : said, { from, to });
  const shown = `${text.slice(line.from, from)}§${text.slice(from, line.to)}`;
  const habit = BY_LINE.find(([pattern]) => pattern.test(shown))?.[1];
  return marked(text, (habit === 'unfinished' ? said : habit) ?? said ?? habit ?? 'other', { from, to });
}

function errorsIn(text: string): RuffError[] {
  workspace ??= new Workspace(
    { 'target-version': 'py314', lint: { select: REFUSED_BY_PYTHON.split(' ') } },
    PositionEncoding.Utf16,
  );
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  const offsetOf = ({ row, column }: Diagnostic['start_location']): number => starts[row - 1] + column - 1;
  return (workspace.check(text) as Diagnostic[])
    .map(({ message, start_location, end_location }) => ({
      message,
      from: offsetOf(start_location),
      to: offsetOf(end_location),
    }))
    .sort((a, b) => a.from - b.from);
}

function lineAt(text: string, at: number): { from: number; to: number } {
  const end = text.indexOf('\n', at);
  return { from: at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1, to: end < 0 ? text.length : end };
}

/** A mark stays on one line. Where something is missing there is nothing to underline, so it takes the sign before. */
function marked(text: string, kind: ErrorKind, { from, to }: Omit<PythonError, 'kind'>): PythonError {
  const end = Math.min(to, lineAt(text, from).to);
  if (end > from) return { kind, from, to: end };
  const last = text.slice(0, from).trimEnd().length;
  return { kind, from: Math.max(0, last - 1), to: last };
}

/** A parser notices an open bracket only on some later line, which has nothing wrong with it. */
function unmatchedBracket(text: string): PythonError | null {
  const open: number[] = [];
  const at = (kind: ErrorKind, from: number): PythonError => ({ kind, from, to: from + 1 });
  for (const { 0: token, index } of tokensOf(text)) {
    if ('([{'.includes(token)) open.push(index);
    if (!')]}'.includes(token)) continue;
    const opener = open.pop();
    if (opener === undefined) return at('stray-bracket', index);
    if (CLOSERS[text[opener]] !== token) return at('unclosed-bracket', opener);
  }
  return open.length > 0 ? at('unclosed-bracket', open[open.length - 1]) : null;
}

/** Whether the line that begins here has tabs where the code before it has spaces, or the reverse. */
function differsInTabs(text: string, start: number): boolean {
  const previous = text
    .slice(0, start)
    .split('\n')
    .findLast((line) => /^\s*[^\s#]/.test(line));
  const [own, before] = [text.slice(start), previous ?? ''].map((line) => /^[ \t]*/.exec(line)?.[0] ?? '');
  return !own.startsWith(before) && !before.startsWith(own);
}

/** Python also wants the blocks to be the same when a tab reaches the next eighth column, which Ruff does not check. */
function mixedTabs(text: string): PythonError | null {
  if (!text.includes('\t')) return null;
  const widened = text.replace(/^[ \t]+/gm, (indent) =>
    ' '.repeat([...indent].reduce((width, sign) => (sign === '\t' ? width + 8 - (width % 8) : width + 1), 0)),
  );
  const [error] = errorsIn(widened);
  if (error === undefined) return null;
  const row = widened.slice(0, error.from).split('\n').length - 1;
  const lines = text.split('\n');
  const from = lines.slice(0, row).reduce((sum, { length }) => sum + length + 1, 0);
  return marked(text, 'tabs', { from, to: from + lines[row].search(/\S|$/) });
}
