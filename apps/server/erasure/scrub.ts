// Finds students' names in a text, however they are spelt, in a time that does not grow with the size of the class.
import { setImmediate } from 'node:timers/promises';
import unhomoglyph from 'unhomoglyph';

export type Scrub = (text: string) => string;

const ERASED = '…';
const WORD = /[\p{L}\p{M}\p{N}]+/gu;
/** A name is also looked for from each of its first few words on, as in "Last, First". */
const ORDERS = 6;
/** The words of one name stand this close together, on one line. */
const SHORT_GAP = /^.{0,3}$/;
/** The site goes on answering while a large class is read. */
const NAMES_AT_ONCE = 500;

/** A word without its case, accents and strokes. Some apostrophes are letters, and they go too. */
function fold(word: string): string {
  const small = word.normalize('NFKD').toUpperCase().toLowerCase();
  return unhomoglyph(small).replace(/[^\p{Ll}\p{Lu}\p{Lo}\p{N}]/gu, '');
}

export function wordsOf(text: string): string[] {
  return (text.match(WORD) ?? []).map(fold).filter(Boolean);
}

/** Gives a function that replaces each of these names and addresses. What stands between their words does not matter. */
export async function makeScrubber(names: readonly string[]): Promise<Scrub> {
  const spellings = new Set<string>();
  for (const [index, name] of names.entries()) {
    if (index % NAMES_AT_ONCE === 0) await setImmediate();
    // A short number is more often a team's, or a match's.
    const words = /\p{L}|\d{4}/u.test(name) ? wordsOf(name) : [];
    for (const first of words.slice(0, ORDERS).keys())
      spellings.add([...words.slice(first), ...words.slice(0, first)].join(''));
  }
  const longest = [...spellings].reduce((most, { length }) => Math.max(most, length), 0);

  return (text) => {
    const words = [...text.matchAll(WORD)].map(({ 0: word, index: start }) => ({
      key: fold(word),
      start,
      end: start + word.length,
    }));
    /** The last word of the longest name that begins at that one, or -1. */
    const endOfName = (first: number): number => {
      let [last, key] = [-1, ''];
      for (let at = first; at < words.length && Math.max(key.length, at - first) < longest; at++) {
        if (at > first && !SHORT_GAP.test(text.slice(words[at - 1].end, words[at].start))) break;
        key += words[at].key;
        if (spellings.has(key)) last = at;
      }
      return last;
    };
    let [kept, from] = ['', 0];
    for (let first = 0; first < words.length; first++) {
      const last = endOfName(first);
      if (last < 0) continue;
      // Two names may share a word, as in "Ada Lee Park". Both go.
      if (words[first].start >= from) kept += text.slice(from, words[first].start) + ERASED;
      from = Math.max(from, words[last].end);
    }
    return kept + text.slice(from);
  };
}
