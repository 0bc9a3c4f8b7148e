import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { withClient } from '#store/client.ts';
import { refusal } from '../support/client.ts';
import { sharedStage, stage } from '../support/outage.ts';
import { hasServers } from '../support/programs.ts';
import { beginUpload } from '../support/slow-upload.ts';
import { doing, thinking } from '../support/strategies.ts';

const FILE = doing('');

/** Closes uploads and starts Saturday a moment from now. Gives a promise of that moment having passed. */
async function closeSoon(site, slug, fields = ['deadline', 'saturday']) {
  const at = new Date(Date.now() + 2500);
  await site.patch(`/contests/${slug}`, { schedule: Object.fromEntries(fields.map((field) => [field, at])) });
  return { passed: setTimeout(at - Date.now() + 50) };
}

describe.runIf(hasServers)('at the deadline', () => {
  const entriesOf = async ({ sql }) =>
    (await sql('SELECT "submissionId" AS id FROM "Participant" ORDER BY "teamId"')).map(({ id }) => id);

  describe('with a worker', () => {
    const platform = sharedStage('postgres');

    test('uploads that arrived in time count, however long the database keeps them waiting', async () => {
      const { site, servers } = platform;
      const names = Array.from({ length: 12 }, (_, index) => [`Team ${index}`, null]);
      const { slug, teams } = await site.contest(Object.fromEntries(names), {
        matchesPerPairing: 1,
        maxTurns: 4,
      });
      const sent = [];
      for (let round = 0; round < 3; round++)
        for (const team of Object.values(teams))
          sent.push(await beginUpload(site, team, `${FILE} // ${round}`));
      const { passed } = await closeSoon(site, slug);

      const answers = await withClient(servers.env.DATABASE_URL, async (client) => {
        await client.query('BEGIN; SELECT 1 FROM "Contest" FOR UPDATE');
        // The bodies end in the wrong order, too.
        const all = sent.toReversed().map((upload) => upload.finish());
        await passed;
        all.push(site.send(teams['Team 0'], FILE));
        await client.query('COMMIT');
        return Promise.all(all);
      });
      expect(refusal(answers.pop())).toEqual([403, 'deadline-passed']);
      expect(answers.map(({ status }) => status)).toEqual(Array(36).fill(202));
      await site.until(`/contests/${slug}/tournaments`, { tournaments: [{ status: 'finished' }] });
      expect(await entriesOf(platform)).toEqual(
        answers
          .slice(0, 12)
          .map(({ body }) => body.id)
          .reverse(),
      );
    });

    test('a body that takes too long is timed by its end, and holds no start', async () => {
      const { site } = platform;
      const { slug, teams } = await site.contest({ A: FILE, B: FILE, Slow: null }, { matchesPerPairing: 1 });
      const slow = await beginUpload(site, teams.Slow, FILE);
      await closeSoon(site, slug);
      await site.until(`/contests/${slug}/tournaments`, {
        tournaments: [{ status: 'finished', matchesTotal: 1 }],
      });
      expect(refusal(await slow.finish())).toEqual([403, 'deadline-passed']);
    });

    test('a start by hand waits for an upload that arrived before it', async () => {
      const { site } = platform;
      const { teams, start } = await site.contest({ A: FILE, B: null }, { matchesPerPairing: 1 });
      const upload = await beginUpload(site, teams.B, FILE);
      const starting = start('saturday');
      await setTimeout(500);
      expect((await upload.finish()).status).toBe(202);
      expect(await site.finished(await starting)).toMatchObject({ entries: 2 });
    });
  });

  test('a scheduled start keeps its cut-off while Redis is away', async () => {
    const platform = await stage('redis');
    const { site, servers } = platform;
    const { slug, teams } = await site.contest({ A: FILE, B: null }, { matchesPerPairing: 1 });
    await site.verdict(teams.A.submission);
    await servers.redis.stop('SIGKILL');
    const inTime = await site.upload(teams.B, FILE);
    await closeSoon(site, slug, ['saturday']);
    await site.until(`/contests/${slug}/tournaments`, { tournaments: [{ status: 'preparing' }] });
    await site.upload(teams.B, `${FILE} // late`);

    servers.redis.start();
    await site.until(`/contests/${slug}/tournaments`, { tournaments: [{ status: 'finished' }] });
    expect(await entriesOf(platform)).toEqual([teams.A.submission, inTime]);
  });

  test("each team's newest upload is checked first, and the final does not wait for the others", async () => {
    const platform = await stage('postgres', 0);
    const { site } = platform;
    const slow = doing(thinking(450));
    const { teams, start } = await site.contest({ A: slow, B: slow }, { matchesPerPairing: 1 });
    // Until the old files are in the queue.
    await expect.poll(() => platform.sql('SELECT 1 FROM bullmq.job')).toHaveLength(2);
    const newest = [await site.upload(teams.A, FILE), await site.upload(teams.B, FILE)];
    const id = await start('saturday');
    await platform.addWorker();
    await site.until(`/tournaments/${id}`, { matchesTotal: 1 });
    expect(await entriesOf(platform)).toEqual(newest);
    for (const { submission } of Object.values(teams))
      expect((await site.get(`/submissions/${submission}`)).status).toBe('checking');
  });
});
