import { cpSync, symlinkSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import pg from 'pg';
import { expect, test } from 'vitest';
import { ROOT, serve } from '../test/support/joute.ts';
import { scratch } from '../test/support/scratch.ts';
import { thinking } from '../test/support/strategies.ts';
import { contestOf, eventsOf, MODES, median, pacer, platform, quantile, report, timed } from './support.ts';

const SOURCES = [
  'apps',
  'packages',
  'prisma',
  'scripts',
  'docs',
  'package.json',
  'package-lock.json',
  'tsconfig.json',
];

test('from the command to a served page', async () => {
  // A checkout that is installed and not yet built. Installing is the registry's time.
  const [copy, data] = [scratch(), scratch()];
  for (const path of SOURCES) cpSync(ROOT + path, `${copy}/${path}`, { recursive: true });
  symlinkSync(`${ROOT}node_modules`, `${copy}/node_modules`);
  const times = [];
  for (let start = 0; start < 4; start++) {
    let site;
    times.push(
      await timed(async () => {
        site = await serve({ data, bin: `${copy}/scripts/joute.mjs` });
        expect((await fetch(site.url)).status).toBe(200);
      }),
    );
    await site.stop();
  }
  report('First start: building, and making the database', `${(times[0] / 1000).toFixed(1)} s`);
  report('A later start', `${(median(times.slice(1)) / 1000).toFixed(1)} s`);
});

test.each(MODES)('from upload to verdict, on %s', async (mode) => {
  const site = await platform(mode, 2);
  await site.until('/queue', { workers: [{ isPresent: true }] });
  const { teams } = await site.contest({ Team: null });
  const starter = await site.get('/games/walle/starter');
  const times = [];
  for (let upload = 0; upload < 8; upload++) {
    times.push(
      await timed(async () => {
        const id = await site.upload(teams.Team, `${starter}// ${upload}`);
        while ((await site.get(`/submissions/${id}`)).status !== 'accepted') await setTimeout(25);
      }),
    );
  }
  report(
    `The starter file's verdict, ${mode}`,
    `${median(times).toFixed(0)} ms`,
    `the first took ${times[0].toFixed(0)} ms`,
  );
});

test('300 leaderboards during a tournament', async () => {
  const site = await platform(MODES[1], 2);
  const { slug, start } = await contestOf(site, Array(20).fill(pacer(thinking(10))), {
    matchesPerPairing: 1,
    maxTurns: 20,
  });
  const database = new pg.Client(site.servers.env.DATABASE_URL);
  await database.connect();
  await database.query(`
    CREATE FUNCTION announce() RETURNS trigger AS $$ BEGIN PERFORM pg_notify('result', NEW."matchesDone"::text); RETURN NULL; END $$ LANGUAGE plpgsql;
    CREATE TRIGGER announce AFTER UPDATE OF "matchesDone" ON "Series" FOR EACH ROW EXECUTE FUNCTION announce();
    LISTEN result`);
  const savedAt = [];
  database.on('notification', ({ payload }) => {
    savedAt[payload] = performance.now();
  });

  const delays = [];
  async function watch() {
    let shown = 0;
    for await (const { name, data } of eventsOf(`${site.url}/api/v1/contests/${slug}/events`)) {
      const done = name === 'tournament' ? Number(/"matchesDone":(\d+)/.exec(data)?.[1] ?? 0) : 0;
      while (shown < done) delays.push([++shown, performance.now()]);
      if (shown === 190) return;
    }
  }
  const viewers = Array.from({ length: 300 }, watch);
  await setTimeout(2000);
  await start();
  await Promise.all(viewers);
  await database.end();
  const times = delays.map(([result, at]) => at - savedAt[result]);
  expect(times).toHaveLength(300 * 190);
  report(
    'From a saved result to 300 leaderboards',
    `${median(times).toFixed(0)} ms`,
    `99% within ${quantile(times, 0.99).toFixed(0)} ms, all within ${quantile(times, 1).toFixed(0)} ms`,
  );
});
