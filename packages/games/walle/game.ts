import type { Game } from 'joute/game';
import type { Board } from './api.ts';
import { MAX_SIDE } from './paths.ts';
import type { Position, Settings } from './position.ts';
import { makeRules } from './rules.ts';

const walle: Game<Position, Board, Settings> = {
  id: 'walle',
  name: 'Wall-e',
  version: 1,
  maxTurns: 112,
  settings: {
    // With two rows, the pawns could shut each other in with no move left.
    rows: { label: 'Rows', type: 'integer', default: 11, min: 3, max: MAX_SIDE },
    cols: { label: 'Columns', type: 'integer', default: 9, min: 2, max: MAX_SIDE },
    walls: { label: 'Walls for each player', type: 'integer', default: 10, min: 0, max: 200 },
    wallLength: { label: 'Length of a wall', type: 'integer', default: 1, min: 1, max: 2 },
    placement: { label: 'Players place their own pawn', type: 'boolean', default: true },
  },
  openingTurns: 4,
  house: {
    DumbIA: { file: 'house/DumbIA.ts', kit: 'source' },
    MasonIA: { file: 'house/MasonIA.ts', kit: 'source', ladder: false },
    BasicIA: { file: 'house/BasicIA.ts', kit: 'minified' },
    MasterIA: { file: 'house/MasterIA.ts', kit: 'nothing', practiceMs: 16 },
  },
  checkOpponent: 'DumbIA',
  sparringOpponent: 'MasonIA',
  rules: makeRules,
};

export default walle;
