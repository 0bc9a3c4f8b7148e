import { InputError } from '#core/errors.ts';
import type { Game } from '#core/game/game.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { planOfRecord } from '#core/match/scoresheet.ts';
import { secretOfDeal } from '#core/match/secret.ts';
import type { ArchivedTournament } from '#core/ranking/archive.ts';
import type { Batch, TournamentPlan } from '#core/ranking/formats/format.ts';
import { makePlanner } from '#core/ranking/formats/planner.ts';

interface Pairing {
  /** The indexes of the entries that play together, lowest first. */
  readonly entries: readonly number[];
  played: number;
  due: number;
}

/** The matches that a tournament should have. Each result is ticked off against them, in any order. */
export class ExpectedMatches {
  readonly #openings = new Set<string>();
  readonly #secrets = new Map<number, string | undefined>();
  /** How many matches should have each seed. Two matches can draw the same one. */
  readonly #seeds = new Map<number, number>();
  /** How many should have the same seats, opening and secret. */
  readonly #setups = new Map<string, number>();
  readonly #pairings = new Map<string, Pairing>();

  constructor(
    game: Game,
    { settings, secret }: ArchivedTournament,
    plan: TournamentPlan,
    batches: readonly Batch[],
  ) {
    if (batches.length === 0) return;
    const planner = makePlanner(game, plan, settings);
    for (const [number, { size }] of batches.entries()) {
      const matchAt = planner(batches.slice(0, number + 1));
      for (let index = 0; index < size; index++) {
        const { seats, seed, opening, deal } = matchAt(index);
        if (!this.#secrets.has(deal)) this.#secrets.set(deal, secret && secretOfDeal(secret, deal));
        this.#openings.add(JSON.stringify(opening));
        count(this.#seeds, seed, 1);
        count(this.#setups, JSON.stringify([seats, opening, this.#secrets.get(deal)]), 1);
        this.#pairingOf(seats).due++;
      }
    }
  }

  /** Ticks off a match. Throws if the tournament should not have it, or already has it. */
  tick(seats: readonly number[], record: MatchRecord): void {
    const { opening, secret, seed } = planOfRecord(record);
    this.#pairingOf(seats).played++;
    const left = count(this.#setups, JSON.stringify([seats, opening, secret]), -1);
    if (count(this.#seeds, seed, -1) < 0)
      throw new InputError("Its seed is another match's, or none of this tournament's.");
    if (left >= 0) return;
    if (!this.#openings.has(JSON.stringify(opening)))
      throw new InputError("Its opening is not one of the tournament's.");
    if (![...this.#secrets.values()].includes(secret))
      throw new InputError("Its secret is not one of the tournament's deals.");
    throw new InputError('It is one too many for its pairing, from these seats.');
  }

  unplayed(): Pairing[] {
    return [...this.#pairings.values()].filter(({ played, due }) => played !== due);
  }

  #pairingOf(seats: readonly number[]): Pairing {
    const entries = [...new Set(seats)].sort((a, b) => a - b);
    const pairing = this.#pairings.get(entries.join()) ?? { entries, played: 0, due: 0 };
    this.#pairings.set(entries.join(), pairing);
    return pairing;
  }
}

function count<Key>(counts: Map<Key, number>, key: Key, change: number): number {
  const value = (counts.get(key) ?? 0) + change;
  counts.set(key, value);
  return value;
}
