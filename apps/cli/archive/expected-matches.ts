import { InputError } from '#core/errors.ts';
import type { Game } from '#core/game/game.ts';
import { openingsOfPairing } from '#core/match/openings.ts';
import { planOf } from '#core/match/scoresheet.ts';
import type { ArchivedResult, ArchivedTournament } from '#core/ranking/archive.ts';
import { matchSeed } from '#core/ranking/formats/round-robin.ts';

/** The matches that a tournament should have. Each result is ticked off against them, in any order. */
export class ExpectedMatches {
  readonly total: number;
  readonly #perPairing: number;
  /** How often a pairing may play each opening from one seat. */
  readonly #openings = new Map<string, number>();
  /** How many matches should have each seed. Two matches can draw the same one. */
  readonly #seeds = new Map<number, number>();
  readonly #played = new Map<string, number>();

  constructor(game: Game, { entries, settings, seed }: ArchivedTournament) {
    this.#perPairing = settings.matchesPerPairing;
    this.total = (this.#perPairing * entries.length * Math.max(0, entries.length - 1)) / 2;
    for (let index = 0; index < this.total; index++) count(this.#seeds, matchSeed(seed, index), 1);
    for (const opening of openingsOfPairing(game, settings, seed))
      count(this.#openings, JSON.stringify(opening), 1);
  }

  /** Ticks off a match. Throws if the tournament should not have it, or already has it. */
  tick({ entries: [a, b], record }: ArchivedResult): void {
    const opening = JSON.stringify(planOf(record).opening);
    const inPairing = count(this.#played, pairingOf(a, b), 1);
    const fromSeats = count(this.#played, `${a} ${b} ${opening}`, 1);
    const allowed = this.#openings.get(opening);
    if (count(this.#seeds, record.seed, -1) < 0)
      throw new InputError("Its seed is another match's, or none of this tournament's.");
    if (allowed === undefined) throw new InputError("Its opening is not one of the tournament's.");
    if (inPairing > this.#perPairing || fromSeats > allowed)
      throw new InputError('It is one too many for its pairing, from these seats.');
  }

  playedBy(a: number, b: number): number {
    return this.#played.get(pairingOf(a, b)) ?? 0;
  }
}

function pairingOf(a: number, b: number): string {
  return `${Math.min(a, b)} ${Math.max(a, b)}`;
}

function count<Key>(counts: Map<Key, number>, key: Key, change: number): number {
  const value = (counts.get(key) ?? 0) + change;
  counts.set(key, value);
  return value;
}
