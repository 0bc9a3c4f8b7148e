import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { KEPT_ENTRIES } from '#core/ranking/play-order.ts';
import { LEAST_IDLE_MB } from '#sandbox/idle-limit.ts';
import { memoryOf } from '#sandbox/supervision/proc.ts';
import { launch as launchCommand } from '../support/joute.ts';
import { descendants, isAlive, isLinux } from '../support/processes.ts';
import { doing, runner, thinkingOnce } from '../support/strategies.ts';
import { contender, table } from '../support/table.ts';
import { thinker } from '../support/thinker.ts';

describe.runIf(isLinux)('a child', () => {
  const { play, replays } = table({ machine: { totalMb: 1500, freeMb: () => 700 } });
  const ponderer = () => contender(runner(0, thinkingOnce(1200)));

  test.each([
    ['killed from outside', 'SIGKILL', 'ended with SIGKILL'],
    ['told to stop', 'SIGTERM', 'ended with SIGTERM'],
    ['ended by the wall', 'SIGSYS', 'a system call that the wall refuses'],
    ['starved of CPU', 'SIGSTOP', 'starved of CPU'],
    ['whose engine crashes once', 'SIGILL', 'crashed'],
  ])('%s has its match replayed, not scored', async (_, signal, cause) => {
    const known = descendants(process.pid);
    const playing = play(await ponderer(), { moveMs: 1300 });
    process.kill(await thinker(process.pid, known), signal);
    expect(await playing).toMatchObject({ winner: 0, reason: 'goal' });
    expect(replays.splice(0)).toEqual([expect.stringContaining(cause)]);
  });

  test('whose engine crashes twice has lost', async () => {
    const known = descendants(process.pid);
    const playing = play(await ponderer(), { moveMs: 1300 });
    for (const _ of [1, 2]) {
      known.push(await thinker(process.pid, known));
      process.kill(known.at(-1), 'SIGILL');
    }
    expect(await playing).toMatchObject({ winner: 1, reason: 'crash' });
  });

  test('is not blamed for a pause of the referee', async () => {
    const known = descendants(process.pid);
    const playing = play(await ponderer(), { moveMs: 1300 });
    await thinker(process.pid, known);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 4000);
    expect(await playing).toMatchObject({ winner: 0, reason: 'goal' });
  });

  test('holds one strategy, has no environment, and may read no other file', async () => {
    const known = descendants(process.pid);
    await play(runner(), { second: runner() });
    const children = descendants(process.pid, 'child.cjs').filter((pid) => !known.includes(pid));
    expect(children).toHaveLength(2);
    expect(readFileSync(`/proc/${children[0]}/environ`, 'utf8')).toBe('');
    const flags = readFileSync(`/proc/${children[0]}/cmdline`, 'utf8')
      .split('\0')
      .filter((word) => word.startsWith('--'));
    for (const attempt of ['fs.readFileSync("package.json")', 'child_process.execSync("true")']) {
      expect(spawnSync(process.execPath, [...flags, '-e', attempt], { encoding: 'utf8' }).stderr).toContain(
        'ERR_ACCESS_DENIED',
      );
    }
  });

  test.each(['kernel', 'watchdog'])('in a loop dies with its parent, under the %s', async (supervision) => {
    const script = `import { loadGame } from '#games/load.ts';
      import { compileStrategy } from '#sandbox/compile.ts';
      import { Sandbox } from '#sandbox/sandbox.ts';
      const strategy = await compileStrategy({ fileName: 'a.ts', bytes: Buffer.from(${JSON.stringify(doing('for (;;);'))}) });
      const rules = { rows: 11, cols: 9, walls: 10, wallLength: 1, placement: true };
      await new Sandbox({ jobs: 1, supervision: '${supervision}' }).play(await loadGame('walle'),
        [{ name: 'a', strategy }, { name: 'b', strategy }], { seed: 1, settings: { moveMs: 1e6, languageMoveMs: {}, maxTurns: 9, seats: 2, rules } });`;
    const parent = launchCommand([], { node: ['--input-type=module', '-e'], bin: script });
    await thinker(parent.child.pid);
    const family = descendants(parent.child.pid);
    await parent.stop('SIGKILL');
    await expect.poll(() => family.filter(isAlive)).toEqual([]);
  });

  test('is kept for later matches, within a bound on their memory', async () => {
    const known = descendants(process.pid);
    for (let count = 0; count < 60; count++) await play(runner(), { maxTurns: 1 });
    const kept = () => descendants(process.pid, 'child.cjs').filter((pid) => !known.includes(pid));
    await expect
      .poll(() => kept().reduce((sum, pid) => sum + memoryOf(pid).ownMb, 0))
      .toBeLessThanOrEqual(LEAST_IDLE_MB);
    expect(kept().length).toBeGreaterThanOrEqual(KEPT_ENTRIES);
  });
});

test.runIf(isLinux)('by default, as many matches are played at once as this process has cores', () => {
  const core = /Cpus_allowed_list:\s+(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1];
  const script = 'import { jobsOption } from "./apps/cli/options.ts"; console.log(jobsOption().defaultValue)';
  expect(
    spawnSync('taskset', ['-c', core, process.execPath, '-e', script], { encoding: 'utf8' }).stdout,
  ).toBe('1\n');
});
