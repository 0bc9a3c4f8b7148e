// What a student can be told by: the words of their name, and their keys, which are their ids and their address.
import type { Member } from '#api/teams.ts';
import { lookKey } from '../teams/names.ts';
import { addressOf, idKey } from '../teams/students.ts';

interface Marks {
  /** In the order of the alphabet, since platforms disagree on which name comes first. */
  readonly words: readonly string[];
  readonly keys: readonly string[];
}

const known = new WeakMap<Member, Marks>();

function marksOf(student: Member): Marks {
  let marks = known.get(student);
  if (marks === undefined) {
    // An id that stands in for a missing name is no name.
    const name = student.ids.includes(student.name) ? '' : student.name;
    const words = lookKey(name)
      .replace(/['’.]/g, '')
      .split(/[\s,-]+/)
      .filter(Boolean)
      .sort();
    marks = { words, keys: [...new Set([...student.ids.map(idKey), addressOf(student)].filter(Boolean))] };
    known.set(student, marks);
  }
  return marks;
}

export const keysOf = (student: Member): readonly string[] => marksOf(student).keys;

/** Without the numbers of up to three figures, which may be only a place on one class's register. */
export const ownKeys = (student: Member): string[] => keysOf(student).filter((key) => !/^\d{1,3}$/.test(key));

/** A name without its order, case and accents. It is empty for a student who has none. */
export const plainName = (student: Member): string => marksOf(student).words.join(' ');

export function sharedWords(a: Member, b: Member): number {
  const others = new Set(marksOf(b).words);
  return new Set(marksOf(a).words.filter((word) => others.has(word))).size;
}

/** One name may leave out a part of the other, or be missing. */
export const namesAgree = (a: Member, b: Member): boolean =>
  sharedWords(a, b) === Math.min(sharedWords(a, a), sharedWords(b, b));

/** A list does not say what its ids are, so their look stands for that. */
const kindOf = (key: string): string =>
  key.includes('@') ? 'address' : /^\d+$/.test(key) ? `${key.length} figures` : 'login';

export const sharedKinds = (a: Member, b: Member): string[] =>
  keysOf(a)
    .filter((key) => keysOf(b).includes(key))
    .map(kindOf);

/** The kinds of key of which both students have one, and not the same. */
export function differences(a: Member, b: Member): string[] {
  const [theirs, same] = [keysOf(b).map(kindOf), sharedKinds(a, b)];
  // 998 and 1003 are of one series, though not of one length.
  const isNear = (key: string): boolean =>
    keysOf(b).some((other) => Math.abs(Number(other) / Number(key) - 1) < 0.2);
  const compared = keysOf(a).filter((key) => theirs.includes(kindOf(key)) || isNear(key));
  return [...new Set(compared.map(kindOf))].filter((kind) => !same.includes(kind));
}
