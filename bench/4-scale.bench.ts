import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '#store/database.ts';
import { joinEmbedded } from '#store/embedded/embedded.ts';
import { saveMatch } from '#store/results.ts';
import { claimTask } from '#store/tasks.ts';
import { table } from '../test/support/table.ts';
import { MODES, median, pacer, platform, report, timed } from './support.ts';

const LEFT = 300;
const { play } = table();

async function measure(site, db, teams, record) {
  const { slug, start } = await site.contest();
  const { id: contestId } = await db.contest.findUniqueOrThrow({ where: { slug } });
  await db.$executeRaw`
    WITH team AS (
      INSERT INTO "Team" ("contestId", number, name, "nameKey", "tokenHash")
      SELECT ${contestId}::int, n, 'Team ' || n, 'team ' || n, ${slug}::text || ' ' || n FROM generate_series(1, ${teams}::int) n RETURNING id)
    INSERT INTO "Submission" ("teamId", "fileName", source, sha256, status) SELECT id, 'IATeam.ts', '', '', 'accepted' FROM team`;
  const total = 5 * teams * (teams - 1);
  let id;
  const series = () => db.series.findFirstOrThrow({ where: { tournament: { id } } });
  const scheduleMs = await timed(async () => {
    id = await start();
    while ((await series()).matchesTotal < total) await setTimeout(10);
  });

  const seriesId = (await series()).id;
  // No worker runs. All but the last few results are written at once, each with a whole record.
  await db.$executeRaw`
    UPDATE "Match" m SET status = 'finished', "finishOrder" = o.place, winner = m.seed % 2, reason = 'goal', record = ${JSON.stringify(record)}
    FROM (SELECT id, row_number() OVER (ORDER BY id) AS place FROM "Match" WHERE "seriesId" = ${seriesId}) o
    WHERE o.id = m.id AND o.place <= ${total - LEFT}`;
  await db.task.deleteMany({ where: { seriesId, match: { status: 'finished' } } });
  await db.series.update({ where: { id: seriesId }, data: { matchesDone: total - LEFT } });
  await site.get(`/tournaments/${id}`, null);

  const [results, updates] = [[], []];
  for (const task of await db.task.findMany({
    where: { kind: 'match', seriesId },
    select: { id: true },
    orderBy: { id: 'asc' },
  })) {
    results.push(
      await timed(() =>
        claimTask(db, task.id).then(() =>
          saveMatch(db, task.id, { status: 'finished', record }, { judgedMs: 2, setupMs: 1 }),
        ),
      ),
    );
    updates.push(await timed(() => site.get(`/tournaments/${id}`, null)));
  }
  expect(await site.get(`/tournaments/${id}`)).toMatchObject({ status: 'finished', matchesDone: total });
  return {
    'Scheduling, per match': scheduleMs / total,
    'One result': median(results),
    'One standings update': median(updates),
  };
}

test.each(MODES)('200 teams against 20, on %s', async (mode) => {
  const site = await platform(mode, 0);
  const db = openDatabase(site.servers?.env.DATABASE_URL ?? (await joinEmbedded(site.data)).url);
  onTestFinished(() => db.$disconnect());
  const record = await play(pacer());
  // The first warms up the server.
  await measure(site, db, 20, record);
  const [small, large] = [await measure(site, db, 20, record), await measure(site, db, 200, record)];
  for (const what of Object.keys(small)) {
    report(
      `${what}, ${mode}`,
      `${(large[what] / small[what]).toFixed(2)} x`,
      `${large[what].toFixed(3)} ms against ${small[what].toFixed(3)} ms`,
    );
  }
});
