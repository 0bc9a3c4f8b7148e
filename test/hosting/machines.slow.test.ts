// Workers whose machine is not as it should be, and games that change under a contest.
import { execFileSync, spawn } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { inspect, see, visit } from '../support/browser.ts';
import { formOf } from '../support/client.ts';
import { joute, ROOT, serve, serveOnAnyDatabase } from '../support/joute.ts';
import { sharedStage } from '../support/outage.ts';
import { descendants, isLinux } from '../support/processes.ts';
import { chromium, hasServers } from '../support/programs.ts';
import { RELEASE } from '../support/released.ts';
import { scratch } from '../support/scratch.ts';
import { doing, runner, thinking } from '../support/strategies.ts';

async function started(options, start = serveOnAnyDatabase) {
  const site = await start(options);
  onTestFinished(() => site.stop());
  return site;
}

test('where isolated-vm cannot load, everyone is told why, and judging begins once it can', async () => {
  // isolated-vm's loader looks for its binary in the folder that this variable names.
  const folder = join(scratch(), 'isolated-vm');
  mkdirSync(join(folder, 'build/Release'), { recursive: true });
  writeFileSync(join(folder, 'build/Release/isolated_vm.node'), 'for another system');
  const env = { ISOLATED_VM_PREBUILD: folder };
  const cause = /isolated-vm cannot be loaded on this machine/;
  expect(await joute(['play', 'random', 'random'], { env })).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(cause),
  });
  expect(
    await joute(['play', 'random', 'random'], { env: { ISOLATED_VM_PREBUILD: scratch() } }),
  ).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('isolated-vm has no binary for'),
  });

  const site = await started({ env });
  await site.printed(/This machine cannot run strategies.*isolated-vm cannot be loaded/, 'stderr');
  const health = async () => (await fetch(`${site.url}/healthz`)).status;
  expect(await health()).toBe(503);
  const { teams } = await site.contest({ A: doing('') });
  if (chromium) await see(await visit(site, `/sign-in#${site.token}`), cause);

  rmSync(folder, { recursive: true });
  symlinkSync(`${ROOT}node_modules/isolated-vm`, folder);
  expect(await site.verdict(teams.A.submission)).toMatchObject({ status: 'accepted' });
  await expect.poll(health).toBe(200);
});

test("raising a game's version closes its open friendlies, and starts its ladder again", async () => {
  const game = join(scratch(), 'pebbles');
  cpSync(`${RELEASE}/pebbles`, game, { recursive: true });
  const before = await started({ words: ['--game', game] }, serve);
  const { slug, teams } = await before.contest(
    { A: doing(thinking(60)) },
    { practice: true, moveMs: 100 },
    'pebbles',
  );
  const { token } = teams.A;
  const byHand = await before.post(`/contests/${slug}/human-matches`, { opponent: 'random', seat: 0 }, token);
  await before.until(`/contests/${slug}/ladder`, { matchesTotal: 6 });
  await before.stop();

  writeFileSync(
    `${game}/game.ts`,
    readFileSync(`${game}/game.ts`, 'utf8').replace('version: 1', 'version: 2'),
  );
  const site = await started({ data: before.data, words: ['--game', game] }, serve);
  expect(await site.get(`/friendlies/${byHand.key}`, token)).toMatchObject({
    status: 'refused',
    message: expect.stringContaining('rules of the game have changed'),
  });
  await site.until(`/contests/${slug}/ladder`, { matchesDone: 6, matchesTotal: 6 });
  const { matches } = await site.get(`/submissions/${teams.A.submission}/practice`);
  for (const { key } of matches) expect((await site.get(`/friendlies/${key}`)).record.gameVersion).toBe(2);
});

describe.runIf(hasServers)('a worker whose clock is a day ahead', () => {
  const platform = sharedStage('postgres', 0);

  function addEarlyWorker() {
    const clock = `const Real = Date, now = () => Real.now() + 86_400_000;
      globalThis.Date = class extends Real { constructor(...values) { super(...(values.length ? values : [now()])); } static now = now; };`;
    const preload = join(scratch({ 'clock.cjs': clock }), 'clock.cjs');
    return platform.addWorker([], { NODE_OPTIONS: `--require ${preload}` });
  }

  test('writes no time of its own', async () => {
    const { site } = platform;
    await addEarlyWorker();
    const { slug, teams } = await site.contest({ A: null });
    const { key } = await site.post(
      `/contests/${slug}/tries?house=DumbIA`,
      formOf({ 'a.ts': doing('') }),
      teams.A.token,
    );
    const { changedAt } = await site.until(`/friendlies/${key}`, { status: 'finished' });
    expect(Math.abs(Date.parse(changedAt) - Date.now())).toBeLessThan(600_000);
  });

  test('does not keep the ladder from finishing when it is killed', async () => {
    const { site } = platform;
    const worker = await addEarlyWorker();
    const { slug } = await site.contest(
      { A: doing(thinking(150)) },
      { practice: true, moveMs: 200 },
      'tictactoe',
    );
    await expect
      .poll(() => platform.sql(`SELECT 1 FROM "Task" WHERE kind = 'practice' AND attempts > 0`))
      .toHaveLength(1);
    await worker.stop('SIGKILL');
    await platform.addWorker();
    await site.until(`/contests/${slug}/ladder`, { matchesDone: 6, matchesTotal: 6 });
  });
});

test.runIf(chromium)('the organizer is warned of a worker with more jobs than cores', async () => {
  const cores = availableParallelism();
  const site = await started({ words: ['--jobs', cores + 1] });
  const page = await visit(site, `/sign-in#${site.token}`, { locale: 'fr-FR' });
  await see(page, `Relancez son worker avec --jobs ${cores}.`);
  await inspect(page, 'crowded-worker');
});

test.runIf(chromium && isLinux)(
  'the organizer is warned of a worker whose decisions wait for a core',
  async () => {
    const site = await serveOnAnyDatabase({ words: ['--jobs', 1] });
    // A gentler stop would wait for the end of the long check.
    onTestFinished(() => site.stop('SIGKILL'));
    const page = await visit(site, `/sign-in#${site.token}`);
    // The worker shares one core with two programs that never rest. The children that it starts inherit that core.
    const core = /Cpus_allowed_list:\s+(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1];
    execFileSync('taskset', ['-acp', core, String(descendants(site.child.pid, 'worker.js')[0])]);
    for (let count = 0; count < 2; count++) {
      const rival = spawn('taskset', ['-c', core, 'sh', '-c', 'while :; do :; done'], { detached: true });
      onTestFinished(() => void rival.kill());
    }
    const { teams } = await site.contest({ A: null });
    await site.upload(teams.A, runner(0, thinking(300)));
    await see(page, /is busy with something else: its decisions take [\d.]+ times their CPU time/);
  },
);
