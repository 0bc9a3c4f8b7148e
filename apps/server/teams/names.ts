// When two names are the same name.
import unhomoglyph from 'unhomoglyph';
import { nameKey } from '#api/names.ts';
import { LIMITS } from '#core/limits.ts';

/** Where each class has a "Team 3", the second class's gets the number 103. */
export const NUMBERS_A_CLASS = 100;

const ASCII = /^[ -~]+$/;
/** Unicode counts the empty Braille cell as a symbol, but it shows nothing. */
const BLANK = /\u2800/g;

/** The Latin letter that this one looks like, as Cyrillic С looks like C. Otherwise the letter itself. */
function latinTwin(letter: string): string {
  for (const form of [letter, letter.toUpperCase()]) {
    const twin = unhomoglyph(form);
    // Unicode's table gives a small L for every upright stroke.
    if (ASCII.test(twin)) return twin === 'l' && /\p{Lu}/u.test(form) ? 'I' : twin;
  }
  return letter;
}

/** A name's key, with foreign letters that look like Latin ones read as those. */
export function lookKey(name: string): string {
  return nameKey(
    name
      .normalize('NFKD')
      .replace(BLANK, ' ')
      .replace(/[^\p{ASCII}\p{Mark}\p{Default_Ignorable_Code_Point}]/gu, latinTwin),
  );
}

/** A name's accents, each with its letter. It is empty for a name that has none. */
export function accentsOf(name: string): string {
  return [...name.normalize('NFKD').matchAll(/(.)([\u0300-\u036f]+)/gu)]
    .map(([, letter, marks]) => lookKey(letter) + marks)
    .join('');
}

/** Finds things by a name, whatever its case, accents, invisible characters and look-alike letters. */
export class ByName<Value> {
  readonly #byKey = new Map<string, Value>();
  readonly #byLook = new Map<string, Value>();

  set(name: string, value: Value): void {
    this.#byKey.set(nameKey(name), value);
    this.#byLook.set(lookKey(name), value);
  }

  /** Both keys are needed, because a capital and its small letter may look like different Latin letters. */
  get(name: string): Value | undefined {
    return this.#byKey.get(nameKey(name)) ?? this.#byLook.get(lookKey(name));
  }
}

/** That name with a note in brackets, such as "Team 1 (B)", cut to fit. */
export function withNote(name: string, note: string): string {
  const ending = note === '' ? '' : ` (${cut(note, LIMITS.nameLength / 2)})`;
  return cut(name, LIMITS.nameLength - ending.length) + ending;
}

/** That name if it is free, or else the first of "Martin (2)", "Martin (3)" and so on that is. */
export function freeName(name: string, taken: ByName<unknown>): string {
  let free = withNote(name, '');
  for (let count = 2; taken.get(free) !== undefined; count++) free = withNote(name, String(count));
  return free;
}

const cut = (text: string, length: number): string =>
  text
    .slice(0, length)
    .replace(/\p{Surrogate}$/u, '')
    .trimEnd();
