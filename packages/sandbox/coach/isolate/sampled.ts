// Finds the mistake in a game that is not plain. Each move is played on many times, from guesses of what its seat could not know.
import type { Game, Random, Rules, Seat } from '#core/game/game.ts';
import { advance, isMidTurn, outcomeOf, type Progress, resumer, seatToMove } from '#core/game/progress.ts';
import { deriveSeed, seededRandom } from '#core/random.ts';
import { sumOf } from '#core/sum.ts';
import type { Choice, Verdict } from '../lesson.ts';
import type { Budget, Work } from './budget.ts';

interface Trial {
  /** Trials take different random numbers, so that the luck which made a suspect cannot confirm it. */
  readonly seed: number;
  readonly samples: number;
  readonly turns: number;
}

const SCREENING: Trial = { seed: 1, samples: 20, turns: 10 };
const NEAR: Trial = { seed: 2, samples: 400, turns: 10 };
const FAR: Trial = { seed: 3, samples: 400, turns: 30 };
/** How many guesses of a game's secrets the samples of one trial share. */
const GUESSES = 20;
const SCREENING_SHARE = 0.5;
/** How many standard errors a fall must keep clear of, in the far trial. */
const ERRORS = 3;
/** How often a seat in a sample chooses again, when its move has cost it points or its place. */
const RETRIES = 6;

/** What one move was worth in a trial's samples. */
interface Tally {
  readonly move: string;
  readonly mean: number;
  readonly deviation: number;
  /** The sum of the samples for each guess of the secrets. */
  readonly byGuess: readonly number[];
}

/** The fall, in standard deviations of one sample. From 1, it outweighs all the luck of the turns that follow. */
function plainness(better: Tally, played: Tally): number {
  const fall = better.mean - played.mean;
  return fall > 0 ? fall / Math.max(better.deviation, played.deviation) : 0;
}

export function* judgeBySampling(
  game: Game,
  rules: Rules,
  choices: readonly Choice[],
  budget: Budget,
): Work<Verdict | null> {
  const sampler = new Sampler(game, rules, budget);
  const suspects: { choice: Choice; fall: number }[] = [];
  const screened = budget.after(SCREENING_SHARE * budget.left);
  for (const choice of choices) {
    const moves = rules.legalMoves(choice.sight.position, choice.seat);
    if (moves.length === 1) continue;
    const tallies = yield* sampler.tally(
      choice,
      [choice.played, ...moves.filter((move) => move !== choice.played)],
      SCREENING,
      screened,
    );
    if (tallies === undefined) break;
    const [best] = bestFirst(tallies);
    if (plainness(best, tallies[0]) >= 1) suspects.push({ choice, fall: best.mean - tallies[0].mean });
  }

  const until = budget.after(budget.left);
  for (const { choice } of suspects.sort((a, b) => b.fall - a.fall)) {
    const { seat, turn, played, sight } = choice;
    const others = rules.legalMoves(sight.position, seat).filter((move) => move !== played);
    const near = yield* sampler.tally(choice, [played, ...others], NEAR, until);
    if (near === undefined) break;
    const ranked = bestFirst(near);
    const [best] = ranked;
    if (plainness(best, near[0]) < 1) continue;
    // A rival's moves may have told the seat more than a guess knows, so the other move must be no worse for any guess.
    if (rules.secrets && best.byGuess.some((sum, guess) => sum < near[0].byGuess[guess])) continue;

    // A gain that the move played only put off, or a loss that the other only delays, fades when they are followed further.
    const far = yield* sampler.tally(choice, [played, best.move], FAR, until);
    if (far === undefined) break;
    const fall = best.mean - near[0].mean;
    const error = Math.sqrt(sumOf(far, ({ deviation }) => deviation * deviation) / FAR.samples);
    if (far[1].mean - far[0].mean - ERRORS * error < fall / 2) continue;
    const good = ranked.filter(({ mean }) => mean >= best.mean - fall / 2).map(({ move }) => move);
    return { kind: 'drop', seat, turn, played, better: best.move, good };
  }
  return null;
}

const bestFirst = (tallies: readonly Tally[]): Tally[] => tallies.toSorted((a, b) => b.mean - a.mean);

class Sampler {
  readonly #game: Game;
  readonly #rules: Rules;
  readonly #budget: Budget;

  constructor(game: Game, rules: Rules, budget: Budget) {
    this.#game = game;
    this.#rules = rules;
    this.#budget = budget;
  }

  /** Every move meets the same guesses. */
  *tally(choice: Choice, moves: readonly string[], trial: Trial, until: number): Work<Tally[] | undefined> {
    const tallies: Tally[] = [];
    for (const move of moves) {
      const worths: number[] = [];
      for (let sample = 0; sample < trial.samples; sample++) {
        const worth = yield* this.#budget.attempt(until, () => this.#playOn(choice, move, trial, sample));
        if (worth === undefined) return undefined;
        worths.push(worth);
      }
      const mean = sumOf(worths, (worth) => worth) / worths.length;
      const deviation = Math.sqrt(sumOf(worths, (worth) => (worth - mean) * (worth - mean)) / worths.length);
      const byGuess = new Array<number>(GUESSES).fill(0);
      for (const [sample, worth] of worths.entries()) byGuess[sample % GUESSES] += worth;
      tallies.push({ move, mean, deviation, byGuess });
    }
    return tallies;
  }

  #playOn({ seat, sight }: Choice, move: string, { seed, turns }: Trial, sample: number): number {
    const rules = this.#rules;
    const guess = seededRandom(deriveSeed(seed, 0), sample % GUESSES);
    const position = rules.secrets?.sample(sight.position, seat, guess) ?? sight.position;
    const random = seededRandom(deriveSeed(seed, 1), sample);
    const chanceSeed = deriveSeed(deriveSeed(seed, 2), sample);
    const resume = resumer(this.#game, rules, (index) => deriveSeed(chanceSeed, index) / 2 ** 32);
    let progress = this.#playTurn(resume({ ...sight, position }), random, { seat, move });
    for (let turn = 1; turn < turns && outcomeOf(rules, progress) === null; turn++)
      progress = this.#playTurn(progress, random);
    return this.#worthOf(progress, seat);
  }

  /** Seats move at random, but shun a move that at once costs them points or their place, as even a poor strategy does. */
  #playTurn(before: Progress, random: Random, given?: { seat: Seat; move: string }): Progress {
    const rules = this.#rules;
    const movers = [rules.toMove(before.position)].flat();
    const untried = movers.map((seat) =>
      seat === given?.seat ? [given.move] : rules.legalMoves(before.position, seat),
    );
    const draw = (moves: string[]): string => moves.splice(Math.floor(random() * moves.length), 1)[0];
    const chosen = untried.map(draw);
    for (let retries = 0; ; retries++) {
      let after = before;
      do {
        this.#budget.visit();
        const move = chosen[movers.indexOf(seatToMove(rules, after))];
        const next = advance(rules, after, move);
        if (typeof next === 'string') throw new Error(`The rules refuse their own move ${move}: ${next}`);
        after = next;
      } while (isMidTurn(after));
      if (retries === RETRIES) return after;

      const [was, is] = [this.#standings(before), this.#standings(after)];
      let isSettled = true;
      for (const [index, seat] of movers.entries()) {
        if (is[seat] >= was[seat] || untried[index].length === 0) continue;
        chosen[index] = draw(untried[index]);
        isSettled = false;
      }
      if (isSettled) return after;
    }
  }

  /** Each seat's score, or else the opposite of how many seats are ahead of it. */
  #standings(progress: Progress): readonly number[] {
    const rules = this.#rules;
    const { position, turns } = progress;
    if (rules.scores !== undefined) return rules.scores(position);
    const ranks = outcomeOf(rules, progress)?.ranks ?? rules.ranks?.(position) ?? turns.map(() => 0);
    return ranks.map((own) => -sumOf(ranks, (other) => Number(other < own)));
  }

  /** A score counts as it is only where scores rank the teams. Elsewhere, what counts is the seats ahead and behind. */
  #worthOf(progress: Progress, seat: Seat): number {
    const ranks = outcomeOf(this.#rules, progress)?.ranks;
    const isByScore = this.#game.rankBy === 'score';
    const standings =
      isByScore || ranks === undefined ? this.#standings(progress) : ranks.map((rank) => -rank);
    return isByScore ? standings[seat] : sumOf(standings, (other) => Math.sign(standings[seat] - other));
  }
}
