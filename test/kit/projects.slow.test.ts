// What a strong team does with the kit: several files, tests, chosen positions, and a sure verdict.
import { spawnSync } from 'node:child_process';
import { appendFileSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { builtInGameIds } from '#games/load.ts';
import { cleanEnv, desk, launch, ROOT, typeErrors } from '../support/joute.ts';
import { scratch } from '../support/scratch.ts';
import { IDLER, runner } from '../support/strategies.ts';
import { PROJECT, zipOf } from '../support/zips.ts';

const runTests = (cwd, flags = ['--import', './joute/hooks.js']) =>
  spawnSync(process.execPath, [...flags, '--test', '--test-reporter=tap'], {
    cwd,
    env: cleanEnv,
    encoding: 'utf8',
  }).stdout;

describe('a project', () => {
  test('plays from its entry and from its zip, and a folder of them is a tournament', async () => {
    const { json } = desk({
      ...PROJECT,
      'zipped.zip': zipOf(PROJECT),
      'helper.ts': 'export const one = 1;',
      'b.ts': `import { one } from './helper';\n${runner(0, 'void one;')}`,
      'b.test.ts': 'throw 1;',
    });
    const [{ logs }] = (await json('play IATeam01 zipped.zip --matches 1 --max-turns 2')).matches;
    expect(logs).toEqual(['en avant 0\n', 'en avant 0\n']);
    expect((await json('challenge . 2 500 1')).standings.map(({ team }) => team).sort()).toEqual([
      'IATeam01',
      'b',
      'zipped',
    ]);
  });

  test('plays from its folder, where a starter gives way, and within the size that it is told', async () => {
    const { run } = desk({
      'team/IATeamXX.ts': readFileSync(`${ROOT}packages/games/walle/starter.ts`),
      'team/bot.ts': runner().padEnd(2 ** 20 + 1),
    });
    expect((await run('play team DumbIA')).stderr).toContain('at most 1 MB');
    expect((await run('check team --upload-mb 2')).stdout).toContain(
      'The file that plays is bot.ts. Not used: IATeamXX.ts.',
    );
  });

  test('reads nothing outside its folder, by a path or by a link', async () => {
    const outside = scratch({ 'secret.ts': 'export const move = "SECRET";' });
    const using = (path) => `import { move } from '${path}'; export const decidePlay = () => move;`;
    const { cwd, run } = desk({
      'secret.ts': 'export const move = "SECRET";',
      'bot/up.ts': using('../secret'),
      'bot/whole.ts': using(join(outside, 'secret.ts')),
      'bot/file.ts': using('./link'),
      'bot/folder.ts': using('./linked/secret'),
    });
    symlinkSync(join(outside, 'secret.ts'), join(cwd, 'bot/link.ts'));
    symlinkSync(outside, join(cwd, 'bot/linked'));
    for (const name of ['up', 'whole', 'file', 'folder'])
      expect((await run(`check bot/${name}.ts`)).stdout).toMatch(/^Rejected.*you cannot import/);
  });

  test("in a folder of rivals, none can import another's strategy", async () => {
    const { run } = desk({
      'a.ts': runner(),
      'b.ts': runner(1),
      'thief.ts': "import { decidePlay as theirs } from './a';\nexport const decidePlay = theirs;",
    });
    expect(await run('challenge . 2 500 1')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^thief is left out.*cannot import "\.\/a"/),
    });
  });

  test('--watch plays again when an imported file is saved', async () => {
    const cwd = scratch(PROJECT);
    const run = launch('play IATeam01 DumbIA --matches 1 --max-turns 1 --logs --watch'.split(' '), { cwd });
    onTestFinished(() => run.stop());
    await run.printed(/Waiting/, 'stderr');
    writeFileSync(join(cwd, 'data/book.json'), '{ "motto": "changed" }');
    expect((await run.printed(/\| changed/))[0]).toBeDefined();
  });
});

describe("a team's tests", () => {
  test.each([...builtInGameIds(), `${ROOT}examples/dilemma`])(
    'pass as init writes them, in %s',
    async (game) => {
      const { cwd, run } = desk();
      await run(['init', '--game', game]);
      expect(runTests(cwd)).toMatch(/# pass 2\n# fail 0/);
      expect(runTests(cwd, [])).toMatch(/# pass 2\n# fail 0/);
    },
  );

  test("load a project as the judge does, see the judge's own state, and fail at the team's line", async () => {
    const { cwd, run } = desk(PROJECT);
    await run('init --team 1');
    await run('play IATeam01 BasicIA --matches 1 --seed 1 --save .');
    appendFileSync(
      join(cwd, 'IATeam01.test.ts'),
      `import { stateAt } from 'joute/testing';
import { alphaBeta } from 'joute/search';
import lost from './IATeam01-BasicIA-1-1.json';
test('record', () => assert.equal(decidePlay(stateAt(lost, 5)), lost.moves[4]));
test('search', () => assert.ok(alphaBeta(stateAfter('i,0,4 i,10,4', { moveMs: 50 }), { evaluate: () => 0 }).move));
test('rules', () => assert.equal(stateAfter([], { rules: { walls: 3 }, seat: 1 }).board.wallsLeft(1), 3));
test('illegal', () => stateAfter('i,0,4 d,5,5'));
`,
    );
    const output = runTests(cwd);
    expect(output).toMatch(/# pass 5\n# fail 1/);
    expect(output).toMatch(/Move 2 is illegal.*IATeam01\.test\.ts:23:/s);
    expect(typeErrors(cwd)).not.toContain('test.ts');
  });
});

describe('a match can start', () => {
  test.each([
    ['walle', 'i,0,4 i,10,4 d,1,4', 2],
    ['snakes', 'up up up', 2],
    ['leduc', 'call raise', 2],
  ])('after given moves in %s, and from a turn of its record', async (game, after, seats) => {
    const { cwd, run, json } = desk();
    const players = Array(seats).fill('random');
    const { matches } = await json([
      'play',
      ...players,
      '--game',
      game,
      '--after',
      after,
      '--seed',
      3,
      '--max-turns',
      30,
    ]);
    const moves = after.split(' ');
    expect(matches.map((match) => match.moves.slice(0, match.opening))).toEqual([moves, moves]);

    writeFileSync(join(cwd, 'a.json'), JSON.stringify(matches[0]));
    expect((await run('replay a.json')).code).toBe(0);
    const [again] = (await json(['play', ...players, '--from', 'a.json', '--turn', 2])).matches;
    expect(again).toMatchObject({ game, settings: matches[0].settings, opening: game === 'snakes' ? 2 : 1 });
    expect(again.secret).toBe(matches[0].secret);
    expect((await run(['play', ...players, '--from', 'a.json', '--turn', 99])).stderr).toContain(
      'no turn 99',
    );
  });

  test('from each line of a file: moves, FEN or EPD, however it was saved', async () => {
    const book =
      '# A book\r\ne2e4 e7e5\r\n\r\n4k3/8/8/8/8/8/4P3/4K3 b - - 3 9\r\n4k3/8/8/8/8/8/3P4/4K3 w - - bm d4; hmvc 7; id "a b";\r\n';
    const { run, json } = desk({
      'book.epd': Buffer.from(`\uFEFF${book}`, 'utf16le'),
      'bad.txt': 'e2e4\n\ne2e4 e2e4\n',
    });
    const { matches } = await json('play random random --game chess --openings book.epd --max-turns 4');
    expect(matches).toHaveLength(6);
    expect(matches[1].moves.slice(0, matches[1].opening)).toEqual(['e2e4', 'e7e5']);
    expect([3, 5].map((index) => matches[index].settings.rules.fen)).toEqual([
      '4k3/8/8/8/8/8/4P3/4K3 b - - 3 9',
      '4k3/8/8/8/8/8/3P4/4K3 w - - 7 1',
    ]);
    expect(await run('play random random --game chess --openings bad.txt')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^bad.txt, line 3: Move 2 is illegal/),
    });
  });
});

describe('--until-sure', () => {
  const { run, json } = desk({ 'idler.ts': IDLER });

  test('ends a sweep within 100 matches, the same way with any number of jobs', async () => {
    const [one, two] = await Promise.all(
      [1, 2].map((jobs) => json(`play random BasicIA --until-sure --seed 1 --jobs ${jobs}`)),
    );
    expect(one.matches.length).toBeLessThanOrEqual(100);
    expect(one.verdict).toEqual({
      stronger: 'BasicIA',
      elo: expect.any(Number),
      low: expect.any(Number),
      high: expect.toSatisfy((high) => high < 0),
    });
    expect([two.matches.length, two.verdict]).toEqual([one.matches.length, one.verdict]);
  });

  test('counts a repeated pair once, and stops when nothing new is coming', async () => {
    const words = 'play first last --game tictactoe --until-sure --seed 1';
    const { run, json } = desk({
      'first.ts': 'export const decidePlay = (state) => state.legalMoves()[0];',
      'last.ts': 'export const decidePlay = () => "no move";',
    });
    const { stdout } = await run(`${words} --openings 1 --matches 10000`);
    expect(stdout).toMatch(/Distinct +2 of 42 matches\nVerdict +Not sure yet: too few distinct matches/);
    const few = await json(`${words} --openings 30 --matches 10000`);
    expect([few.isSure, few.distinct, few.matches.length]).toEqual([false, 60, 100]);
  });

  test('says when two are close, and when the matches ran out', async () => {
    expect((await run('play idler idler --until-sure --max-turns 8')).stdout).toContain('They are close');
    expect(await json('play random BasicIA --until-sure --matches 4')).toMatchObject({
      verdict: { stronger: null },
      isSure: false,
    });
    expect((await run('play random --game 2048 --until-sure')).code).toBe(2);
  });
});

describe('the kit in French', () => {
  const ENGLISH =
    /(?<![\p{L}-])(the|is|it|to|of|and|or|not|no|you|your|has|with|after|player|turns?|default)(?![\p{L}-])/iu;

  test("follows the system's language, and leaves JSON in English", async () => {
    const { run } = desk({ 'bad.ts': 'export const decidePlay = () => "d,5,5";' });
    const french = { LC_ALL: 'fr_FR.UTF-8' };
    for (const words of [
      'check bad.ts',
      'play bad.ts random --matches 1 --logs',
      'play random random random --game snakes --matches 1',
      'challenge .',
      'play none.ts random',
      'replay bad.ts',
      'check --help',
      'fetch',
    ]) {
      const { stdout, stderr } = await run(words, french);
      expect((stdout + stderr).replace(/JSON\s: .*/, ''), words).not.toMatch(ENGLISH);
    }
    expect((await run('check bad.ts --json', french)).stdout).toContain('Illegal move on turn 1');
    expect((await run('check bad.ts --language en', french)).stdout).toMatch(/^Rejected/);
  });

  test.each(builtInGameIds())("%s's board has no English", async (game) => {
    const players = game === '2048' ? 'random' : 'random random';
    const { stdout, code } = await desk().run(
      `play ${players} --game ${game} --matches 1 --max-turns 12 --seed 1 --board --language fr`,
    );
    expect(code).toBe(0);
    expect(stdout).not.toMatch(ENGLISH);
    expect(stdout).not.toMatch(/health|hand|empty|chips|cards|left:/i);
  });

  test.each([
    ['import numpy', /\(num_turn 0\).*ModuleNotFoundError.*\nJoute n’a que la bibliothèque standard/s],
    ['open("weights" + ".json")', /FileNotFoundError.*\nUne stratégie ne peut lire que/],
    ['while True: pass', /ne tient pas compte de time_left_ms\(\)/],
  ])('a Python team that writes `%s` is told what to do, with its own names', async (line, advice) => {
    const { run } = desk({ 'a.py': `def decide_play(state):\n    ${line}\n` });
    const { stdout, stderr } = await run('check a.py --language fr');
    expect(stdout + stderr).toMatch(advice);
  });

  test('a folder made in French has French pages, and stays in French', async () => {
    const { cwd, run } = desk();
    await run('init --language fr');
    expect(readFileSync(join(cwd, 'tutorial.md'), 'utf8')).toMatch(/^# Du hasard.*\(strategy\.md#anticiper/s);
    expect(readdirSync(cwd).filter((name) => name.includes('.fr.'))).toEqual([]);
    expect(typeErrors(cwd)).toBe('');
    expect((await run('check IATeamXX.ts')).stdout).toMatch(/^Accepté\. Aucune faute/);
  });
});
