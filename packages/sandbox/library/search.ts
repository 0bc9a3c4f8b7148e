// joute/search: two classic searches, for strategies to import. It runs on the strategy's own clock.
import type { State } from 'joute/strategy';

export interface Graph<Node> {
  start: Node;
  neighbours(node: Node): Iterable<Node>;
  /** Stops the search at the nearest such node. Without it, the whole graph is explored. */
  isGoal?(node: Node): boolean;
  /** The same for two nodes exactly when they are the same place. By default, the node as JSON. */
  key?(node: Node): string | number;
}

export interface Exploration<Node> {
  /** A shortest way from the start to a goal, both included, or `null` if there is none. */
  path: Node[] | null;
  /** How many nodes were reached. */
  visited: number;
  /** The steps from the start to the goal, or else to the farthest node. */
  depth: number;
}

/** Breadth-first search: explores a graph nearest first, so the first goal that it finds is a nearest one. */
export function breadthFirst<Node>({
  start,
  neighbours,
  isGoal,
  key = keyOf,
}: Graph<Node>): Exploration<Node> {
  const nodes = [start];
  const parents = [-1];
  const seen = new Set([key(start)]);
  const pathTo = (index: number): Node[] => {
    const path: Node[] = [];
    for (let step = index; step >= 0; step = parents[step]) path.push(nodes[step]);
    return path.reverse();
  };

  for (let index = 0; index < nodes.length; index++) {
    if (isGoal?.(nodes[index])) {
      const path = pathTo(index);
      return { path, visited: nodes.length, depth: path.length - 1 };
    }
    for (const next of neighbours(nodes[index])) {
      const name = key(next);
      if (seen.has(name)) continue;
      seen.add(name);
      nodes.push(next);
      parents.push(index);
    }
  }
  return { path: null, visited: nodes.length, depth: pathTo(nodes.length - 1).length - 1 };
}

function keyOf(node: unknown): string | number {
  return typeof node === 'string' || typeof node === 'number' ? node : JSON.stringify(node);
}

export interface SearchOptions<Board> {
  /** How good an unfinished position is for you, `state.idInParty`, whoever is to move. Higher is better. */
  evaluate(state: State<Board>): number;
  /** The moves worth trying, the most promising first. By default, all the legal ones. */
  moves?(state: State<Board>): string[];
  /** Turns to look ahead at most. By default, as many as time allows. */
  maxDepth?: number;
  /** The search stops when `timeLeftMs()` falls to this. By default, a safe share of the budget. */
  reserveMs?: number;
}

export interface Choice {
  move: string;
  /** On the scale of your evaluation, or near `WIN` or `-WIN` once the end is certain. */
  score: number;
  /** The deepest search that was completed. */
  depth: number;
}

/** The score of a won match, less one for each turn until then. */
export const WIN = 1e15;
const CERTAIN = WIN / 2;

/**
 * Alpha-beta with iterative deepening: looks one turn ahead, then two, and so on until time runs
 * short, assuming that the opponent always makes the reply that is worst for you.
 */
export function alphaBeta<Board>(root: State<Board>, options: SearchOptions<Board>): Choice {
  const budget = root.timeLeftMs();
  const { maxDepth = Infinity, reserveMs = Math.max(0.15 * budget, Math.min(0.5 * budget, 30)) } = options;
  const me = root.idInParty;
  let isOutOfTime = false;
  let sawHorizon = true;

  function movesAt(state: State<Board>): string[] {
    const chosen = options.moves?.(state);
    return chosen !== undefined && chosen.length > 0 ? chosen : state.legalMoves();
  }

  function guess(state: State<Board>): number {
    sawHorizon = true;
    const score = options.evaluate(state);
    if (typeof score !== 'number' || Number.isNaN(score))
      throw new TypeError(`evaluate() must return a number, and returned ${score}`);
    // The evaluation is clamped, so that not even Infinity scores higher than a real win.
    return Math.max(-CERTAIN, Math.min(CERTAIN, score));
  }

  /** The score for the seat `mover`, exact if it lies between `floor` and `ceiling`. */
  function search(state: State<Board>, mover: number, depth: number, floor: number, ceiling: number): number {
    const outcome = state.outcome();
    if (outcome !== null) {
      const worth = WIN - (root.turnsLeft - state.turnsLeft);
      return outcome.winner === null ? 0 : outcome.winner === mover ? worth : -worth;
    }
    if (depth === 0) return mover === me ? guess(state) : -guess(state);
    if (state.toMove !== mover) return -search(state, state.toMove, depth, -ceiling, -floor);

    let best = -Infinity;
    for (const move of movesAt(state)) {
      isOutOfTime ||= root.timeLeftMs() <= reserveMs;
      if (isOutOfTime) break;
      best = Math.max(best, search(state.play(move), mover, depth - 1, Math.max(floor, best), ceiling));
      if (best >= ceiling) break;
    }
    return best;
  }

  if (root.outcome() !== null) throw new Error('alphaBeta() needs a match that is not over');
  let moves = movesAt(root);
  const choice: Choice = { move: moves[0], score: 0, depth: 0 };
  const sign = root.toMove === me ? 1 : -1;

  while (choice.depth < maxDepth && sawHorizon && Math.abs(choice.score) <= CERTAIN) {
    sawHorizon = false;
    let best = -Infinity;
    for (const move of moves) {
      isOutOfTime ||= root.timeLeftMs() <= reserveMs;
      const score = isOutOfTime ? 0 : search(root.play(move), root.toMove, choice.depth, best, Infinity);
      // The previous best move was tried first, so `choice` is valid even if this depth is unfinished.
      if (isOutOfTime) return choice;
      if (score <= best) continue;
      best = score;
      choice.move = move;
      choice.score = sign * score;
    }
    choice.depth++;
    moves = [choice.move, ...moves.filter((move) => move !== choice.move)];
  }
  return choice;
}
