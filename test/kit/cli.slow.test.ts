import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { builtPath } from '#core/own-file.ts';
import { joute, ROOT } from '../support/joute.ts';
import { scratch } from '../support/scratch.ts';
import { doing, runner } from '../support/strategies.ts';

const cwd = scratch({
  'fast.ts': runner(),
  'slow.ts': runner(1),
  'dice.ts': doing(
    'const moves = state.legalMoves(); return moves[Math.floor(Math.random() * moves.length)];',
  ),
  'broken.ts': 'export function decidePlay( {',
  'throws.ts': doing('', 'throw new Error("\\x1b[2Jgotcha");'),
});
const run = (words) => joute(words.split(' '), { cwd });
const json = async (words) => JSON.parse((await run(`${words} --json`)).stdout);

test('play alternates the seats, and prints the score', async () => {
  const { matches } = await json('play slow.ts ./fast.ts --matches 3');
  expect(matches.map(({ players, winner }) => [...players, winner])).toEqual([
    ['slow', 'fast', 1],
    ['fast', 'slow', 0],
    ['slow', 'fast', 1],
  ]);
  expect(await run('play slow.ts fast.ts')).toMatchObject({
    code: 0,
    stderr: '',
    stdout: expect.stringContaining('slow 0 - 10 fast'),
  });
});

test('the same seed gives the same matches, whatever --jobs is', async () => {
  const moves = async (words) =>
    (await json(`play dice.ts BasicIA --matches 6 --max-turns 12 ${words}`)).matches.map((match) =>
      String(match.moves),
    );
  const first = await moves('--seed 3 --jobs 1');
  expect(new Set(first).size).toBe(6);
  expect(await moves('--seed 3 --jobs 3')).toEqual(first);
  expect(await moves('--seed 4')).not.toEqual(first);
});

test('a fault while loading loses the match, and its text cannot steer the terminal', async () => {
  const { code, stdout } = await run('play throws.ts DumbIA --matches 1');
  expect(code).toBe(0);
  expect(stdout).toContain('\\u001b[2Jgotcha');
  expect(stdout).not.toContain('\x1b');
});

test('check gives the verdict, and exits by it', async () => {
  expect(await json('check fast.ts')).toEqual({
    accepted: true,
    message: expect.stringContaining('No fault'),
    // It runs straight ahead, whatever is in its way.
    warnings: [expect.stringContaining('against MasonIA'), expect.stringContaining('from an opening')],
  });
  expect(await json('check missing.ts')).toEqual({
    accepted: false,
    message: 'Cannot read missing.ts: there is no such file.',
    warnings: [],
  });
  expect(await run('check throws.ts')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('throws.ts:1:7'),
  });
});

test.each([
  ['play broken.ts DumbIA', 1, 'broken.ts:1:30'],
  ['play fast.ts Nobody', 1, 'no file or house strategy "Nobody"'],
  ['play', 2, 'missing required argument'],
  ['play fast.ts', 2, 'Wall-e takes 2 strategies, one for each seat, and was given 1'],
  ['play fast.ts DumbIA --matches ten', 2, 'whole number'],
  ['play fast.ts DumbIA --game go', 2, 'no game "go"'],
  ['worker', 2, 'DATABASE_URL'],
  ['dance', 2, 'unknown command'],
])('joute %s exits with %i', async (words, code, message) => {
  expect(await run(words)).toMatchObject({ code, stdout: '', stderr: expect.stringContaining(message) });
});

test.skipIf(process.platform === 'win32')('it plays where node_modules is a link', async () => {
  const copy = scratch();
  cpSync(builtPath(''), join(copy, 'dist'), { recursive: true });
  cpSync(join(ROOT, 'package.json'), join(copy, 'package.json'));
  for (const name of ['node_modules', 'packages']) symlinkSync(join(ROOT, name), join(copy, name));
  const { code, stdout } = await joute(['play', 'DumbIA', 'BasicIA', '--matches', 1], {
    bin: join(copy, 'dist/cli/main.js'),
  });
  expect([code, stdout]).toEqual([0, expect.stringContaining('BasicIA wins as player 1 (goal)')]);
});

test.each(['check mine.ts', 'play mine.ts random'])(
  "%s points out Notepad's hidden suffix",
  async (words) => {
    const { code, stdout, stderr } = await joute(words.split(' '), {
      cwd: scratch({ 'mine.ts.txt': runner() }),
    });
    expect([code, stdout + stderr]).toEqual([1, expect.stringContaining('there is mine.ts.txt. Rename it')]);
  },
);
