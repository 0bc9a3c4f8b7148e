import type { Game } from '#core/game/game.ts';
import type { MatchRecord } from '#core/match/record.ts';
import type { MatchPlan } from '#core/match/scoresheet.ts';
import { type ComparedMatch, observeDeal } from '#core/ranking/comparison.ts';
import { type Conclusion, ELO_MARGIN, estimateElo, SequentialTest } from '#core/ranking/sequential.ts';

/** Without --matches, the test gives up after this many pairs. */
export const MOST_PAIRS = 5000;

/** Once every start has been played, this many repeated pairs in a row end the test. A strategy with chance may repeat a few. */
const MOST_REPEATS = 20;

/** Follows the matches of two strategies, which change seats after each one. A repeated pair is no new evidence. */
export class Duel {
  readonly #game: Game;
  readonly #test = new SequentialTest();
  readonly #seen = new Set<string>();
  /** How many pairs it takes to play every start. */
  readonly #pairsNeeded: number;
  #pair: ComparedMatch[] = [];
  #pairs = 0;
  #repeatsInARow = 0;
  conclusion: Conclusion | null = null;

  /** `starts` has one for each pair that may be played, in order. */
  constructor(game: Game, starts: readonly Omit<MatchPlan, 'seed'>[]) {
    this.#game = game;
    const known = new Set<string>();
    const isNew = starts.map((start) => known.size < known.add(JSON.stringify(start)).size);
    this.#pairsNeeded = isNew.lastIndexOf(true) + 1;
  }

  /** How many matches are in pairs that repeat no other. */
  get distinct(): number {
    return 2 * this.#seen.size;
  }

  /** Gives true once there is a conclusion, or nothing new is coming. */
  add(record: MatchRecord): boolean {
    const ownSeat = this.#pair.length;
    this.#pair.push({ record, isOwn: [0, 1].map((seat) => seat === ownSeat) });
    if (this.#pair.length < 2) return false;
    const { key, share } = observeDeal(this.#pair, { rankBy: this.#game.rankBy });
    this.#pair = [];
    this.#pairs++;
    if (this.#seen.has(key)) return ++this.#repeatsInARow >= MOST_REPEATS && this.#pairs >= this.#pairsNeeded;
    this.#seen.add(key);
    this.#repeatsInARow = 0;
    this.conclusion = this.#test.add(share);
    return this.conclusion !== null;
  }

  /** The figures are the first strategy's lead. */
  verdict([a, b]: readonly string[]): { stronger: string | null; elo: number; low: number; high: number } {
    const stronger = this.conclusion === 'stronger' ? a : this.conclusion === 'weaker' ? b : null;
    return { stronger, ...estimateElo(this.#test.counts) };
  }

  describe([a, b]: readonly string[]): string[] {
    const { elo, low, high } = estimateElo(this.#test.counts);
    const signed = (figure: number): string =>
      `${Math.round(figure) > 0 ? '+' : ''}${Math.round(figure) || 0}`;
    const words = {
      stronger: `${a} is stronger than ${b}.`,
      weaker: `${a} is weaker than ${b}.`,
      close: `They are close: less than about ${ELO_MARGIN} Elo apart.`,
      unsure: 'Not sure yet: too few distinct matches to say.',
    };
    const advice =
      this.#seen.size < this.#pairs
        ? 'A repeated match proves nothing new. Allow more --openings, if the game has more.'
        : 'This test asks for more proof than the interval below. Allow more --matches or --openings.';
    return [
      words[this.conclusion ?? 'unsure'],
      ...(this.conclusion === null ? [advice] : []),
      `${a} is at ${signed(elo)} Elo (95% confidence interval: ${signed(low)} to ${signed(high)})`,
    ];
  }
}
