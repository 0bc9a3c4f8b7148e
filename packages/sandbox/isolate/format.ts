// Formats values for a strategy's log. Nothing here throws, because printing must never lose a match.
import { cut } from './answer.ts';

const { stringify } = JSON;
const [OwnError, OwnMap, OwnSet, OwnString, OwnNumber] = [Error, Map, Set, String, Number];

/** One line, as Node's `console.log` puts it together. It stops soon after `limit` characters. */
export function formatLine(values: readonly unknown[], limit: number): string {
  const first = values[0];
  let line = '';
  let used = 0;
  if (typeof first === 'string' && values.length > 1) {
    const text = cut(first, limit);
    used = 1;
    for (let at = 0; at < text.length && line.length <= limit; at++) {
      const letter = text[at] === '%' ? text[at + 1] : '';
      const filling = letter === '%' ? '%' : used < values.length ? fill(letter, values[used], limit) : null;
      line += filling ?? text[at];
      if (filling !== null) at++;
      if (filling !== null && letter !== '%') used++;
    }
  }
  for (; used < values.length && line.length <= limit; used++)
    line += (used > 0 ? ' ' : '') + cut(show(values[used], limit), limit);
  return line;
}

/** Returns the text for a placeholder such as `%d`, or `null` if the letter is not a placeholder. */
function fill(letter: string, value: unknown, limit: number): string | null {
  const isPrimitive = typeof value !== 'object' && typeof value !== 'function' && typeof value !== 'symbol';
  switch (letter) {
    case 's':
    case 'o':
    case 'O':
      return cut(show(value, limit), limit);
    case 'j':
      return typeof value === 'string' ? stringify(cut(value, limit)) : cut(show(value, limit), limit);
    case 'd':
      return OwnString(isPrimitive || value === null ? OwnNumber(value) : OwnNumber.NaN);
    case 'i':
      return OwnString(isPrimitive ? OwnNumber.parseInt(OwnString(value), 10) : OwnNumber.NaN);
    case 'f':
      return OwnString(isPrimitive ? OwnNumber.parseFloat(OwnString(value)) : OwnNumber.NaN);
    // In a browser, `%c` sets a colour. Here it prints nothing.
    case 'c':
      return '';
    default:
      return null;
  }
}

/** Turns a value into text. It gives up on an object that holds more than `budget` values. */
function show(value: unknown, budget: number): string {
  if (typeof value === 'string') return value;
  try {
    if (typeof value !== 'object' || value === null || value instanceof OwnError) return OwnString(value);
    let visited = 0;
    return (
      stringify(value, (_, inner) => {
        if (++visited > budget) throw new RangeError('too large');
        if (inner instanceof OwnMap || inner instanceof OwnSet) {
          return inner.size > budget ? `[${inner.size} entries]` : [...inner];
        }
        // JSON would turn these into null, or refuse them.
        const isOdd = typeof inner === 'bigint' || (typeof inner === 'number' && inner - inner !== 0);
        return isOdd ? OwnString(inner) : inner;
      }) ?? 'undefined'
    );
  } catch {
    return '[an object too large or too circular to print]';
  }
}
