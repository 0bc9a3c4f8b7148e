// Which student of a file is which student of the contest. Ids and addresses decide, and names only where those are silent.
//
// An id has no kind: the same 12 may be a platform's id here and a place on a register there. So what one pair cannot
// show, the whole file does: whether its short numbers are the contest's, and whether both lists are of one class.
import type { Member } from '#api/teams.ts';
import { lookKey } from '../teams/names.ts';
import { addressOf, idKey } from '../teams/students.ts';

interface Marks {
  /** The words of their name, in order of the alphabet, since platforms disagree on which comes first. */
  readonly words: readonly string[];
  /** Their ids and their address. */
  readonly keys: ReadonlySet<string>;
  /** Those, and the first part of their address, which is often a login. */
  readonly hints: ReadonlySet<string>;
}

export interface Recognition<Listed, Stored> {
  readonly pairs: Map<Listed, Stored>;
  /** Those of the pairs that only a name ties together. */
  readonly byName: Set<Listed>;
}

const SHORT_NUMBER = /^\d{1,3}$/;
/** Fewer students than this may have namesakes in another class. */
const FEWEST_OF_A_CLASS = 3;

/** Two students who each have a key of one kind, and not the same, are two people. */
const kindOf = (key: string): string =>
  key.includes('@') ? 'address' : /^\d+$/.test(key) ? `${key.length} figures` : 'login';

const shared = (a: ReadonlySet<string>, b: ReadonlySet<string>): string[] =>
  [...a].filter((each) => b.has(each));

const known = new WeakMap<Member, Marks>();

function marksOf(student: Member): Marks {
  let marks = known.get(student);
  if (marks === undefined) {
    const keys = new Set([...student.ids.map(idKey), addressOf(student)].filter(Boolean));
    // An id that stands in for a missing name is no name.
    const name = student.ids.includes(student.name) ? '' : student.name;
    const words = lookKey(name)
      .replace(/['’.]/g, '')
      .split(/[\s,-]+/)
      .filter(Boolean)
      .sort();
    marks = { words, keys, hints: new Set([...keys].flatMap((key) => [key, idKey(key.split('@')[0])])) };
    known.set(student, marks);
  }
  return marks;
}

/** A name without its order, case and accents. It is empty for a student who has none. */
export const plainName = (student: Member): string => marksOf(student).words.join(' ');

/** The kinds of key in which two students differ. */
export function differences(a: Member, b: Member): string[] {
  const [own, other] = [marksOf(a).keys, marksOf(b).keys];
  const [theirs, same] = [[...other], shared(own, other)].map((keys) => keys.map(kindOf));
  return [...own].map(kindOf).filter((kind) => theirs.includes(kind) && !same.includes(kind));
}

/** Whether the two have the same number, login or address, beyond what chance would give. */
const sharesKey = (a: Member, b: Member): boolean =>
  [...marksOf(a).keys].some((key) => !SHORT_NUMBER.test(key) && marksOf(b).keys.has(key));

/** The ids and the address that tell a student from any other. */
export const strongKeys = (student: Member): string[] =>
  [...marksOf(student).keys].filter((key) => !SHORT_NUMBER.test(key));

/** One name may leave out a part of the other. Where a name is missing, only two addresses can disagree. */
export function agree(a: Member, b: Member): boolean {
  const [own, other] = [a, b].map((student) => new Set(marksOf(student).words));
  if (own.size === 0 || other.size === 0) return !differences(a, b).includes('address');
  return shared(own, other).length === Math.min(own.size, other.size);
}

/** Nobody is paired twice, and nobody on a guess between two. */
export function recognize<Listed extends Member, Stored extends Member>(
  listed: readonly Listed[],
  stored: readonly Stored[],
): Recognition<Listed, Stored> {
  const pairs = pairByKeys(listed, stored);
  const provenKinds = new Set(
    [...pairs].flatMap(([a, b]) => shared(marksOf(a).keys, marksOf(b).keys).map(kindOf)),
  );
  const taken = new Set(pairs.values());
  const others = Map.groupBy(
    stored.filter((each) => !taken.has(each)),
    plainName,
  );
  const namesakes = [
    ...Map.groupBy(
      listed.filter((each) => !pairs.has(each)),
      plainName,
    ),
  ].flatMap(([name, own]) => {
    const found = others.get(name);
    return name !== '' && own.length === 1 && found?.length === 1 ? [[own[0], found[0]] as const] : [];
  });
  // When most of a class is found by name with other addresses, these are of another kind, such as private ones.
  const isOneClass =
    namesakes.length >= FEWEST_OF_A_CLASS &&
    pairs.size + namesakes.length > Math.min(listed.length, stored.length) / 2;
  const byName = new Set<Listed>();
  for (const [a, b] of namesakes) {
    if (differences(a, b).some((kind) => !isOneClass || provenKinds.has(kind))) continue;
    pairs.set(a, b);
    byName.add(a);
  }
  return { pairs, byName };
}

/** Whether finding this many of a file's students shows that the contest has its class already. */
export function isKnownClass(found: number, listed: number, stored: number): boolean {
  const smaller = Math.min(listed, stored);
  return found > smaller / 2 || (found >= FEWEST_OF_A_CLASS && found > smaller / 10);
}

function pairByKeys<Listed extends Member, Stored extends Member>(
  listed: readonly Listed[],
  stored: readonly Stored[],
): Map<Listed, Stored> {
  // A key that two students hold proves nothing, and is `null` here.
  const holders = new Map<string, Stored | null>();
  for (const student of stored)
    for (const hint of marksOf(student).hints) holders.set(hint, holders.has(hint) ? null : student);

  const offers = listed.flatMap((student) => {
    const found = new Set([...marksOf(student).hints].flatMap((hint) => holders.get(hint) ?? []));
    return [...found].map((other) => {
      const [isSure, isAgreed] = [sharesKey(student, other), agree(student, other)];
      const hasId = student.ids.some(
        (id) => !SHORT_NUMBER.test(idKey(id)) && marksOf(other).keys.has(idKey(id)),
      );
      const hints = shared(marksOf(student).hints, marksOf(other).hints);
      const weight = 4 * Number(hasId) + 3 * Number(isSure) + 2 * Number(isAgreed) + hints.length / 100;
      return { student, other, isSure, isAgreed, weight };
    });
  });
  const unsure = offers.filter(({ isSure }) => !isSure);
  const areHintsSound = unsure.filter(({ isAgreed }) => isAgreed).length >= unsure.length / 2;
  const sound = offers.filter(
    ({ student, other, isSure, isAgreed }) =>
      isSure ||
      ((isAgreed || areHintsSound) &&
        differences(student, other).every((kind) => isAgreed && kind === 'address')),
  );

  const best = (rivals: typeof sound): typeof sound => {
    const [first, second] = rivals.toSorted((a, b) => b.weight - a.weight);
    return first.weight === second?.weight ? [] : [first];
  };
  const chosen = [...Map.groupBy(sound, ({ student }) => student).values()].flatMap(best);
  const kept = [...Map.groupBy(chosen, ({ other }) => other).values()].flatMap(best);
  return new Map(kept.map(({ student, other }) => [student, other]));
}
