import pg from 'pg';
import { expect, onTestFinished } from 'vitest';
import { launch, migratedData, serve } from './joute.ts';
import { descendants } from './processes.ts';
import { freePort, scratch } from './scratch.ts';
import { startServers } from './servers.ts';
import { runner, thinking } from './strategies.ts';

/** A platform of real processes for one test, in `redis`, `postgres` or `embedded` mode. */
export async function stage(mode, jobs = 2) {
  const servers = mode === 'embedded' ? null : await startServers();
  const env = {
    ...servers?.env,
    JOUTE_ADMIN_TOKEN: 'token-of-the-test',
    ...(mode === 'postgres' && { REDIS_URL: '' }),
  };
  const options = {
    env,
    data: servers ? scratch() : migratedData(),
    port: await freePort(),
    words: ['--jobs', jobs],
  };
  const runs = [];
  onTestFinished(async () => {
    await Promise.all(runs.map((run) => run.stop('SIGKILL')));
    await servers?.stop();
  });

  const platform = {
    servers,
    async serve() {
      platform.site = await serve(options);
      runs.push(platform.site);
    },
    async addWorker(words = []) {
      const worker = launch(['worker', '--jobs', 1, ...words], {
        env: { DATABASE_URL: env.DATABASE_URL, REDIS_URL: env.REDIS_URL, JOUTE_LOG_LEVEL: 'info' },
      });
      runs.push(worker);
      await worker.printed(/Judging/);
      return worker;
    },
    /** One statement. Several would keep each other's locks, and could deadlock with the live server. */
    async sql(text) {
      const client = new pg.Client(env.DATABASE_URL);
      await client.connect();
      // PostgreSQL refuses to prepare several statements.
      return (await client.query({ name: 'one', text }).finally(() => client.end())).rows;
    },
  };
  await platform.serve();
  return platform;
}

export const processOf = (run, name) => descendants(run.child.pid, `services/${name}.js`)[0];

/** Starts a tournament, and waits until it is under way and an upload check is in hand too. */
export async function underWay({ site }) {
  const think = thinking(12);
  const { teams, start } = await site.contest({
    A: runner(0, think),
    B: runner(1, think),
    C: runner(2, think),
    Late: null,
  });
  const id = await start();
  await site.until(`/tournaments/${id}`, { matchesDone: expect.toSatisfy((done) => done >= 4) });
  const shown = await Promise.all(
    (await site.matches(id)).map(async (match) => [match.id, await site.get(`/matches/${match.id}`)]),
  );
  const check = await site.upload(teams.Late, runner(0, thinking(100)));
  expect((await site.get(`/tournaments/${id}`)).status).toBe('running');
  return { id, shown, check };
}

/** Every match is counted once, nobody is blamed, and nothing that was shown has changed. */
export async function expectWhole({ site }, { id, shown, check }) {
  const { standings, matchesDone } = await site.finished(id);
  expect(matchesDone).toBe(30);
  expect(standings.map(({ team, wins, draws, losses }) => [team, wins, draws, losses])).toEqual([
    ['A', 20, 0, 0],
    ['B', 10, 0, 10],
    ['C', 0, 0, 20],
  ]);
  const matches = await site.matches(id);
  expect(matches.map(({ reason }) => reason)).toEqual(new Array(30).fill('goal'));
  for (const [matchId, record] of shown) expect(await site.get(`/matches/${matchId}`)).toEqual(record);
  expect(await site.verdict(check)).toMatchObject({ status: 'accepted' });
}
