// Which student of a file is which student of the contest. The surest evidence comes first, and names come last.
import type { Member } from '#api/teams.ts';
import { idKey, isUnmistakable } from '../teams/students.ts';
import { differences, keysOf, namesAgree, ownKeys, plainName, sharedKinds, sharedWords } from './marks.ts';

export interface Recognition<Listed, Stored> {
  readonly pairs: Map<Listed, Stored>;
  /** Those of the pairs that only a name ties together. */
  readonly byName: Set<Listed>;
}

type KeysOf = (student: Member) => readonly string[];
type Test = (a: Member, b: Member) => boolean;

/** A key that more students hold says nothing of any of them. */
const MOST_HOLDERS = 10;
/** Fewer students than this may have namesakes in another class. */
const FEWEST_OF_A_CLASS = 3;

/** The first part of an address is often a login. */
const withLogins = (keys: readonly string[]): string[] => keys.map((key) => idKey(key.split('@')[0]));

/** Nobody is paired twice, and nobody on a guess between two. */
export function recognize<Listed extends Member, Stored extends Member>(
  listed: readonly Listed[],
  stored: readonly Stored[],
): Recognition<Listed, Stored> {
  const pairs = new Map<Listed, Stored>();
  const find = (keys: KeysOf, fits: Test = () => true): [Listed, Stored][] => {
    const taken = new Set(pairs.values());
    return findPairs(
      listed.filter((each) => !pairs.has(each)),
      stored.filter((each) => !taken.has(each)),
      keys,
      fits,
    );
  };
  const keep = (found: [Listed, Stored][]): void => {
    for (const pair of found) pairs.set(...pair);
  };

  keep(find(({ ids }) => ids.map(idKey).filter(isUnmistakable)));
  keep(find((student) => keysOf(student).filter((key) => key.includes('@'))));
  // Any other key counts if the name goes with it. The student may have another address by now.
  const isNamed: Test = (a, b) => plainName(a) !== '' && plainName(b) !== '';
  keep(
    find(
      (student) => withLogins(keysOf(student)),
      (a, b) => namesAgree(a, b) && differences(a, b).every((kind) => kind === 'address' && isNamed(a, b)),
    ),
  );
  // So does a part of the name, as after a marriage or a correction, unless either name is someone else's.
  const [listedNames, storedNames] = [listed, stored].map((all) => new Set(all.map(plainName)));
  const isRenamed: Test = (a, b) =>
    sharedWords(a, b) > 0 && !storedNames.has(plainName(a)) && !listedNames.has(plainName(b));
  keep(find(ownKeys, (a, b) => isRenamed(a, b) && differences(a, b).every((kind) => kind === 'address')));

  const namesakes = find((student) => [plainName(student)].filter(Boolean));
  const excused = kindsOfAnotherPlatform([...pairs, ...namesakes], Math.min(listed.length, stored.length));
  const byName = namesakes.filter((pair) => differences(...pair).every((kind) => excused.has(kind)));
  keep(byName);
  return { pairs, byName: new Set(byName.map(([student]) => student)) };
}

/** Whether finding this many of a file's students shows that the contest has its class already. */
export function isKnownClass(found: number, listed: number, stored: number): boolean {
  const smaller = Math.min(listed, stored);
  return found > smaller / 2 || (found >= FEWEST_OF_A_CLASS && found > smaller / 10);
}

/** The pairs that share a key and fit, where neither student has another such partner. */
function findPairs<Listed extends Member, Stored extends Member>(
  listed: readonly Listed[],
  stored: readonly Stored[],
  keys: KeysOf,
  fits: Test,
): [Listed, Stored][] {
  const holders = Map.groupBy(
    stored.flatMap((student) => keys(student).map((key) => ({ key, student }))),
    ({ key }) => key,
  );
  const offers = listed.flatMap((student): [Listed, Stored][] => {
    const held = keys(student)
      .map((key) => holders.get(key) ?? [])
      .filter(({ length }) => length <= MOST_HOLDERS);
    const others = [...new Set(held.flat().map((holder) => holder.student))].filter((other) =>
      fits(student, other),
    );
    return others.length === 1 ? [[student, others[0]]] : [];
  });
  return [...Map.groupBy(offers, ([, other]) => other).values()].filter(({ length }) => length === 1).flat();
}

/**
 * Two logins usually mean two people. But if most of a class has the same names in both lists and other logins,
 * those are of another platform, and contradict nothing. So it is with addresses and numbers.
 */
function kindsOfAnotherPlatform(pairs: readonly [Member, Member][], classSize: number): Set<string> {
  const [differing, shared] = [differences, sharedKinds].map((kindsOf) =>
    Map.groupBy(
      pairs.flatMap((pair) => kindsOf(...pair)),
      (kind) => kind,
    ),
  );
  const isCommon = ([kind, { length }]: [string, string[]]): boolean =>
    length >= FEWEST_OF_A_CLASS && length > (shared.get(kind)?.length ?? 0);
  return new Set(pairs.length > classSize / 2 ? [...differing].filter(isCommon).map(([kind]) => kind) : []);
}
