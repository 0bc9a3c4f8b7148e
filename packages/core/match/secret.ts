// A match that is not plain has a secret. Its chance and its strategies' seeds come from that through SHA-256, so
// none of them tells anything about another. Records are replayed with these functions, which must never change.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, randomBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Game, Seat } from '../game/game.ts';
import type { Chance } from '../game/progress.ts';
import { isPlainGame, type MatchSettings } from './settings.ts';

const SECRET_BYTES = 16;
export const SECRET = /^[0-9a-f]{32}$/;

const hash = (secret: string, purpose: string): Uint8Array => sha256(utf8ToBytes(`${secret} ${purpose}`));

export function makeSecret(): string {
  return bytesToHex(randomBytes(SECRET_BYTES));
}

/** The secret of one of a tournament's deals. The kit gives its `--seed` in place of a tournament's secret. */
export function secretOfDeal(secret: string | number, deal: number): string {
  return bytesToHex(hash(String(secret), `deal ${deal}`).subarray(0, SECRET_BYTES));
}

const firstWord = (bytes: Uint8Array): number => new DataView(bytes.buffer).getUint32(0);

export function chanceOf(secret: string): Chance {
  return (index) => firstWord(hash(secret, `draw ${index}`)) / 2 ** 32;
}

/** A strategy can work back from its `Math.random` to its seed. With the match's own, it could then predict its rivals'. */
export function seedOfSeat(
  game: Game,
  { settings, seed, secret }: { settings: MatchSettings; seed: number; secret?: string },
  seat: Seat,
): number {
  return isPlainGame(game, settings) ? seed : firstWord(hash(String(secret), `seat ${seat} ${seed}`));
}
