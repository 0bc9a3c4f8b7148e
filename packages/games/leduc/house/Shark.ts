// Plays close to an equilibrium, which it works out as it loads by counterfactual regret minimization (CFR+).
import type { State } from 'joute/leduc';

const ITERATIONS = 150;

/** A point in a hand's betting. Player 0 is whoever acts first. */
interface Spot {
  readonly player: number;
  readonly stakes: number[];
  readonly moves: string[];
  readonly next: Spot[];
  readonly isFold: boolean;
  readonly isSecondRound: boolean;
  /** For each private card, public card and move. */
  readonly regrets: Float64Array;
  readonly gains: Float64Array;
  readonly played: Float64Array;
}

function spotAt(round: string[], stakes: number[], isSecondRound: boolean): Spot {
  const isFold = round.at(-1) === 'fold';
  const isCalled = round.length > 1 && round.at(-1) === 'call';
  if (isCalled && !isSecondRound) return spotAt([], stakes, true);
  const player = round.length % 2;
  const mayRaise = round.filter((move) => move === 'raise').length < 2;
  const moves =
    isFold || isCalled
      ? []
      : [...(stakes[0] === stakes[1] ? [] : ['fold']), 'call', ...(mayRaise ? ['raise'] : [])];
  const next = moves.map((move) => {
    const stake =
      move === 'fold' ? stakes[player] : stakes[1 - player] + (move === 'call' ? 0 : isSecondRound ? 4 : 2);
    return spotAt([...round, move], stakes.with(player, stake), isSecondRound);
  });
  const [regrets, gains, played] = [0, 1, 2].map(() => new Float64Array(27));
  return { player, stakes, moves, next, isFold, isSecondRound, regrets, gains, played };
}

const rowOf = ({ isSecondRound }: Spot, card: number, shown: number): number =>
  9 * card + (isSecondRound ? 3 * shown : 0);

function shareOf(weights: Float64Array, row: number, move: number, moves: number): number {
  const total = weights[row] + weights[row + 1] + weights[row + 2];
  return total > 0 ? weights[row + move] / total : 1 / moves;
}

/** What the spot is worth to `learner`, who reaches it with the weight `own`, while chance and the rival do with `other`. */
function learn(spot: Spot, cards: number[], learner: number, own: number, other: number): number {
  const { player, stakes, next, regrets, gains, played } = spot;
  if (spot.isFold) return (player === learner ? 1 : -1) * stakes[1 - player];
  if (next.length === 0) {
    const strength = (card: number): number => card + (card === cards[2] ? 3 : 0);
    return stakes[0] * Math.sign(strength(cards[learner]) - strength(cards[1 - learner]));
  }
  const row = rowOf(spot, cards[player], cards[2]);
  let worth = 0;
  for (let move = 0; move < next.length; move++) {
    const share = shareOf(regrets, row, move, next.length);
    if (player !== learner) {
      if (share > 0) worth += share * learn(next[move], cards, learner, own, other * share);
      continue;
    }
    const after = learn(next[move], cards, learner, own * share, other);
    worth += share * after;
    gains[row + move] += other * after;
    played[row + move] += own * share;
  }
  for (let move = 0; player === learner && move < next.length; move++) gains[row + move] -= other * worth;
  return worth;
}

function settle({ regrets, gains, next }: Spot): void {
  if (next.length === 0) return;
  for (let index = 0; index < regrets.length; index++)
    regrets[index] = Math.max(0, regrets[index] + gains[index]);
  gains.fill(0);
  next.forEach(settle);
}

const root = spotAt([], [1, 1], false);
for (let iteration = 2; iteration < 2 * ITERATIONS; iteration++) {
  for (let deal = 0; deal < 27; deal++) {
    const cards = [deal % 3, Math.floor(deal / 3) % 3, Math.floor(deal / 9)];
    // Three different faces can be dealt in twice as many ways as two, and one cannot be dealt.
    const ways = new Set(cards).size - 1;
    if (ways > 0) learn(root, cards, iteration % 2, iteration * ways, ways);
  }
  settle(root);
}

export function decidePlay({ board }: State): string {
  const spot = board
    .betting()
    .flat()
    .reduce((before, move) => before.next[before.moves.indexOf(move)], root);
  const row = rowOf(spot, 'JQK'.indexOf(String(board.card())), 'JQK'.indexOf(board.publicCard() ?? 'J'));
  let luck = Math.random();
  for (const [index, move] of spot.moves.entries()) {
    luck -= shareOf(spot.played, row, index, spot.moves.length);
    if (luck < 0) return move;
  }
  return 'call';
}
