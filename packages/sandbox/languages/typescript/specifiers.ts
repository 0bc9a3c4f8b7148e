// Finds a file's imports without parsing it. It may also find what only looks like one, which does no harm.
import type { LoadKind } from './resolver.ts';

const GAP = String.raw`\s{0,300}(?:(?:/\*[^*]{0,300}\*/|//.{0,300}\n)\s{0,300}){0,4}`;
const KEYWORD = String.raw`\b(from|(?:import|require(?:\.resolve|\?\.)?)(?:${GAP}\()?)`;
// The path is only looked ahead at, so that the word "from" in a string cannot swallow an import.
const SPECIFIER = new RegExp(String.raw`^[ \t]*//.*|${KEYWORD}${GAP}(?=(['"\x60])([^\n]{1,300}?)\2)`, 'gm');
const MODULE_SYNTAX = /^[ \t]*(?:(?:im|ex)port(?:[ \t]+\w|[ \t]*[{*'"])|export[ \t]*=)/m;

export interface Specifier {
  readonly name: string;
  readonly kind: LoadKind;
  readonly start: number;
  readonly end: number;
}

export function* specifiersIn(text: string): Generator<Specifier> {
  for (const { 0: before, 1: keyword, 3: written, index } of text.matchAll(SPECIFIER)) {
    if (keyword === undefined) continue;
    const start = index + before.length + 1;
    const kind = keyword.startsWith('require') ? 'require' : 'import';
    yield { name: unescaped(written), kind, start, end: start + written.length };
  }
}

/** tsc writes an accent in a path as an escape. */
function unescaped(text: string): string {
  return text.replace(/\\u([\da-f]{4})|\\(.)/gi, (_, code?: string, plain = '') =>
    code === undefined ? plain : String.fromCharCode(Number.parseInt(code, 16)),
  );
}

/** Whether a source has an `import` or an `export`, even one that only brings types. */
export function looksLikeModule(text: string): boolean {
  return MODULE_SYNTAX.test(text);
}
