import type { Game } from '#core/game/game.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { type ComparedMatch, shareOf } from '#core/ranking/comparison.ts';
import { type Conclusion, ELO_MARGIN, estimateElo, SequentialTest } from '#core/ranking/sequential.ts';

/** Without --matches, the test gives up after this many pairs. */
export const MOST_PAIRS = 5000;

/** Follows the matches of two strategies, which change seats after each one. */
export class Duel {
  readonly #game: Game;
  readonly #test = new SequentialTest();
  #pair: ComparedMatch[] = [];
  conclusion: Conclusion | null = null;

  constructor(game: Game) {
    this.#game = game;
  }

  /** Gives true once there is a conclusion. */
  add(record: MatchRecord): boolean {
    const ownSeat = this.#pair.length;
    this.#pair.push({ record, isOwn: [0, 1].map((seat) => seat === ownSeat) });
    if (this.#pair.length < 2) return false;
    this.conclusion = this.#test.add(shareOf(this.#pair, { rankBy: this.#game.rankBy }));
    this.#pair = [];
    return this.conclusion !== null;
  }

  /** The figures are the first strategy's lead. */
  verdict([a, b]: readonly string[]): { stronger: string | null; elo: number; low: number; high: number } {
    const stronger = this.conclusion === 'stronger' ? a : this.conclusion === 'weaker' ? b : null;
    return { stronger, ...estimateElo(this.#test.counts) };
  }

  describe([a, b]: readonly string[]): [string, string] {
    const { elo, low, high } = estimateElo(this.#test.counts);
    const signed = (figure: number): string =>
      `${Math.round(figure) > 0 ? '+' : ''}${Math.round(figure) || 0}`;
    const words = {
      stronger: `${a} is stronger than ${b}.`,
      weaker: `${a} is weaker than ${b}.`,
      close: `They are close: less than about ${ELO_MARGIN} Elo apart.`,
      unsure:
        'Not sure yet: this test asks for more proof than the interval below. Allow more --matches or --openings.',
    };
    return [
      words[this.conclusion ?? 'unsure'],
      `${a} is at ${signed(elo)} Elo (95% confidence interval: ${signed(low)} to ${signed(high)})`,
    ];
  }
}
