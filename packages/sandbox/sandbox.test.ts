import { describe, expect, test } from 'vitest';
import { settingsOfRecord } from '#core/match/record.ts';
import { doing, IDLER, runner, thinking } from '../../test/support/strategies.ts';
import { contender, table } from '../../test/support/table.ts';
import { consult } from './consult.ts';

const { play, sandbox, game } = table();
const firstLog = async (body, top) => (await play(doing(body, top), { maxTurns: 1 })).logs[0];

test('a match is played to its end', async () => {
  expect(await play(runner())).toMatchObject({
    winner: 0,
    reason: 'goal',
    moves: { length: 21 },
    cpuMs: { length: 21 },
  });
  expect(await play(IDLER, { second: IDLER })).toMatchObject({
    winner: null,
    reason: 'turn-limit',
    moves: { length: 112 },
  });
});

test('the state says what the contract says', async () => {
  const body = `const next = state.play(state.legalMoves()[0]);
    console.log([state, next].map((s) => [s.idInParty, s.toMove, s.numTurn, s.turnsLeft, s.history.join(' '), s.outcome(), s.legalMoves().length > 0]));`;
  const { logs } = await play(runner(), { second: doing(body), maxTurns: 4 });
  expect(JSON.parse(logs[3])).toEqual([
    [1, 1, 1, 1, 'i,0,0 i,10,0 d,1,0', null, true],
    [1, 0, 2, 0, 'i,0,0 i,10,0 d,1,0 d,9,0', { winner: null, reason: 'turn-limit' }, false],
  ]);
});

test('the state cannot be changed', async () => {
  const body = `const picture = () => JSON.stringify([state, state.legalMoves(), state.board.getBoardState()]);
    const before = picture();
    try { state.numTurn = 9; } catch {}
    state.legalMoves().pop(); state.history.push('x'); state.board.getBoardState()[0][0] = 15; state.play('i,0,3');
    console.log(picture() === before);`;
  expect(await firstLog(body)).toBe('true\n');
});

test('top-level variables last for one match, even in a process that is kept', async () => {
  const counter = await contender(
    runner(0, 'console.log(++count, (globalThis as any).left ??= Math.random());').concat('let count = 0;'),
  );
  const [first, second] = [await play(counter, { seed: 1 }), await play(counter, { seed: 2 })];
  expect([first, second].map(({ logs }) => [logs[0][0], logs[2][0]])).toEqual([
    ['1', '2'],
    ['1', '2'],
  ]);
  expect(second.logs[0]).not.toBe(first.logs[0]);
});

test('Math.random follows the seed and the seat, from the top level on', async () => {
  const dice = await contender(doing('console.log(early, Math.random());', 'const early = Math.random();'));
  const roll = async (seed) => (await play(dice, { second: dice, seed, maxTurns: 2 })).logs;
  const logs = await roll(5);
  expect(await roll(5)).toEqual(logs);
  expect(new Set([...logs, ...(await roll(6))]).size).toBe(4);
});

describe('the log', () => {
  test('shows what students print', async () => {
    const body =
      'const loop = {}; loop.loop = loop; console.log("a", 1, [1, [2]], { d: Infinity }, new Set([3]), undefined, 2n, new Error("e")); console.error(loop);';
    expect(await firstLog(body, 'console.log("loading");')).toBe(
      'loading\na 1 [1,[2]] {"d":"Infinity"} [3] undefined 2 Error: e\n[an object too large or too circular to print]\n',
    );
  });

  test.each(['x', 'é', '😀'])('is cut at 4 KB of %s, with a mark, and starts afresh', async (letter) => {
    const { logs } = await play(
      runner(0, `for (let i = 0; i < (state.numTurn ? 1 : 9999); i++) console.log("${letter}");`),
      { maxTurns: 3 },
    );
    expect(Buffer.byteLength(logs[0])).toBeGreaterThan(4090);
    expect(Buffer.byteLength(logs[0])).toBeLessThanOrEqual(4096);
    expect(logs[0]).toMatch(/\n\[log cut at 4 KB\]\n$/);
    expect(logs[2]).toBe(`${letter}\n`);
  });

  test('outlives a strategy that is killed', async () => {
    expect(await play(doing('console.log("last words"); for (;;);'))).toMatchObject({
      reason: 'timeout',
      logs: ['last words\n'],
    });
  });
});

test.each([
  ['return;', 'it returned nothing (undefined)'],
  ['return 4;', 'it returned the number 4'],
  ['return ["i,0,4"];', 'it returned an array'],
  ['return new String("i,0,4");', 'it returned an object'],
  ['return "i,0,4 ";', '"i,0,4 ": a move has no spaces'],
])('%s is an illegal move', async (body, detail) => {
  expect(await play(doing(body))).toMatchObject({
    winner: 1,
    reason: 'illegal-move',
    detail: expect.stringContaining(detail),
  });
});

test("a crash shows the team's own TypeScript lines, and none of ours", async () => {
  const source =
    'interface Unused {\n  a: 1;\n}\nfunction step(state: any): void {\n  state.play("d,9,9");\n}\nexport function decidePlay(state: any) {\n  step(state);\n}';
  expect((await play(source)).detail.split('\n')).toEqual([
    'Error: Illegal move d,9,9: that cell is off the board: rows go from 0 to 10 and columns from 0 to 8',
    '    at step (IATeam01.ts:5:9)',
    '    at decidePlay (IATeam01.ts:8:3)',
  ]);
});

test('a crash in a CommonJS file shows its own line', async () => {
  const { detail } = await play('\nexports.decidePlay = () => {\n  throw new Error("mine");\n};');
  expect(detail).toMatch(/^Error: mine\n +at .*IATeam01\.ts:3:9\)?$/);
});

test('loading has a budget of its own', async () => {
  const loaded = await play(doing('console.log(state.timeLeftMs() > 450);', thinking(700)), { maxTurns: 1 });
  expect(loaded).toMatchObject({ reason: 'turn-limit', logs: ['true\n'] });
  expect(await play(runner(), { second: doing('', thinking(1050)) })).toMatchObject({
    winner: 0,
    reason: 'timeout',
    detail: expect.stringContaining('loading the file took more than its 1000 ms'),
  });
});

test('a strategy that is asked one decision at a time does not draw the same numbers at each', async () => {
  const dice = await contender(doing('console.log(Math.random());'));
  const { moves, ...played } = await play(runner(), { maxTurns: 9 });
  const logs = new Set();
  for (const turn of [0, 2, 4, 6]) {
    const record = { ...played, moves: moves.slice(0, turn) };
    logs.add(
      (await consult(sandbox, game, dice, record, 0, { recalls: false, settings: settingsOfRecord(record) }))
        .decision.log,
    );
  }
  expect(logs.size).toBe(4);
});
