// Set JOUTE_POWER_CUTS to a number of rounds, to cut at many more moments.
import { closeSync, cpSync, existsSync, fsyncSync, globSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { withClient } from '#store/client.ts';
import { joinEmbedded, startEmbedded } from '#store/embedded/embedded.ts';
import { joute, launch, migratedData, serve } from '../support/joute.ts';
import { expectWhole, underWay } from '../support/outage.ts';
import { mountDisk } from '../support/power.ts';
import { canCutPower } from '../support/programs.ts';
import { SECOND_RELEASE } from '../support/released.ts';
import { runner } from '../support/strategies.ts';

const ROUNDS = Number(process.env.JOUTE_POWER_CUTS ?? 1);
const PATIENT = { timeout: 240_000 * ROUNDS };
const anyMoment = (ms) => setTimeout(Math.random() * ms);

/** `run` holds the database. It is stopped for the cut, and SIGCONT lets it go on as if there had been none. */
async function cutDuring(run, disk, beforeCut = () => {}) {
  run.child.kill('SIGSTOP');
  await vi.waitUntil(() => /\) T /.test(readFileSync(`/proc/${run.child.pid}/stat`, 'utf8')), 60_000);
  beforeCut();
  return disk.cut();
}

async function reading(data, read) {
  const { url, close } = await startEmbedded(data);
  await withClient(url, (client) => read(async (sql) => (await client.query(sql)).rows)).finally(close);
}

/** The kernel writes files in an order of its own. Here it has written about half of the tables, and not the log. */
function writeSomeTables(data) {
  for (const path of globSync(`${data}/postgres/{base/5,global,pg_xact}/*`)) {
    if (Math.random() < 0.5) continue;
    const file = openSync(path);
    fsyncSync(file);
    closeSync(file);
  }
}

async function open(data) {
  const site = await serve({ data, words: ['--jobs', 1], env: { JOUTE_ADMIN_TOKEN: 'token-of-the-test' } });
  onTestFinished(() => site.stop('SIGKILL'));
  return site;
}

describe.runIf(canCutPower)('after a power cut', () => {
  test('all that was acknowledged or shown is there, and the tournament ends whole', PATIENT, async () => {
    const disk = mountDisk();
    const data = join(disk.folder, 'data');
    // Nothing of a fresh copy is on the disk yet, as with the folder that an earlier Joute has just left.
    cpSync(migratedData(), data, { recursive: true });
    const site = await open(data);
    const { url } = await joinEmbedded(data);
    const { slug, teams, start } = await site.contest(
      { A: runner(0), B: runner(1) },
      { matchesPerPairing: 1000, maxTurns: 2 },
    );
    let id;
    const told = { uploads: [], teams: [], results: 0 };
    let count = 0;
    async function upload() {
      const team = { ...(await site.post(`/contests/${slug}/teams`, { name: `Late ${++count}` })), slug };
      told.teams.push(team.id);
      told.uploads.push(await site.upload(team, `// ${count}`));
    }
    async function watch() {
      told.results = (await site.get(`/tournaments/${id}`, null)).matchesDone;
    }
    const repeat = async (times, step) => {
      for (let done = 0; done < times; done++) await step();
    };
    // Each gives the work that is still in hand at the cut.
    const moments = {
      'just after results were shown': () => anyMoment(300).then(watch),
      async 'in the middle of uploads'() {
        await repeat(2, upload);
        const inHand = Promise.all([repeat(3, upload), repeat(3, watch)]);
        await anyMoment(100);
        return { inHand };
      },
      async 'in the middle of a checkpoint'() {
        await upload();
        const inHand = withClient(url, (client) => client.query('CHECKPOINT'));
        await anyMoment(100);
        return { inHand, beforeCut: () => writeSomeTables(data) };
      },
    };
    for (let round = 0; round < ROUNDS; round++) {
      // This starts another tournament only if the last one has ended.
      id = await start();
      await site.until(`/tournaments/${id}`, { matchesDone: expect.toSatisfy((done) => done > 0) });
      for (const [moment, reach] of Object.entries(moments)) {
        const { inHand, beforeCut } = (await reach()) ?? {};
        const afterCut = await cutDuring(site, disk, beforeCut);
        const promised = structuredClone(told);
        site.child.kill('SIGCONT');
        await inHand;
        await afterCut((folder) =>
          reading(join(folder, 'data'), async (sql) => {
            const [found] = await sql(`SELECT
              array(SELECT id FROM "Submission" WHERE encode(sha256(source), 'hex') = sha256) AS uploads,
              array(SELECT id FROM "Team") AS teams, "matchesDone", "matchesWritten",
              (SELECT count(record)::int FROM "Match" WHERE "seriesId" = s.id) AS results,
              (SELECT count(*)::int FROM "Task" WHERE "seriesId" = s.id) AS tasks
              FROM "Series" s JOIN "Tournament" t ON t."seriesId" = s.id WHERE t.id = ${id}`);
            expect(found.uploads, moment).toEqual(expect.arrayContaining(promised.uploads));
            expect(found.teams, moment).toEqual(expect.arrayContaining(promised.teams));
            expect(found.results, moment).toBeGreaterThanOrEqual(promised.results);
            expect([found.results, found.results + found.tasks], moment).toEqual([
              found.matchesDone,
              found.matchesWritten,
            ]);
          }),
        );
      }
    }

    await site.call('POST', `/tournaments/${id}/cancel`);
    const tournament = await underWay({ site });
    await site.patch(`/teams/${teams.A.id}`, { name: 'Renamed' });
    const afterCut = await cutDuring(site, disk);
    await site.stop('SIGKILL');
    await afterCut(async (folder) => {
      const again = await open(join(folder, 'data'));
      expect(await again.get(`/teams/${teams.A.id}/submissions`)).toMatchObject({
        entry: teams.A.submission,
      });
      expect((await again.get(`/contests/${slug}/teams`)).teams[0].name).toBe('Renamed');
      await expectWhole({ site: again }, tournament);
      expect(await again.get('/queue')).toMatchObject({ miscounts: [] });
      expect(await again.stop()).toMatchObject({ code: 0, stderr: 'Stopping…\n' });
    });
  });

  test.each(Array.from({ length: ROUNDS }, (_, round) => round))(
    'a database that was being made opens (%i)',
    async (round) => {
      const disk = mountDisk();
      const data = join(disk.folder, 'new/data');
      const run = launch(['serve', '--port', 0, '--data', data, '--jobs', 0]);
      onTestFinished(() => run.stop('SIGKILL'));
      const awaited = join(data, round % 3 === 1 ? 'postgres.new/PG_VERSION' : 'postgres');
      await vi.waitUntil(() => existsSync(awaited), { timeout: 120_000, interval: 5 });
      await anyMoment(round === 0 ? 0 : 3000);
      // Another program's sync takes the folder's new name to the disk, and none of what its files hold.
      const afterCut = await cutDuring(run, disk, () => {
        const folder = openSync(data);
        fsyncSync(folder);
        closeSync(folder);
      });
      await run.stop('SIGKILL');
      await afterCut((folder) =>
        reading(join(folder, 'new/data'), async (sql) =>
          expect(await sql('SELECT 1 AS n')).toEqual([{ n: 1 }]),
        ),
      );
    },
  );

  test('a restore that has ended is there, and so is a backup', async () => {
    const disk = mountDisk();
    const data = join(disk.folder, 'data');
    cpSync(migratedData(), data, { recursive: true });
    const restored = await joute(['restore', `${SECOND_RELEASE}/backup.joute`, '--data', data]);
    expect(restored).toMatchObject({ code: 0 });
    const file = join(disk.folder, 'backup');
    await disk.cut()(async (folder) => {
      const saved = await joute(['backup', file, '--data', join(folder, 'data')]);
      expect(saved.stdout).toContain(/Restored (.*) into/.exec(restored.stdout)[1]);
    });
    await disk.cut()((folder) =>
      expect(readFileSync(join(folder, 'backup')).equals(readFileSync(file))).toBe(true),
    );
  });
});
