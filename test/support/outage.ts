import pg from 'pg';
import { afterAll, afterEach, beforeAll, expect, onTestFinished } from 'vitest';
import { launch, migratedData, serve } from './joute.ts';
import { descendants } from './processes.ts';
import { freePort, scratch } from './scratch.ts';
import { startServers } from './servers.ts';
import { runner, thinkingOnce, thinkingOnceAgainstRunner } from './strategies.ts';

/** A platform of real processes, in `redis`, `postgres` or `embedded` mode. */
function makePlatform(mode, jobs) {
  let options;
  const platform = {
    async start() {
      platform.servers = mode === 'embedded' ? null : await startServers();
      options = {
        env: {
          ...platform.servers?.env,
          JOUTE_ADMIN_TOKEN: 'token-of-the-test',
          ...(mode === 'postgres' && { REDIS_URL: '' }),
        },
        data: platform.servers ? scratch() : migratedData(),
        port: await freePort(),
        words: ['--jobs', jobs],
      };
      await platform.serve();
    },
    async stop() {
      await platform.site?.stop('SIGKILL');
      await platform.servers?.stop();
    },
    async serve() {
      platform.site = await serve(options);
    },
    /** It lives until the end of the test. */
    async addWorker(words = [], env = {}) {
      const { DATABASE_URL, REDIS_URL } = options.env;
      const worker = launch(['worker', '--jobs', 1, ...words], {
        env: { DATABASE_URL, REDIS_URL, JOUTE_LOG_LEVEL: 'info', ...env },
      });
      onTestFinished(() => worker.stop('SIGKILL'));
      await worker.printed(/Judging/);
      return worker;
    },
    /** One statement. Several would keep each other's locks, and could deadlock with the live server. */
    async sql(text) {
      const client = new pg.Client(options.env.DATABASE_URL);
      await client.connect();
      // PostgreSQL refuses to prepare several statements.
      return (await client.query({ name: 'one', text }).finally(() => client.end())).rows;
    },
  };
  return platform;
}

/** A platform for one test. */
export async function stage(mode, jobs = 2) {
  const platform = makePlatform(mode, jobs);
  onTestFinished(platform.stop);
  await platform.start();
  return platform;
}

/** A platform for all the tests of a `describe`. A test's contests are deleted after it, with their work. */
export function sharedStage(mode, jobs = 2) {
  const platform = makePlatform(mode, jobs);
  beforeAll(platform.start);
  afterEach(async () => {
    for (const { slug } of (await platform.site.get('/contests')).contests)
      expect((await platform.site.call('DELETE', `/contests/${slug}?confirm=${slug}`)).status).toBe(200);
  });
  afterAll(platform.stop);
  return platform;
}

export const processOf = (run, name) => descendants(run.child.pid, `services/${name}.js`)[0];

/** Starts a tournament, and waits until it is under way and an upload check is in hand too. */
export async function underWay({ site }) {
  // The tournament must outlast the requests below, even on a busy machine.
  const think = thinkingOnceAgainstRunner(70);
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
  const check = await site.upload(teams.Late, runner(0, thinkingOnce(150)));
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
