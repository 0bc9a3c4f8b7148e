import { tokensOf } from '#core/text/python-tokens.ts';

export const SOURCE_NAME = /\.py$/i;

/** No two neighbouring parts match the same characters, so a long run of dots or spaces is read once. */
const IMPORT =
  /(?:^|[:;])[ \t]{0,200}(?:from[ \t]+([\p{L}\p{N}_.]+)[ \t]+)?import[ \t]*(\([^)]{0,2000}\)|(?:\\\r?\n|[^#;\n]){1,2000})/gmu;
const MOST_PARTS = 20;
const KEYWORDS = new Set(
  'False None True and as break class continue def del elif else except finally for from global if import in is lambda nonlocal not or pass raise return try while with yield'.split(
    ' ',
  ),
);

/** One imported name: `from a.b import c` has the parts a, b and c. */
export interface Import {
  readonly isRelative: boolean;
  readonly parts: readonly string[];
}

export function* importsIn(text: string): Generator<Import> {
  for (const [, from = '', list] of text.matchAll(IMPORT)) {
    const first = from.split('.').filter(Boolean).slice(0, MOST_PARTS);
    for (const item of new Set(list.replace(/#.*/g, '').split(','))) {
      const name = /[\p{L}\p{N}_.]+/u.exec(item)?.[0] ?? '';
      const parts = [...first, ...name.split('.').filter(Boolean)].slice(0, MOST_PARTS);
      if (parts.length > 0) yield { isRelative: from[0] === '.', parts };
    }
  }
}

export async function wordsOf(text: string): Promise<string[]> {
  const tokens: string[] = [];
  // How many brackets of a `print` are open.
  let printing = 0;
  for (const [token] of tokensOf(text)) {
    if (printing > 0) printing += Number(token === '(') - Number(token === ')');
    else if (token === '(' && tokens.at(-1) === 'print') printing = tokens.splice(-1).length;
    else if (!/^(#|"""|''')/.test(token)) tokens.push(token);
  }
  return tokens.map((token, index) => {
    // Method names are kept, because most belong to the API or the language, and a copier cannot change them.
    const isMethod = tokens[index - 1] === '.' && tokens[index + 1] === '(';
    return /^[\p{L}_]/u.test(token) && !isMethod && !KEYWORDS.has(token) ? '_' : token.replaceAll("'", '"');
  });
}
