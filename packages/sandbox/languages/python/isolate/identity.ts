// When two states or two boards are equal, and how a state is pickled. All of it rests on a position being plain data.
import type { Trail } from '#core/game/progress.ts';
import type { StrategyState } from '#core/game/strategy-state.ts';

/** Equal states have the same history. Its last moves are enough to keep their hashes apart. */
const MOVES_HASHED = 32;

/** The harness's bundle has the class whose private fields a state holds. An import would give a second one. */
const classOf = (state: StrategyState) => state.constructor as typeof StrategyState;

export const boardKeyOf = (state: StrategyState): unknown => classOf(state).boardKey(state);

export function isSameState(first: StrategyState, second: StrategyState): boolean {
  let [[a, trailA], [b, trailB]] = [first, second].map(classOf(first).save);
  for (; trailA !== trailB; trailA = trailA.before, trailB = trailB.before)
    if (trailA === null || trailB === null || trailA.move !== trailB.move) return false;
  return isSameData(a, b);
}

export function hashOfState(state: StrategyState): number {
  let [saved, trail] = classOf(state).save(state);
  let hash = hashOfData(saved);
  for (let count = 0; trail !== null && count < MOVES_HASHED; count++, trail = trail.before)
    hash = mix(hash, hashOfData(trail.move));
  return hash;
}

export function pickleState(state: StrategyState): string {
  return JSON.stringify([classOf(state).save(state)[0], state.history]);
}

/** `like` is any state of the same match. */
export function unpickleState(like: StrategyState, text: string): StrategyState {
  const [saved, history] = JSON.parse(text);
  let trail: Trail | null = null;
  for (const move of history.slice(0, history.length - saved.pending.length)) trail = { move, before: trail };
  return classOf(like).restore(like, saved, trail);
}

type Data = Record<string, unknown>;

/** As after a trip through JSON, the order of keys does not count, and nor does a key whose value is `undefined`. */
export function isSameData(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((item, at) => isSameData(item, b[at]));
  for (const key in a) if (!isSameData((a as Data)[key], (b as Data)[key])) return false;
  for (const key in b) if (!(key in a) && (b as Data)[key] !== undefined) return false;
  return true;
}

export function hashOfData(data: unknown): number {
  let hash = 0;
  if (typeof data === 'number') return mix(data | 0, (data / 2 ** 32) ^ ((data % 1) * 2 ** 30));
  if (typeof data === 'string')
    for (let at = 0; at < data.length; at++) hash = mix(hash, data.charCodeAt(at));
  else if (Array.isArray(data)) for (const item of data) hash = mix(hash, hashOfData(item));
  else if (typeof data === 'object' && data !== null) {
    for (const key in data) {
      const value = (data as Data)[key];
      if (value !== undefined) hash = (hash + mix(hashOfData(key), hashOfData(value))) | 0;
    }
  } else return Number(data === true);
  return hash;
}

function mix(hash: number, value: number): number {
  const mixed = Math.imul(Math.imul(hash, 31) + value + 1, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}
