import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  generatedPositionFor,
  LEAST_UPPER_BOUND,
  originalPositionFor,
  TraceMap,
} from '@jridgewell/trace-mapping';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { desk, joute, launch, typeErrors } from '../support/joute.ts';
import { scratch } from '../support/scratch.ts';
import { doing, IDLER, runner } from '../support/strategies.ts';

test('init writes a folder that type-checks and plays, and never overwrites', async () => {
  const { cwd, run } = desk();
  expect((await run('init --team 7')).code).toBe(0);
  expect(readdirSync(cwd)).toEqual(
    expect.arrayContaining(['IATeam07.ts', 'DumbIA.ts', 'players.txt', 'rules.md', 'tsconfig.json']),
  );
  expect(typeErrors(cwd)).toBe('');
  expect(await run('challenge players.txt 2 100 1')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/\nWinner: player\d\n$/),
  });

  writeFileSync(
    join(cwd, 'IATeam07.ts'),
    'import type { State } from "joute/walle";\nexport const decidePlay = (state: State) => state.board.wallLeft(0);',
  );
  expect((await run('init --team 7')).stdout).toContain('kept  IATeam07.ts');
  expect(typeErrors(cwd)).toContain("Did you mean 'wallsLeft'?");
});

test("the tutorial's code type-checks, and each step beats the one before", async () => {
  const blocks = [...readFileSync('docs/teams/tutorial.md', 'utf8').matchAll(/```ts\n(.*?)```/gs)];
  const { cwd, run, json } = desk(
    Object.fromEntries(blocks.map(([, code], index) => [`step${index + 1}.ts`, code])),
  );
  await run('init');
  expect(typeErrors(cwd)).toBe('');
  // At a fixed depth the matches depend on the seed alone, and not on this machine's speed.
  writeFileSync(
    join(cwd, 'fixed.ts'),
    blocks[2][1].replace('{ evaluate, moves }', '{ evaluate, moves, maxDepth: 3 }'),
  );
  expect(await json('check step3.ts --move-ms 60')).toMatchObject({ accepted: true });
  for (const words of ['step2.ts step1.ts --matches 6', 'fixed.ts step2.ts --openings 3']) {
    const { matches } = await json(`play ${words} --seed 1`);
    expect(
      matches.filter(({ winner, reason }, index) => winner === index % 2 && reason === 'goal').length,
    ).toBeGreaterThan(3);
  }
  expect(await json('check step3.ts --no-search')).toEqual({
    accepted: false,
    message: expect.stringContaining('does not allow "joute/search"'),
    warnings: [],
  });
});

test("the starter's hint makes it stronger", async () => {
  const { cwd, run, json } = desk();
  await run('init --team 7');
  const own = '-state.board.shortestPath(me).length';
  const starter = readFileSync(join(cwd, 'IATeam07.ts'), 'utf8');
  writeFileSync(
    join(cwd, 'hinted.ts'),
    starter.replace(own, `2 * state.board.shortestPath(1 - me).length ${own}`),
  );
  const { matches } = await json('play hinted.ts IATeam07.ts --matches 2');
  expect(matches.map(({ winner }) => winner)).toEqual([0, 1]);
});

test.each([
  ['tictactoe', 2, ''],
  ['leduc', 3, ' --rule hands=1'],
])("the manual's examples type-check and are accepted, in %s too", async (game, count, flags) => {
  const { cwd, run, json } = desk();
  await run(`init --game ${game}`);
  const blocks = [...readFileSync(join(cwd, 'strategy.md'), 'utf8').matchAll(/```ts\n(.*?)```/gs)];
  expect(blocks).toHaveLength(count);
  for (const [index, [, code]] of blocks.entries()) {
    writeFileSync(join(cwd, `example${index}.ts`), code);
    expect(await json(`check example${index}.ts --move-ms 150${flags}`)).toMatchObject({ accepted: true });
  }
  expect(typeErrors(cwd)).toBe('');
});

describe('play', () => {
  const { cwd, run, json } = desk({
    'fast.ts': runner(0, 'console.log("hop", state.numTurn);'),
    'slow.ts': runner(1),
    'junk.ts': doing('return state.numTurn % 2 ? 7 : "nonsense";'),
  });

  test('does not take a repeated match for evidence', async () => {
    const { stdout } = await run('play fast slow --matches 20');
    for (const text of [
      'fast 20 - 0 slow',
      '20 goal',
      'median 21.5 turns, longest 22',
      '2 of 20 matches',
      'Too close to call',
      '--openings',
    ]) {
      expect(stdout).toContain(text);
    }
    expect(stdout).toMatch(/fast: median [\d.]+ ms, slowest [\d.]+ ms/);
  });

  test('plays each opening from both seats, and then says who is stronger', async () => {
    const { matches } = await json('play BasicIA DumbIA --openings 3 --seed 5');
    const openings = matches.map(({ moves, opening }) => String(moves.slice(0, opening)));
    expect(openings).toEqual([0, 0, 2, 2, 4, 4].map((index) => openings[index]));
    expect(new Set(openings).size).toBe(3);
    expect(matches.map(({ moves, cpuMs }) => moves.length - cpuMs.length)).toEqual([4, 4, 4, 4, 4, 4]);
    expect((await run('play DumbIA BasicIA --openings 6 --seed 5')).stdout).toMatch(
      /DumbIA is weaker than BasicIA.*95% confidence/s,
    );
  });

  test('says to mend a fault, not to play more matches', async () => {
    expect((await run('play junk slow')).stdout).toMatch(
      /junk lost 10 matches by a fault.*None, until the faults are mended/s,
    );
  });

  test('can skip illegal turns, and such a match replays', async () => {
    const { matches } = await json('play junk slow --matches 1 --on-illegal pass');
    expect(matches[0]).toMatchObject({ winner: 1, reason: 'goal', passes: { length: 13 } });
    expect(matches[0].moves.slice(0, 3)).toEqual(['pass', 'i,10,8', 'pass']);
    writeFileSync(join(cwd, 'passes.json'), JSON.stringify({ matches }));
    expect(await run('replay passes.json')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('loses its turn for nonsense'),
    });
  });

  test('draws the board with the log', async () => {
    const { stdout } = await run('play fast slow --matches 1 --max-turns 3 --board');
    expect(stdout).toContain('\n 1   0   .   .');
    expect(stdout).toMatch(/Turn 3: fast \(player 0\) plays d,1,0 \(.* ms\)\n {2}\| hop 1\n/);
  });

  test('plays again at each save, through a broken one', async () => {
    const save = (source) => {
      writeFileSync(join(cwd, 'draft'), source);
      renameSync(join(cwd, 'draft'), join(cwd, 'mine.ts'));
    };
    save(IDLER);
    const watcher = launch(['play', 'mine.ts', 'slow.ts', '--matches', 2, '--watch'], { cwd });
    onTestFinished(() => watcher.stop());
    await watcher.printed(/mine 0 - 2 slow/);
    save('oops(');
    await watcher.printed(/mine.ts:1:6/, 'stderr');
    save(runner());
    expect(await watcher.printed(/mine 2 - 0 slow/)).toBeTruthy();
  });
});

describe('replay', () => {
  const { cwd, run, json } = desk({
    'fast.ts': runner(),
    'cheat.ts': runner(0, 'if (state.numTurn === 2) return "d,9,0";'),
  });

  test('verifies what play saved, and what PowerShell saved', async () => {
    await run('play fast DumbIA --matches 1 --seed 4 --save out');
    expect(await run('replay out/fast-DumbIA-4-1.json')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/Turn 21.*Verified/s),
    });
    writeFileSync(
      join(cwd, 'all.json'),
      `\uFEFF${(await run('play cheat fast --matches 2 --json')).stdout}`,
      'utf16le',
    );
    expect(await run('replay all.json --match 2')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('fast wins as player 0 (illegal-move)'),
    });
  });

  test('refuses a record that was tampered with', async () => {
    const [won] = (await json('play fast DumbIA --matches 1')).matches;
    const [cheated] = (await json('play cheat fast --matches 1')).matches;
    for (const [record, message] of [
      [{ ...won, winner: 1 }, 'The moves end in a win for seat 0'],
      [{ ...won, moves: won.moves.with(4, 'd,5,0') }, 'Move 5 is illegal'],
      [{ ...won, moves: won.moves.with(4, 'pass') }, 'Move 5 is illegal'],
      [{ ...won, moves: won.moves.slice(0, 9) }, 'stop before the match is over'],
      [{ ...won, cpuMs: won.cpuMs.with(2, 900) }, 'Decision 3 was over the budget'],
      [{ ...won, gameVersion: 9 }, 'version 9 of Wall-e'],
      [{ ...won, format: 2 }, 'Its format or its players do not fit Wall-e'],
      [{ ...won, format: 3 }, 'reads formats 1 and 2'],
      [{ ...cheated, winner: 0 }, 'was not to move'],
      [{ ...cheated, refusedMove: 'd,2,0' }, 'is legal'],
      [null, 'not a match record'],
    ]) {
      writeFileSync(join(cwd, 'forged.json'), JSON.stringify(record));
      expect(await run('replay forged.json')).toMatchObject({
        code: 1,
        stdout: '',
        stderr: expect.stringContaining(message),
      });
    }
  });
});

describe('challenge', () => {
  const { run, json } = desk({
    'IATeam01.ts': runner(),
    'IATeam06 (1).TS': Buffer.from(`\uFEFF${runner(1)}`, 'utf16le'),
    'Broken.ts': 'export function decidePlay( {',
    '._IATeam01.ts': '\0',
    'players.txt': Buffer.from(
      '\uFEFFwallepartymanager\r\n\r\n Zoé ; iateam01.ts \r\nB,IATeam06 (1)\r\nZoé,IATeam01\r\nC,RANDOM\r\n',
      'utf16le',
    ),
    'twins.txt': 'WallePartyManager\na,IATeam01\nb,IATeam01\n',
  });

  test('reads players.txt as people save it', async () => {
    const { standings, matches } = await json('challenge players.txt 2 100 2 --max-turns 1');
    expect(standings.map(({ team, draws }) => [team, draws])).toEqual([
      ['B', 4],
      ['C', 4],
      ['Zoé', 4],
    ]);
    expect(matches.map(({ settings }) => settings.moveMs)).toEqual(new Array(6).fill(100));
    expect((await run('challenge twins.txt 2 100 2')).stdout).toMatch(/\nDraw: a, b\n$/);
    expect(await run('challenge twins.txt 3 100 2')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('always has 2 players'),
    });
  });

  test('tells the sample strategies apart', async () => {
    const { stdout } = await joute('challenge submissions/examples --matches 4 --seed 1 --json'.split(' '));
    const { standings } = JSON.parse(stdout);
    expect(standings.map(({ rank }) => rank)).toEqual([1, 2, 3, 4, 5, 6]);
    expect([standings[0].team, standings[5].team]).toEqual(['IATeam06', 'IATeam01']);
  });

  test('runs a folder, leaving a broken file out', async () => {
    const { code, stdout, stderr } = await run('challenge . --json');
    expect(JSON.parse(stdout).standings).toEqual([
      { rank: 1, team: 'IATeam01', wins: 10, draws: 0, losses: 0 },
      { rank: 2, team: 'IATeam06 (1)', wins: 0, draws: 0, losses: 10 },
    ]);
    expect([code, stderr.match(/.* is left out/g)]).toEqual([1, ['Broken is left out']]);
  });
});

test.each([
  ['script', ''],
  ['module', 'export '],
])(
  'a debugger stops at a line of a TypeScript %s, and the command says that it is not sandboxed',
  async (_, exported) => {
    const source = `type Unused = 1;\nenum Row { Home }\n${exported}function decidePlay(state: any): string {\n  const mine: string = state.legalMoves()[3];\n  return mine;\n}`;
    const debugging = launch(['debug', 'mine.ts', '--port', 0, '--max-turns', 2], {
      cwd: scratch({ 'mine.ts': source }),
    });
    onTestFinished(() => debugging.stop('SIGKILL'));
    const [address] = await debugging.printed(/ws:\/\/127\.0\.0\.1\S+/, 'stderr');
    expect(debugging.stderr).toContain('NOT sandboxed');

    const socket = new WebSocket(address);
    const heard = [];
    socket.onmessage = ({ data }) => heard.push(JSON.parse(data));
    await vi.waitUntil(() => socket.readyState === WebSocket.OPEN, { timeout: 60_000 });
    const hear = (isWanted) => vi.waitUntil(() => heard.find(isWanted), { timeout: 60_000 });
    let requests = 0;
    const ask = async (method, params) => {
      const id = ++requests;
      socket.send(JSON.stringify({ id, method, params }));
      return (await hear((message) => message.id === id)).result;
    };

    await ask('Debugger.enable');
    await ask('Runtime.runIfWaitingForDebugger');
    const paused = await hear(({ method }) => method === 'Debugger.paused');
    const { scriptId, lineNumber, columnNumber } = paused.params.callFrames[0].location;
    const { sourceMapURL } = (await hear(({ params }) => params?.scriptId === scriptId)).params;
    const map = new TraceMap(await (await fetch(sourceMapURL)).json());
    expect(map.sourcesContent).toEqual([source]);
    expect(originalPositionFor(map, { line: lineNumber + 1, column: columnNumber }).line).toBe(1);
    const { line, column } = generatedPositionFor(map, {
      source: map.sources[0],
      line: 5,
      column: 0,
      bias: LEAST_UPPER_BOUND,
    });
    await ask('Debugger.setBreakpoint', {
      location: { scriptId, lineNumber: line - 1, columnNumber: column },
    });
    await ask('Debugger.resume');
    const { callFrameId } = (await hear(({ params }) => params?.hitBreakpoints?.length > 0)).params
      .callFrames[0];
    expect(
      (await ask('Debugger.evaluateOnCallFrame', { callFrameId, expression: 'mine' })).result.value,
    ).toBe('i,0,3');
    socket.close();
    expect(await debugging.ended).toMatchObject({ code: 0, stdout: 'draw (turn-limit) after 2 turns\n' });
  },
);
