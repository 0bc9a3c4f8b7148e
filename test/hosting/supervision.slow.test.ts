// An organizer's game whose rules misbehave on certain moves, in the server and in the worker.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { withClient } from '#store/client.ts';
import { ROOT, serveOnAnyDatabase } from '../support/joute.ts';
import { processOf } from '../support/outage.ts';
import { isAlive, isLinux } from '../support/processes.ts';
import { scratch } from '../support/scratch.ts';
import { doing } from '../support/strategies.ts';

/** The command counts its own looks at a process. These come sooner, so that 30 of them take 4.5 s. */
const IMPATIENT = `const real = setInterval;
  globalThis.setInterval = (run, ms, ...rest) => real(run, ms === 1000 ? 150 : ms, ...rest);`;

const TRAPS = `
  if (move === 'spin') for (;;);
  if (move === 'exit') process.exit(9);
  if (move === 'reject') Promise.reject(new Error('a stray rejection'));
  if (move === 'throw') setTimeout(() => { throw new Error('a stray exception'); });`;

/** The first worker that loads it never gets to the end. */
const spinsOnce = (mark) => `
  if (globalThis.process?.argv[1].endsWith('worker.js')) {
    const files = process.getBuiltinModule('fs');
    if (!files.existsSync(${JSON.stringify(mark)})) for (files.writeFileSync(${JSON.stringify(mark)}, ''); ; );
  }`;

describe.runIf(isLinux)('under joute serve', () => {
  let site;
  beforeAll(async () => {
    const folder = scratch({ 'impatient.cjs': IMPATIENT });
    const game = join(folder, 'pebbles');
    cpSync(`${ROOT}test/released/3428559/pebbles`, game, { recursive: true });
    const rules = readFileSync(`${game}/game.ts`, 'utf8').replace('toMove }, move) {', `$&${TRAPS}`);
    writeFileSync(`${game}/game.ts`, rules + spinsOnce(join(folder, 'has-spun')));
    const node = ['--require', join(folder, 'impatient.cjs')];
    site = await serveOnAnyDatabase({ words: ['--game', game, '--jobs', 2], node });
  });
  afterAll(() => site.stop());

  const sql = (text) => withClient(site.databaseUrl, (client) => client.query(text));
  const contest = (entries) => site.contest(entries, {}, 'pebbles');
  const playing = (move) => doing(`return '${move}';`);
  /** The server itself tries a person's move against the rules. */
  async function moveByHand(move) {
    const { slug, teams } = await contest({ A: null });
    const { token } = teams.A;
    const { key } = await site.post(
      `/contests/${slug}/human-matches`,
      { opponent: 'random', seat: 0 },
      token,
    );
    return site.call('POST', `/friendlies/${key}/moves`, { token, body: { move, turn: 0 } });
  }

  test('a worker that spins as it starts is replaced', async () => {
    await site.printed(/The worker could not start \(it no longer answered.* Starting another/, 'stderr');
    const { teams } = await contest({ A: doing('') });
    expect(await site.verdict(teams.A.submission)).toMatchObject({ status: 'accepted' });
  });

  test('a stray fault is logged, and ends neither the server nor the worker', async () => {
    const processes = ['server', 'worker'].map((name) => processOf(site, name));
    for (const move of ['reject', 'throw']) expect((await moveByHand(move)).status).toBeLessThan(500);
    await site.printed(/"name":"server".*a stray rejection/, 'stderr');
    await site.printed(/"name":"server".*a stray exception/, 'stderr');
    const { teams } = await contest({ A: playing('reject') });
    expect(await site.verdict(teams.A.submission)).toMatchObject({ status: 'rejected' });
    await site.printed(/"name":"worker".*a stray rejection/, 'stderr');
    expect(processes.filter(isAlive)).toEqual(processes);
  });

  test('a server that spins is replaced', async () => {
    await expect(moveByHand('spin')).rejects.toThrow();
    await site.printed(/The server stopped \(it no longer answered/, 'stderr');
    await expect.poll(async () => (await fetch(`${site.url}/healthz`)).status).toBe(200);
  });

  test('tasks that freeze or kill their worker are set aside, and the one beside them is judged', async () => {
    // Two shared deaths are written in, to spare the wait for their locks.
    await sql(`CREATE FUNCTION suspect() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.attempts = 2; RETURN NEW; END $$;
      CREATE TRIGGER suspect BEFORE INSERT ON "Task" FOR EACH ROW EXECUTE FUNCTION suspect()`);
    const slow = doing('while (state.timeLeftMs() > 480);');
    const { slug, teams } = await contest({ Slow: slow, Spin: playing('spin'), Exit: playing('exit') });
    for (const deaths of [/The worker stopped/, /(The worker stopped.*){2}/s]) {
      await site.printed(deaths, 'stderr');
      // The server offers a lost job again sooner than its lock would run out.
      await sql('DELETE FROM bullmq.job');
    }
    const { problems } = await site.until(`/contests/${slug}/overview`, {
      problems: [{ stuck: true }, { stuck: true }],
    });
    const setAside = { attempts: 3, cause: expect.stringContaining('even with nothing else to judge') };
    expect(problems).toMatchObject([
      { teams: ['Spin'], ...setAside },
      { teams: ['Exit'], ...setAside },
    ]);
    expect(await site.verdict(teams.Slow.submission)).toMatchObject({ status: 'accepted' });
    expect(await site.get(`/submissions/${teams.Spin.submission}`)).toMatchObject({ status: 'checking' });
    expect(site.stderr.match(/The worker stopped \(.*\)/g).toSorted()).toEqual([
      'The worker stopped (code 9)',
      'The worker stopped (it no longer answered, and was killed)',
    ]);
  });
});

test.skipIf(!isLinux)('a worker that is killed as it starts does not take the site with it', async () => {
  const site = await serveOnAnyDatabase();
  onTestFinished(() => site.stop());
  process.kill(
    await vi.waitUntil(() => processOf(site, 'worker'), { interval: 5, timeout: 60_000 }),
    'SIGKILL',
  );
  await site.printed(/SIGKILL.* Starting another/, 'stderr');
  const { teams } = await site.contest({ A: doing('') });
  expect(await site.verdict(teams.A.submission)).toMatchObject({ status: 'accepted' });
});
