import type { Game } from '#core/game/game.ts';
import type { MatchPlan } from '#core/match/scoresheet.ts';
import { type ComparedMatch, DistinctPairs, type Verdict } from '#core/ranking/comparison.ts';
import { estimateElo, SequentialTest } from '#core/ranking/sequential.ts';

/** Without --matches, the test gives up after this many pairs. */
export const MOST_PAIRS = 5000;

/** Once every start has been played, this many repeated pairs in a row end the test. A strategy with chance may repeat a few. */
const MOST_REPEATS = 20;

/** Follows the matches of two strategies, until their verdict is sure. */
export class Duel {
  readonly pairs: DistinctPairs;
  readonly #test = new SequentialTest();
  /** How many pairs it takes to play every start. */
  readonly #pairsNeeded: number;
  verdict: Verdict | null = null;

  /** `starts` has one for each pair that may be played, in order. */
  constructor(game: Game, starts: readonly Omit<MatchPlan, 'seed'>[]) {
    this.pairs = new DistinctPairs(game);
    const known = new Set<string>();
    const isNew = starts.map((start) => known.size < known.add(JSON.stringify(start)).size);
    this.#pairsNeeded = isNew.lastIndexOf(true) + 1;
  }

  /** Gives true once there is a verdict, or nothing new is coming. */
  add(match: ComparedMatch): boolean {
    this.pairs.add(match);
    const { counts, played, repeatsInARow } = this.pairs;
    this.verdict = this.#test.judge(counts);
    return this.verdict !== null || (repeatsInARow >= MOST_REPEATS && played >= this.#pairsNeeded);
  }

  /** The figures are the first strategy's lead. */
  toJson([a, b]: readonly string[]): object {
    const stronger = this.verdict === 'stronger' ? a : this.verdict === 'weaker' ? b : null;
    const { counts, size } = this.pairs;
    return {
      verdict: { stronger, ...estimateElo(counts) },
      isSure: this.verdict !== null,
      distinct: 2 * size,
    };
  }
}
