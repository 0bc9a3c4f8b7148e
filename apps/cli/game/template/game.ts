// The rules: pure functions, with no Math.random, clock or I/O. joute/game.ts documents each member.
import type { Game, Seat } from 'joute/game';
import type { Board } from './api.ts';

/** Plain JSON data. Never change one: make another. */
export interface Position {
  readonly sticks: number;
  readonly toMove: Seat;
}

export interface Settings {
  readonly sticks: number;
}

export const MOVES = ['1', '2', '3'];

const game: Game<Position, Board, Settings> = {
  id: 'sticks',
  name: 'Sticks',
  version: 1,
  maxTurns: 40,
  settings: { sticks: { label: 'Sticks at the start', type: 'integer', default: 21, min: 1, max: 40 } },
  openingTurns: 2,
  house: {},
  checkOpponent: 'random',

  rules: (settings) => ({
    start: { sticks: settings.sticks, toMove: 0 },
    toMove: ({ toMove }) => toMove,
    legalMoves: ({ sticks }) => MOVES.slice(0, sticks),

    // A string is a refusal. Say what was wrong, in a beginner's words.
    play({ sticks, toMove }, move) {
      if (!MOVES.includes(move)) return 'take 1, 2 or 3 sticks';
      if (Number(move) > sticks) return `you cannot take more than the ${sticks} on the table`;
      return { sticks: sticks - Number(move), toMove: toMove === 0 ? 1 : 0 };
    },

    outcome: ({ sticks, toMove }) => (sticks > 0 ? null : { winner: toMove, reason: 'last-stick' }),
    board: ({ sticks }) => ({ sticks: () => sticks }),
  }),
};

export default game;
