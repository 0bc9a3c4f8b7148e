import type { Setting } from 'joute/game';
import walle from '../walle/game.ts';

const { rows, wallLength, placement } = walle.settings;

const quoridor: typeof walle = {
  ...walle,
  id: 'quoridor',
  name: 'Quoridor',
  // Long walls make longer detours than Wall-e's.
  maxTurns: 200,
  settings: {
    ...walle.settings,
    rows: { ...rows, default: 9 } as Setting,
    wallLength: { ...wallLength, default: 2 } as Setting,
    placement: { ...placement, default: false } as Setting,
  },
  openingTurns: 2,
  house: Object.fromEntries(
    Object.entries(walle.house).map(([name, each]) => [name, { ...each, file: `../walle/${each.file}` }]),
  ),
};

export default quoridor;
