import { expect, test } from 'vitest';
import walle from '#games/walle/game.ts';
import { redact } from './record.ts';
import { referee } from './referee.ts';
import { makeMatchSettings } from './settings.ts';

/** A 3 x 3 board, with players that give these replies in turn. */
function play(replies, maxTurns) {
  const queue = [...replies];
  const player = (name) => ({
    name,
    async decide() {
      const reply = queue.shift();
      if (reply instanceof Error) throw reply;
      return { cpuMs: 1, log: name, ...(typeof reply === 'string' ? { move: reply } : reply) };
    },
  });
  const settings = makeMatchSettings(walle, { maxTurns, rules: { rows: 3, cols: 3 } });
  return referee(walle, [player('A'), player('B')], { settings, seed: 7 });
}
const RACE = ['i,0,0', 'i,2,2', 'd,1,0', 'd,1,2', 'd,2,0'];

test('a win on the last turn is a win, and one turn short is a draw', async () => {
  expect(await play(RACE, 5)).toMatchObject({ winner: 0, reason: 'goal', moves: RACE });
  expect(await play(RACE, 4)).toMatchObject({ winner: null, reason: 'turn-limit', moves: RACE.slice(0, 4) });
});

test('an illegal reply loses, and is a decision but not a move', async () => {
  expect(await play(['i,0,0', 'i,2,2', 'd,2,0'])).toEqual({
    format: 1,
    game: 'walle',
    gameVersion: 1,
    settings: {
      moveMs: 500,
      maxTurns: 112,
      rules: { rows: 3, cols: 3, walls: 10, wallLength: 1, placement: true },
    },
    players: ['A', 'B'],
    seed: 7,
    moves: ['i,0,0', 'i,2,2'],
    winner: 1,
    reason: 'illegal-move',
    detail: 'd,2,0: that cell is not next to the pawn at 0,0. Your pawn can go to 1,0 or 0,1',
    refusedMove: 'd,2,0',
    seats: [0, 1, 0],
    cpuMs: [1, 1, 1],
    logs: ['A', 'B', 'A'],
  });
});

test("the platform's fault gives no record at all", async () => {
  await expect(play(['i,0,0', new Error('disk on fire')])).rejects.toThrow('disk on fire');
});

test('logs and errors are shown to their own seat alone', async () => {
  const record = await play(['i,0,0', { fault: 'crash', detail: 'secretPlan is not defined' }]);
  expect(redact(record, [0, 1])).toEqual(record);
  expect(redact(record, [1])).toMatchObject({ logs: ['', 'B'], detail: 'secretPlan is not defined' });
  expect(redact(record, [0]).logs).toEqual(['A', '']);
  for (const seats of [[0], []]) expect(JSON.stringify(redact(record, seats))).not.toContain('secretPlan');
});

test.each([
  [
    { colums: 5 },
    'Wall-e has no setting "colums". Its settings are rows, cols, walls, wallLength, placement.',
  ],
  [{ rows: 2 }, 'The setting "rows" must be a whole number from 3 to 25, not 2.'],
  [{ placement: 'no' }, 'The setting "placement" must be true or false, not "no".'],
])('the rules %o are refused', (rules, message) => {
  expect(() => makeMatchSettings(walle, { rules })).toThrow(message);
});
