// joute/search: three classic searches, for strategies to import. It runs on the strategy's own clock.
import type { Seat, State } from 'joute/strategy';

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

export interface SearchOptions<Board, Player extends Seat = Seat> {
  /** How good an unfinished position is for you, `state.idInParty`, whoever is to move. Higher is better. */
  evaluate(state: State<Board, Player>): number;
  /** The moves worth trying, the most promising first. By default, all the legal ones. */
  moves?(state: State<Board, Player>): string[];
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

const safeReserve = (budget: number): number => Math.max(0.15 * budget, Math.min(0.5 * budget, 30));

/**
 * Alpha-beta with iterative deepening: looks one turn ahead, then two, and so on until time runs
 * short, assuming that the opponent always makes the reply that is worst for you.
 */
export function alphaBeta<Board, Player extends Seat = Seat>(
  root: State<Board, Player>,
  options: SearchOptions<Board, Player>,
): Choice {
  const { maxDepth = Infinity, reserveMs = safeReserve(root.timeLeftMs()) } = options;
  const me = root.idInParty;
  let isOutOfTime = false;
  let sawHorizon = true;

  function movesAt(state: State<Board, Player>): string[] {
    const chosen = options.moves?.(state);
    return chosen !== undefined && chosen.length > 0 ? chosen : state.legalMoves();
  }

  function guess(state: State<Board, Player>): number {
    sawHorizon ||= root.seats > 1 || state.outcome() === null;
    const score = options.evaluate(state);
    if (typeof score !== 'number' || Number.isNaN(score))
      throw new TypeError(`evaluate() must return a number, and returned ${score}`);
    // The evaluation is clamped, so that not even Infinity scores higher than a real win.
    return Math.max(-CERTAIN, Math.min(CERTAIN, score));
  }

  /** The score for you, or else for all your opponents as one. It is exact between `floor` and `ceiling`. */
  function search(
    state: State<Board, Player>,
    isMine: boolean,
    depth: number,
    floor: number,
    ceiling: number,
  ): number {
    const outcome = state.outcome();
    if (outcome !== null && root.seats > 1) {
      const worth = WIN - (root.turnsLeft - state.turnsLeft);
      if (outcome.winner === null && (outcome.ranks?.[me] ?? 1) === 1) return 0;
      return (outcome.winner === me) === isMine ? worth : -worth;
    }
    if (depth === 0 || outcome !== null) return isMine ? guess(state) : -guess(state);
    if ((state.toMove === me) !== isMine) return -search(state, !isMine, depth, -ceiling, -floor);

    let best = -Infinity;
    for (const move of movesAt(state)) {
      isOutOfTime ||= root.timeLeftMs() <= reserveMs;
      if (isOutOfTime) break;
      best = Math.max(best, search(state.play(move), isMine, depth - 1, Math.max(floor, best), ceiling));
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
      const score = isOutOfTime
        ? 0
        : search(root.play(move), root.toMove === me, choice.depth, best, Infinity);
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

export interface MonteCarloOptions<Board, Player extends Seat = Seat> {
  /** What the end of a playout is worth to a seat, on any scale. By default, its score or else its place. */
  evaluate?(state: State<Board, Player>, seat: Player): number;
  /** The moves worth trying, in the tree and in the playouts. By default, all the legal ones. */
  moves?(state: State<Board, Player>): string[];
  /** A playout stops after this many turns, so `evaluate` must judge unfinished matches too. By default, it goes to the end. */
  playoutTurns?: number;
  /** Playouts at most. By default, as many as time allows. */
  playouts?: number;
  /** How much it tries the moves that look worse: 0.7 by default. */
  exploration?: number;
  /** The search stops when `timeLeftMs()` falls to this. By default, a safe share of the budget. */
  reserveMs?: number;
}

export interface MonteCarloChoice {
  move: string;
  /** The mean worth to you of the playouts that began with that move. */
  score: number;
  /** How many playouts were finished. */
  playouts: number;
}

interface Tally {
  tried: number;
  /** How often the move could have been tried. That depends on what was guessed. */
  offered: number;
  worth: number;
}

/** One turn. Each seat keeps its own tallies, so that a move never depends on another of the same turn. */
interface TreeNode {
  tallies: Map<string, Tally>[];
  children: Map<string, TreeNode>;
}

/**
 * Monte Carlo tree search, for any game: plays many matches to their end at random, and leans toward the moves that
 * do well. Each playout begins from a new guess of what is hidden.
 */
export function monteCarlo<Board, Player extends Seat = Seat>(
  root: State<Board, Player>,
  options: MonteCarloOptions<Board, Player> = {},
): MonteCarloChoice {
  const {
    evaluate = worthOf,
    playoutTurns = Infinity,
    exploration = 0.7,
    reserveMs = safeReserve(root.timeLeftMs()),
  } = options;
  if (root.outcome() !== null) throw new Error('monteCarlo() needs a match that is not over');
  const newNode = (): TreeNode => ({ tallies: [], children: new Map() });
  const tree = newNode();
  let [least, most] = [Infinity, -Infinity];

  function movesAt(state: State<Board, Player>): string[] {
    const chosen = options.moves?.(state);
    return chosen !== undefined && chosen.length > 0 ? chosen : state.legalMoves();
  }

  function pick(node: TreeNode, state: State<Board, Player>): [string, Tally] {
    node.tallies[state.toMove] ??= new Map();
    const tallies = node.tallies[state.toMove];
    let best: [string, Tally] | undefined;
    let highest = -Infinity;
    for (const move of movesAt(state)) {
      const tally = tallies.get(move) ?? { tried: 0, offered: 0, worth: 0 };
      tallies.set(move, tally);
      tally.offered++;
      const { tried, offered, worth } = tally;
      const hope =
        tried === 0
          ? 1e9
          : (worth / tried - least) / (most - least || 1) +
            exploration * Math.sqrt(Math.log(offered) / tried);
      // A little noise keeps seats that move together from trying their moves in step.
      const urge = hope + Math.random() / 1000;
      if (urge > highest) [best, highest] = [[move, tally], urge];
    }
    return best as [string, Tally];
  }

  /** Gives false if time ran out. */
  function playOut(): boolean {
    const path: [Player, Tally][] = [];
    let state = root.sample();
    let node: TreeNode | undefined = tree;
    let [chosen, stopsAt] = ['', -Infinity];
    while (state.outcome() === null && state.turnsLeft > stopsAt) {
      if (root.timeLeftMs() <= reserveMs) return false;
      if (node === undefined) {
        const moves = movesAt(state);
        state = state.play(moves[Math.floor(Math.random() * moves.length)]);
        continue;
      }
      const [move, tally] = pick(node, state);
      const { turnsLeft, toMove } = state;
      path.push([toMove, tally]);
      state = state.play(move);
      chosen += `${move}\n`;
      if (state.turnsLeft === turnsLeft) continue;
      const child: TreeNode | undefined = node.children.get(chosen);
      if (child === undefined) {
        node.children.set(chosen, newNode());
        stopsAt = state.turnsLeft - playoutTurns;
      }
      [node, chosen] = [child, ''];
    }
    const worths: number[] = [];
    for (const [seat, tally] of path) {
      worths[seat] ??= evaluate(state, seat);
      const worth = worths[seat];
      if (!Number.isFinite(worth))
        throw new TypeError(`evaluate() must return a finite number, and returned ${worth}`);
      [least, most] = [Math.min(least, worth), Math.max(most, worth)];
      tally.tried++;
      tally.worth += worth;
    }
    return true;
  }

  let playouts = 0;
  while (playouts < (options.playouts ?? Infinity) && playOut()) playouts++;
  const meanOf = ({ tried, worth }: Tally): number => (tried === 0 ? 0 : worth / tried);
  const [best] = [...(tree.tallies[root.toMove] ?? [])].sort(
    ([, a], [, b]) => b.tried - a.tried || meanOf(b) - meanOf(a),
  );
  return best === undefined
    ? { move: movesAt(root)[0], score: 0, playouts }
    : { move: best[0], score: meanOf(best[1]), playouts };
}

function worthOf(state: State<unknown, Seat>, seat: Seat): number {
  const { winner = null, ranks, scores } = state.outcome() ?? {};
  if (scores !== undefined) return scores[seat];
  if (ranks === undefined) return winner === null ? 0.5 : Number(winner === seat);
  return ranks.reduce((sum, rank) => sum + Math.sign(rank - ranks[seat]), 0);
}
