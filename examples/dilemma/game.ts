import type { Game } from 'joute/game';
import type { Board } from './api.ts';

export interface Position {
  readonly round: number;
  readonly scores: readonly number[];
  readonly last: readonly (string | null)[];
}

export interface Settings {
  readonly rounds: number;
}

/** What a player earns, by its own move and then by the other's. */
const PAYOFFS: Record<string, Record<string, number>> = {
  cooperate: { cooperate: 3, defect: 0 },
  defect: { cooperate: 5, defect: 1 },
};

const game: Game<Position, Board, Settings> = {
  id: 'dilemma',
  name: "Prisoner's dilemma",
  version: 1,
  maxTurns: 1000,
  rankBy: 'score',
  settings: { rounds: { label: 'Rounds', type: 'integer', default: 200, min: 1, max: 1000 } },
  openingTurns: 0,
  house: {
    AlwaysDefect: { file: 'house/AlwaysDefect.ts', kit: 'source' },
    TitForTat: { file: 'house/TitForTat.ts', kit: 'source' },
  },
  checkOpponent: 'random',

  rules: ({ rounds }) => ({
    start: { round: 0, scores: [0, 0], last: [null, null] },
    toMove: () => [0, 1],
    legalMoves: () => ['cooperate', 'defect'],
    playAll: ({ round, scores }, moves) => ({
      round: round + 1,
      scores: scores.map((score, seat) => score + PAYOFFS[String(moves[seat])][String(moves[1 - seat])]),
      last: moves,
    }),
    outcome: ({ round }) => (round < rounds ? null : { reason: 'last-round' }),
    scores: ({ scores }) => [...scores],

    // The other seat is paid as if both had cooperated to the end, so that it does not suffer for the fault.
    forfeit: ({ round, scores, last }, seat) => ({
      round: rounds,
      scores: scores.map((score, each) => (each === seat ? score : score + 3 * (rounds - round))),
      last,
    }),

    board: ({ scores, last }) => ({ lastMove: (player) => last[player], score: (player) => scores[player] }),
  }),
};

export default game;
