// For text that is stored as finished English: the judge's verdicts and faults, and a game's own words.
import { splitAtQuotes } from './quotes.ts';

export type Language = 'en' | 'fr';

/** English to French. `{name}` stands for any text, kept as it is, and `{*name}` for text to translate too. */
export type Phrases = Readonly<Record<string, string>>;

const PLACEHOLDER = /\{(\*?\w+)\}/g;
/** Limits the recursion. Our own messages nest once for each seat, but a strategy's text could nest without end. */
const DEEPEST = 12;

/** Translates each line by an exact phrase, or else by the pattern with the most fixed text. Others stay as is. */
export function makeTranslator(phrases: Phrases): (text: string) => string {
  const all = Object.entries(phrases).map(([english, french]) => {
    const parts = english.split(PLACEHOLDER);
    const literals = parts.filter((_, index) => index % 2 === 0);
    return { french, literals, names: parts.filter((_, index) => index % 2 === 1), own: literals.join('') };
  });
  const exact = new Map(
    all.filter(({ names }) => names.length === 0).map(({ own, french }) => [own, french]),
  );
  const patterns = all.filter(({ names }) => names.length > 0).sort((a, b) => b.own.length - a.own.length);

  function translate(text: string, depth: number): string {
    const known = exact.get(text);
    if (known !== undefined || depth === DEEPEST) return known ?? text;
    for (const { french, literals, names, own } of patterns) {
      const found = between(literals, text);
      if (found === null) continue;
      const values = found.map((value, at) => (names[at][0] === '*' ? translate(value, depth + 1) : value));
      // A pattern with no words, like `{move}: {*refusal}`, also matches V8's errors. Leave those unchanged.
      if (!/\p{L}/u.test(own) && values.every((value, at) => value === found[at])) return text;
      return french.replace(PLACEHOLDER, (whole, name) => values[names.indexOf(name)] ?? whole);
    }
    return text;
  }
  // Quoted code may look like a phrase, and its marks would no longer fit it.
  return (whole) =>
    splitAtQuotes(whole)
      .map(({ text, isQuote }) => (isQuote ? text : text.replace(/\S[^\n]*/g, (line) => translate(line, 0))))
      .join('');
}

/** Returns the text between the literals, or `null`. The first occurrence of each will do, so it never backtracks. */
function between(literals: readonly string[], text: string): string[] | null {
  if (!text.startsWith(literals[0])) return null;
  const values: string[] = [];
  let from = literals[0].length;
  for (const [index, literal] of literals.slice(1).entries()) {
    const at = index === literals.length - 2 ? text.length - literal.length : text.indexOf(literal, from);
    if (at < from || !text.startsWith(literal, at)) return null;
    values.push(text.slice(from, at));
    from = at + literal.length;
  }
  return values;
}
