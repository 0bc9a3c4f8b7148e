import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { makeMatchSettings } from '#core/match/settings.ts';
import { checkRules } from '#games/conformance.ts';
import { builtInGameIds, loadGame } from '#games/load.ts';
import { joute, launch, typeErrors } from '../support/joute.ts';
import { scratch } from '../support/scratch.ts';

/** For what the kit does alike in all games: a plain one, many seats, secrets, one seat, and an organizer's own. */
const SHAPES = ['walle', 'snakes', 'leduc', '2048', 'examples/maze'];

/** A strategy for each seat after the first. */
async function rivalsIn(game) {
  const { seats = 2 } = game.includes('/') ? {} : makeMatchSettings((await loadGame(game)).game);
  return Array(seats - 1).fill('random');
}

test.each([...builtInGameIds(), 'examples/maze', 'examples/dilemma'])(
  '%s passes the conformance suite, and init makes a folder for it',
  async (game) => {
    const { code, stdout } = await joute(['game', 'check', game]);
    expect([code, stdout.match(/^\w+/gm)], stdout).toEqual([0, ['ok', 'ok', 'ok', 'ok', 'ok']]);
    const folder = scratch();
    expect((await joute(['init', folder, '--game', game])).code).toBe(0);
    expect(typeErrors(folder)).toBe('');
    if (!SHAPES.includes(game)) return;
    const played = await joute(
      [
        'play',
        'IATeamXX.ts',
        ...(await rivalsIn(game)),
        ...'--matches 1 --max-turns 2 --seed 1 --json'.split(' '),
      ],
      {
        cwd: folder,
      },
    );
    expect(JSON.parse(played.stdout).matches).toMatchObject([
      { game: game.replace('examples/', ''), reason: 'turn-limit' },
    ]);
  },
);

describe('the suite catches a game that', async () => {
  const loaded = await loadGame('tictactoe');
  test.each([
    [
      'lists a move that it refuses',
      (rules) => ({ legalMoves: (position) => [...rules.legalMoves(position), '9'] }),
      /find 9|move 9 is refused/,
    ],
    [
      'accepts a move that it does not list',
      (rules) => ({ legalMoves: (position) => rules.legalMoves(position).slice(0, position.toMove + 1) }),
      'is not refused',
    ],
    [
      'refuses with no reason',
      (rules) => ({
        play: (position, move) =>
          rules.legalMoves(position).includes(move) ? rules.play(position, move) : '',
      }),
      'with a reason',
    ],
    [
      'changes its input',
      (rules) => ({ play: (position, move) => Object.assign(position, rules.play(position, move)) }),
      'changed the position',
    ],
    [
      'runs out of moves before the end',
      () => ({ outcome: () => null }),
      /legalMoves\(\) is empty|ran past/,
      20,
    ],
    [
      'keeps a Set in its position',
      (rules) => ({ start: { ...rules.start, seen: new Set() } }),
      'not plain JSON',
    ],
    [
      'uses chance',
      (rules) => ({ play: (position, move) => ({ ...rules.play(position, move), luck: Math.random() }) }),
      'two different results',
    ],
  ])('%s', async (_, spoil, message, maxTurns = 9) => {
    const rules = (settings) => ({ ...loaded.game.rules(settings), ...spoil(loaded.game.rules(settings)) });
    expect(() => checkRules({ ...loaded, game: { ...loaded.game, maxTurns, rules } })).toThrow(message);
  });

  test.each([
    ['reads no number', { read: () => undefined, advise: () => 'try more.' }, 'must read a number or null'],
    ['gives no advice', { read: () => 1, advise: () => '' }, 'gives no advice'],
  ])('has a measure that %s', (_, idle, message) => {
    expect(() => checkRules({ ...loaded, artist: { ...loaded.artist, measures: { idle } } })).toThrow(
      message,
    );
  });
});

describe('the suite catches a game with secrets that', async () => {
  const loaded = await loadGame('leduc');
  test.each([
    [
      'hides nothing',
      ({ secrets }) => ({ secrets: { ...secrets, view: (position) => position } }),
      'never hides anything',
    ],
    [
      'lists moves by a hidden card',
      (rules) => ({
        legalMoves: (position) =>
          rules.legalMoves(position).toSorted(() => (position.publicCard > 2 ? -1 : 1)),
      }),
      'depend on a secret',
    ],
    [
      'guesses away what the seat knows',
      ({ secrets }) => ({
        secrets: {
          ...secrets,
          sample: (view, ...rest) => secrets.sample({ ...view, cards: [null, null] }, ...rest),
        },
      }),
      'looks different to player',
    ],
    [
      'lets a seat play on after its fault',
      () => ({ forfeit: (position) => position }),
      'forfeit() has put out',
    ],
  ])('%s', (_, spoil, message) => {
    const rules = () => ({ ...loaded.game.rules({ hands: 3 }), ...spoil(loaded.game.rules({ hands: 3 })) });
    expect(() => checkRules({ ...loaded, game: { ...loaded.game, rules } })).toThrow(message);
  });
});

test('play seats as many as it is given, rotates them over one deal, and repeats with its seed', async () => {
  const play = async (words) => JSON.parse((await joute(`play ${words} --json`.split(' '))).stdout).matches;
  const words = 'Viper Worm random --game snakes --matches 4 --seed 3 --max-turns 20';
  const [first, again] = [await play(words), await play(words)];
  expect(first.map(({ players }) => players.map(([letter]) => letter).join(''))).toEqual([
    'VWr',
    'rVW',
    'WrV',
    'VWr',
  ]);
  expect(first.map(({ secret }) => secret === first[0].secret)).toEqual([true, true, true, false]);
  expect(again.map(({ moves }) => moves)).toEqual(first.map(({ moves }) => moves));
  expect(await play('TitForTat AlwaysDefect --game examples/dilemma --matches 1')).toMatchObject([
    { format: 2, scores: [199, 204], ranks: [2, 1] },
  ]);
  expect(await joute('play random random --game 2048'.split(' '))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('takes 1 strategy'),
  });
});

test.each([
  ['3 --game quoridor', '2062264'],
  ['2 --rule rows=5 --rule cols=4', '16'],
  ['1 --game chess --position R3k3/8/4K3/8/8/8/8/8_b_-_-_0_1', '0'],
])('joute perft %s', async (words, count) => {
  expect(await joute(['perft', ...words.split(' ').map((word) => word.replaceAll('_', ' '))])).toMatchObject({
    code: 0,
    stdout: `${count}\n`,
  });
});

test.each(SHAPES)('a person can play %s by hand', async (game) => {
  const [move] = JSON.parse(
    readFileSync(
      game.includes('/') ? `${game}/recorded.json` : `packages/games/${game}/recorded.json`,
      'utf8',
    ),
  ).moves;
  const run = launch([
    'play',
    'human',
    ...(await rivalsIn(game)),
    '--game',
    game,
    '--max-turns',
    ['snakes', '2048'].includes(game) ? 1 : 2,
    '--seed',
    1,
    '--json',
  ]);
  run.child.stdin.end(`oops\n?\n${move}\n`);
  const { stdout, stderr } = await run.ended;
  const [{ players, moves, reason }] = JSON.parse(stdout).matches;
  expect([players[0], moves[0], reason]).toEqual(['human', move, 'turn-limit']);
  expect(stderr).toContain('oops: ');
  expect(stderr.split('oops: ')[1]).toContain(move);
});

test('a forgotten --game is pointed out', async () => {
  expect((await joute(['check', 'packages/games/chess/starter.ts'])).stderr).toContain(
    'Did you forget --game chess?',
  );
});

test('BasicIA and MasterIA play Quoridor without a fault', async () => {
  const { stdout } = await joute(
    'play MasterIA BasicIA --game quoridor --matches 2 --move-ms 60 --json'.split(' '),
  );
  expect(JSON.parse(stdout).matches.map(({ game, detail }) => [game, detail])).toEqual([
    ['quoridor', ''],
    ['quoridor', ''],
  ]);
});

test('a new game is scaffolded outside Joute, works at once, and its mistakes are named', async () => {
  const cwd = scratch();
  const run = (words) => joute(words.split(' '), { cwd });
  expect((await run('game new next-year')).code).toBe(0);
  expect(typeErrors(join(cwd, 'next-year'))).toBe('');
  await run('play minimax random --game next-year --matches 1 --seed 1 --move-ms 50 --save .');
  writeFileSync(join(cwd, 'next-year/recorded.json'), readFileSync(join(cwd, 'minimax-random-1-1.json')));
  expect((await run('game check next-year')).stdout.match(/^ok/gm)).toHaveLength(5);
  expect(await run('replay minimax-random-1-1.json')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--game PATH'),
  });

  const path = join(cwd, 'next-year/game.ts');
  const source = readFileSync(path, 'utf8');
  for (const [before, after, message] of [
    ['winner: toMove', 'winner: 1 - toMove', 'FAIL  the recorded match'],
    [
      'MOVES.slice(0, sticks)',
      "MOVES.slice(0, typeof process === 'object' ? sticks : 1)",
      'FAIL  the sandbox and the referee agree',
    ],
    [
      'sticks - Number(move)',
      'sticks - Number(mvoe)',
      `mvoe is not defined (at ${path}:${source.split('sticks - Number')[0].split('\n').length}:`,
    ],
    ['maxTurns: 40,', '', "in game.ts's default export, maxTurns"],
    ['export default game;', 'export default game(;', 'game.ts:'],
  ]) {
    writeFileSync(path, source.replace(before, after));
    const { code, stdout, stderr } = await run('game check next-year');
    expect([code, stdout + stderr]).toEqual([1, expect.stringContaining(message)]);
  }
});

test("the guides' code is the games' own, and the maze's heuristic beats random in both roles", async () => {
  const squeeze = (text) => text.replace(/\s+/g, ' ').trim();
  const sources = squeeze(
    ['game', 'api', 'picture', 'house/Wary']
      .map((name) => `examples/maze/${name}.ts`)
      .concat(
        ['examples/dilemma', ...builtInGameIds().map((id) => `packages/games/${id}`)].map(
          (folder) => `${folder}/game.ts`,
        ),
      )
      .map((path) => readFileSync(path, 'utf8'))
      .join(''),
  );
  const blocks = ['new-game', 'game-shapes'].flatMap((page) => [
    ...readFileSync(`docs/organizers/${page}.md`, 'utf8').matchAll(/```ts\n(.*?)```/gs),
  ]);
  expect(blocks.length).toBeGreaterThan(2);
  for (const [, code] of blocks) expect(sources).toContain(squeeze(code));

  const { matches } = JSON.parse(
    (await joute('play Wary random --game examples/maze --matches 40 --seed 2 --json'.split(' '))).stdout,
  );
  for (const seat of [0, 1])
    expect(
      matches.filter(({ players, winner }) => winner === seat && players[seat] === 'Wary').length,
    ).toBeGreaterThan(12);
});
