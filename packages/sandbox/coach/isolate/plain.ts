// Finds the mistake in a plain game. A short search of each choice names the suspects, and longer ones must confirm one.
import type { Game, Rules, Seat } from '#core/game/game.ts';
import { advance, outcomeOf, type Progress, resumer } from '#core/game/progress.ts';
import type { Choice, Verdict } from '../lesson.ts';
import type { Budget, Work } from './budget.ts';
import { CERTAIN, Tree } from './tree.ts';

/** The shares of the budget for the first look at all the choices, and for each later search of one suspect. */
const SHARES = { screening: 0.24, rating: 0.09, proving: 0.03 };
/** A drop is a fall in prospects of at least this much. A good move is within half of it from the best. */
const PLAIN_FALL = 0.5;
const PLAYED_ON_TURNS = 36;
/** The positions for each move when a match is played on. One such match may go either way, so there are three. */
const STRENGTHS = [700, 1500, 3500];

/** A score, from -1 for a lost match to 1 for a won one. A lead that shrinks matters little while it is still large. */
const prospectsOf = (score: number): number => score / Math.sqrt(1 + score * score);

/** A seat that is behind is judged as if it were level, since it may have chances that the search does not see. */
function fallOf({ best, played }: Pick<Rating, 'best' | 'played'>): number {
  const deficit = Math.min(0, best);
  return best < -CERTAIN ? 0 : prospectsOf(best - deficit) - prospectsOf(played - deficit);
}

/** The score that a good move must pass. */
function goodFloor(best: number): number {
  const prospects = prospectsOf(Math.max(0, best)) - PLAIN_FALL / 2;
  return Math.min(0, best) + prospects / Math.sqrt(1 - prospects * prospects);
}

interface Rating {
  /** The best comes first. With `findsGood` these are all the good moves, and otherwise only that one. */
  readonly good: readonly string[];
  readonly best: number;
  readonly played: number;
  /** The lesser fall in prospects of the last two depths, since one that comes and goes is an effect of the horizon. */
  readonly fall: number;
  /** Every line was followed to the end of the match. */
  readonly isSolved: boolean;
}

interface Suspect extends Rating {
  readonly choice: Choice;
  readonly root: Progress;
}

/** A proven win after `move`. It takes at most `turns` more, of which `moves` are the winner's. */
interface Win {
  readonly move: string;
  readonly turns: number;
  readonly moves: number;
}

type Shown = Pick<Verdict, 'kind' | 'good' | 'within'>;

export function* judgePlain(
  game: Game,
  rules: Rules,
  choices: readonly Choice[],
  budget: Budget,
): Work<Verdict | null> {
  const resume = resumer(game, rules, () => 0);
  const judge = new Judge(rules, budget);
  const suspects: Suspect[] = [];
  // Half is shared evenly. The rest goes mostly to the last choices, where the end is in sight.
  const half = (SHARES.screening * budget.left) / 2;
  for (const [index, choice] of choices.entries()) {
    const root = resume(choice.sight);
    const until = budget.after(half / choices.length + (half / 4) * 0.75 ** index);
    const rating = yield* judge.rate(root, choice.played, until);
    if (rating !== null && (missesWin(rating) || fallOf(rating) >= PLAIN_FALL))
      suspects.push({ ...rating, choice, root });
  }

  const missedWins = suspects.filter(missesWin).sort((a, b) => b.best - a.best);
  const falls = suspects
    .filter((suspect) => !missesWin(suspect))
    .sort((a, b) => stakeOf(b) - stakeOf(a) || a.played - b.played);
  const trials = [
    ...missedWins.map((suspect) => ({ suspect, work: judge.confirmMissedWin(suspect) })),
    ...falls.map((suspect) => ({ suspect, work: judge.confirmFall(suspect) })),
  ];
  for (const { suspect, work } of trials) {
    if (budget.left === 0) break;
    const shown = yield* work;
    const { seat, turn, played } = suspect.choice;
    if (shown !== null) return { ...shown, seat, turn, played, better: shown.good[0] };
  }
  return null;
}

const stakeOf = ({ best, played }: Rating): number => prospectsOf(best) - prospectsOf(played);
const missesWin = ({ best, played }: Rating): boolean => best > CERTAIN && played < CERTAIN;

class Judge {
  readonly #rules: Rules;
  readonly #budget: Budget;
  readonly #whole: number;
  readonly #tree: Tree;

  constructor(rules: Rules, budget: Budget) {
    this.#rules = rules;
    this.#budget = budget;
    this.#whole = budget.left;
    this.#tree = new Tree(rules, budget);
  }

  /** Searches ever deeper, and gives what the last whole search found. A forced move has no rating. */
  *rate(root: Progress, played: string | null, until: number, findsGood = false): Work<Rating | null> {
    const tree = this.#tree;
    const seat = this.#mover(root);
    const legal = tree.legalMoves(root);
    if (legal.length === 1) return null;
    const likely = new Set(tree.likelyMoves(root));
    let moves = legal.toSorted((a, b) => Number(likely.has(b)) - Number(likely.has(a)));
    let rating: Rating | null = null;
    let lastFall = 0;

    for (let depth = 0; ; depth++) {
      tree.isPartial = false;
      const scoreOf = (move: string, floor: number): Work<number | undefined> =>
        this.#budget.attempt(until, () =>
          tree.score(tree.play(root, move) as Progress, seat, depth, floor, Infinity),
        );
      // Only the first depth needs every move, to see a win at once.
      if (!findsGood && (depth > 0 || played === null))
        moves = moves.filter((move, index) => index === 0 || likely.has(move));
      const playedScore = played === null ? 0 : yield* scoreOf(played, -Infinity);
      if (playedScore === undefined) return rating;
      const scores = new Map<string, number>();
      let best = -Infinity;
      for (const move of moves) {
        const score = yield* scoreOf(move, findsGood && best > -CERTAIN ? goodFloor(best) : best);
        if (score === undefined) return rating;
        scores.set(move, score);
        best = Math.max(best, score);
      }
      moves = moves.toSorted((a, b) => Number(scores.get(b)) - Number(scores.get(a)));
      const good = findsGood
        ? moves.filter((move) => Number(scores.get(move)) > goodFloor(best))
        : [moves[0]];
      const fall = fallOf({ best, played: playedScore });
      const isSolved = !tree.isPartial;
      const isSure = isSolved || playedScore < -CERTAIN || best > CERTAIN;
      rating = { good, best, played: playedScore, isSolved, fall: isSure ? fall : Math.min(fall, lastFall) };
      lastFall = fall;
      if (isSolved || Math.abs(best) > CERTAIN || depth + 1 >= root.turnsLeft) return rating;
    }
  }

  *confirmMissedWin({ root, choice: { seat, played } }: Suspect): Work<Shown | null> {
    // A slower win is no mistake.
    if ((yield* this.#findWins(root, [played], seat, this.#share('proving'))).length > 0) return null;
    const wins = yield* this.#findWins(root, this.#tree.legalMoves(root), seat, this.#share('rating'));
    const good = wins.map(({ move }) => move);
    if (wins.length === 0 || this.#includes(root, good, played)) return null;
    const isMissed = yield* this.#rulesOut(root, played, seat, wins[0]);
    return isMissed ? { kind: 'missed-win', good, within: 1 + wins[0].moves } : null;
  }

  *confirmFall(suspect: Suspect): Work<Shown | null> {
    const { root, choice } = suspect;
    const { seat, played } = choice;
    const rating = yield* this.rate(root, played, this.#share('rating'), true);
    if (rating === null || rating.fall < PLAIN_FALL) return null;
    if (rating.best > CERTAIN) return yield* this.confirmMissedWin(suspect);

    // A move that only puts a sure loss off is no better.
    const losses = yield* this.#findWins(root, rating.good, 1 - seat, this.#share('proving'));
    const good = rating.good.filter((move) => !losses.some((loss) => loss.move === move));
    if (good.length === 0) return null;
    const [loss] =
      rating.played < -CERTAIN ? yield* this.#findWins(root, [played], 1 - seat, this.#share('proving')) : [];

    // Where the search itself had little hope, playing on must show twice as much.
    const needed = stakeOf(rating) < PLAIN_FALL ? 2 * PLAIN_FALL : PLAIN_FALL;
    const isPlain =
      rating.isSolved || (yield* this.#holdsUp(root, good[0], loss === undefined ? played : null, needed));
    if (!isPlain) return null;
    return loss !== undefined && (yield* this.#rulesOut(root, good[0], 1 - seat, loss))
      ? { kind: 'allowed-loss', good, within: Math.max(1, loss.moves) }
      : { kind: 'drop', good };
  }

  /** Finds the moves after which `winner` can force a win, the quickest first. All are searched to the same depth. */
  *#findWins(root: Progress, moves: readonly string[], winner: Seat, until: number): Work<Win[]> {
    const tree = this.#tree;
    const wins: Win[] = [];
    for (let turns = 0, open = moves; open.length > 0 && turns < root.turnsLeft; turns++) {
      const stillOpen: string[] = [];
      for (const move of open) {
        tree.isPartial = false;
        tree.longestWin = 0;
        const isWon = yield* this.#budget.attempt(until, () =>
          tree.wins(tree.play(root, move) as Progress, winner, turns, false),
        );
        if (isWon === undefined) return wins.filter((win) => win.turns < turns);
        if (isWon) wins.push({ move, turns, moves: tree.longestWin });
        else if (tree.isPartial) stillOpen.push(move);
      }
      open = stillOpen;
    }
    return wins;
  }

  /** Whether it is proven that after `move`, `winner` cannot force so quick a win. */
  *#rulesOut(root: Progress, move: string, winner: Seat, { turns }: Win): Work<boolean> {
    const tree = this.#tree;
    const isWon = yield* this.#budget.attempt(this.#share('proving'), () =>
      tree.wins(tree.play(root, move) as Progress, winner, turns, true),
    );
    return isWon === false;
  }

  /**
   * Whether the fall is still plain when the match is played on from both moves, which sees far past a search's horizon.
   * `played` is `null` if it is proven to lose.
   */
  *#holdsUp(root: Progress, better: string, played: string | null, needed: number): Work<boolean> {
    let missing = needed * STRENGTHS.length;
    for (const [index, strength] of STRENGTHS.entries()) {
      const hope = yield* this.#playOn(root, better, strength);
      const fate = played === null ? -1 : yield* this.#playOn(root, played, strength);
      missing -= hope - fate;
      if (this.#budget.left === 0 || missing > 2 * (STRENGTHS.length - 1 - index)) return false;
      if (played === null && missing <= 0) break;
    }
    return true;
  }

  /** Plays both sides on from a move, and gives its seat's prospects then. */
  *#playOn(root: Progress, first: string, strength: number): Work<number> {
    const seat = this.#mover(root);
    let progress = advance(this.#rules, root, first) as Progress;
    let score = 0;
    for (let turn = 0; turn < PLAYED_ON_TURNS && this.#budget.left > 0; turn++) {
      const outcome = outcomeOf(this.#rules, progress);
      if (outcome !== null) return outcome.winner === null ? 0 : outcome.winner === seat ? 1 : -1;
      const rating = yield* this.rate(progress, null, this.#budget.after(strength));
      if (rating !== null) score = this.#mover(progress) === seat ? rating.best : -rating.best;
      progress = advance(
        this.#rules,
        progress,
        rating?.good[0] ?? this.#tree.legalMoves(progress)[0],
      ) as Progress;
    }
    return prospectsOf(score);
  }

  /** A game may take several spellings of one move. */
  #includes(root: Progress, moves: readonly string[], wanted: string): boolean {
    const after = (move: string): string =>
      JSON.stringify((advance(this.#rules, root, move) as Progress).position);
    return moves.map(after).includes(after(wanted));
  }

  #mover({ position }: Progress): Seat {
    return this.#rules.toMove(position) as Seat;
  }

  #share(name: keyof typeof SHARES): number {
    return this.#budget.after(SHARES[name] * this.#whole);
  }
}
