// A field of 500 teams, which plays 1,247,500 matches. Each figure is taken while a real worker plays it.
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '#store/database.ts';
import { joinEmbedded } from '#store/embedded/embedded.ts';
import { visit } from '../test/support/browser.ts';
import { processOf } from '../test/support/outage.ts';
import { runner } from '../test/support/strategies.ts';
import {
  contestOf,
  eventsOf,
  MODES,
  median,
  memoryMb,
  pacer,
  platform,
  quantile,
  report,
  timed,
  untilFinished,
} from './support.ts';

const TOTAL = 1_247_500;
/** The worker plays this many at the end. */
const LAST = 100;
const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;

/** Each has a few hundred lines of its own, for the look-alike report to read. */
function sourceOf(team) {
  const line = (at) =>
    `if (x ${'+-*/%&|^'[(team * at * at) % 8]} ${(team * 31 + at) % 977} > ${at}) x${at % 2 ? '++' : '--'};`;
  return `${runner(team % 7)}\nexport function weigh(x) {\n${Array.from({ length: 300 }, (_, at) => line(at)).join('\n')}\n}`;
}

async function addTeams(db, slug, count) {
  const sources = Array.from({ length: count }, (_, team) => sourceOf(team));
  await db.$executeRaw`
    WITH team AS (
      INSERT INTO "Team" ("contestId", number, name, "nameKey", "tokenHash")
      SELECT c.id, n, 'Team ' || n, 'team ' || n, c.slug || ' ' || n FROM "Contest" c, generate_series(1, ${count}::int) n
      WHERE slug = ${slug} RETURNING id, number)
    INSERT INTO "Submission" ("teamId", "fileName", source, sha256, status)
    SELECT id, 'IATeam.ts', source, encode(sha256(source), 'hex'), 'accepted'
    FROM team JOIN unnest(${sources}::text[]) WITH ORDINALITY AS file(text, number) USING (number), convert_to(file.text, 'UTF8') source`;
}

/** Playing them would take days, so all but the last results of a paused tournament are made up, a batch at a time. */
async function* skipAhead(db, seriesId) {
  await db.match.deleteMany({ where: { seriesId, status: 'waiting' } });
  const { record } = await db.match.findFirstOrThrow({ where: { seriesId } });
  const { id: first } = await db.participant.findFirstOrThrow({
    where: { seriesId },
    orderBy: { id: 'asc' },
  });
  let { matchesDone: done } = await db.series.findUniqueOrThrow({ where: { id: seriesId } });
  while (done < TOTAL - LAST) {
    const last = Math.min(done + 5000, TOTAL - LAST);
    await db.$executeRaw`
      INSERT INTO "Match" ("seriesId", status, "finishOrder", seats, seed, opening, winner, reason, record)
      SELECT ${seriesId}, 'finished', n, CASE WHEN n % 2 = 0 THEN ARRAY[a, b] ELSE ARRAY[b, a] END, n, jsonb_build_array((n / 249500)::text),
        (n + (random() < 0.5 + (a - b) / 1200.0)::int) % 2, 'goal', ${record}
      FROM generate_series(${done + 1}::int, ${last}::int) n,
        LATERAL (SELECT ${first}::int + n / 2 % 500 AS a, ${first}::int + (n / 2 + 1 + n / 1000 % 499) % 500 AS b) pairing`;
    done = last;
    await db.series.update({ where: { id: seriesId }, data: { matchesDone: done, matchesWritten: done } });
    yield;
  }
}

/** Does `work` while a visitor asks for these paths again and again. */
async function watch(site, paths, work) {
  const server = processOf(site, 'server');
  const seen = { slowestMs: 0, peakMb: 0, ms: null };
  const working = timed(work).then((ms) => Object.assign(seen, { ms }));
  working.catch(() => Object.assign(seen, { ms: 0 }));
  while (seen.ms === null) {
    for (const path of paths) {
      const ms = await timed(async () => (await fetch(`${site.url}/api/v1${path}`)).arrayBuffer());
      seen.slowestMs = Math.max(seen.slowestMs, ms);
    }
    seen.peakMb = Math.max(seen.peakMb, memoryMb(server));
    await setTimeout(100);
  }
  return working;
}

function reportWatched(what, { slowestMs, peakMb, ms }) {
  report(
    `Slowest answer ${what}`,
    seconds(slowestMs),
    `it took ${seconds(ms)}; the server had ${peakMb.toFixed(0)} MB at most`,
  );
}

/** Gives its size, in bytes. It stops after `limitMs`. */
async function download(site, slug, limitMs = Infinity) {
  const headers = { Authorization: `Bearer ${site.token}` };
  const { body } = await fetch(`${site.url}/api/v1/contests/${slug}/archive.zip`, { headers });
  const end = performance.now() + limitMs;
  let bytes = 0;
  for await (const { length } of body) {
    bytes += length;
    if (performance.now() > end) break;
  }
  return bytes;
}

async function reportLeaderboard(site, slug, mode) {
  const sizes = [];
  const end = performance.now() + 10_000;
  for await (const { data } of eventsOf(`${site.url}/api/v1/contests/${slug}/events?changes=1`)) {
    sizes.push(data.length);
    if (performance.now() > end) break;
  }
  report(
    `A leaderboard update, ${mode}`,
    `${median(sizes)} bytes`,
    `the largest event has ${Math.max(...sizes)}`,
  );

  const page = await visit(site, `/c/${slug}`);
  await page.locator('.standings tbody tr').first().waitFor();
  const { elements, frames } = await page.evaluate(async () => {
    const frames = [];
    for (let before = await new Promise(requestAnimationFrame); frames.length < 300; ) {
      scrollBy(0, 60);
      const now = await new Promise(requestAnimationFrame);
      frames.push(now - before);
      before = now;
    }
    return { elements: document.querySelectorAll('*').length, frames };
  });
  await page.close();
  report(
    `A frame while its page scrolls, ${mode}`,
    `${median(frames).toFixed(0)} ms`,
    `19 in 20 take ${quantile(frames, 0.95).toFixed(0)} ms at most; the page has ${elements} elements`,
  );
}

test.each(MODES)('500 teams, on %s', { timeout: 1_800_000 }, async (mode) => {
  const site = await platform(mode, 1);
  const db = openDatabase(site.servers?.env.DATABASE_URL ?? (await joinEmbedded(site.data)).url);
  onTestFinished(() => db.$disconnect());
  const [guest] = Object.values((await contestOf(site, [runner()])).teams);
  let uploads = 0;
  async function verdictMs() {
    const times = [];
    while (times.length < 5)
      times.push(
        await timed(async () => site.verdict(await site.upload(guest, runner(0, `// ${uploads++}`)))),
      );
    return median(times);
  }
  const idleMs = await verdictMs();
  const { slug, start } = await site.contest({}, { matchesPerPairing: 10, openings: 'mixed' });
  await addTeams(db, slug, 500);

  let id;
  const paths = [`/contests/${slug}/tournaments`];
  const started = await watch(site, paths, async () => {
    id = await start();
    paths.push(`/tournaments/${id}`);
    while ((await site.get(paths[0])).tournaments[0].matchesDone === 0) await setTimeout(50);
  });
  report(`From the start to the first result, ${mode}`, seconds(started.ms));
  reportWatched(`at the start, ${mode}`, started);
  report(`Another contest's verdict, ${mode}`, seconds(await verdictMs()), `${seconds(idleMs)} when idle`);
  reportWatched(
    `in a look-alike report, ${mode}`,
    await watch(site, paths, () => site.get(`/contests/${slug}/lookalikes`)),
  );
  await reportLeaderboard(site, slug, mode);

  await site.post(`/tournaments/${id}/pause`);
  await expect.poll(() => db.task.count({ where: { attempts: { gt: 0 } } }), { timeout: 60_000 }).toBe(0);
  const { seriesId } = await db.tournament.findUniqueOrThrow({ where: { id } });
  for await (const _ of skipAhead(db, seriesId))
    await (await fetch(`${site.url}/api/v1${paths[1]}`)).arrayBuffer();
  const ended = await watch(site, paths, async () => {
    await site.post(`/tournaments/${id}/resume`);
    expect((await untilFinished(site, id)).matchesDone).toBe(TOTAL);
    expect((await site.get(paths[1])).standings[0].rankRange).toHaveLength(2);
  });
  reportWatched(`at the last results, ${mode}`, ended);
  reportWatched(
    `in a minute of its archive, ${mode}`,
    await watch(site, paths, () => download(site, slug, 60_000)),
  );
});

test.each(MODES)('an archive with full logs, on %s', async (mode) => {
  const site = await platform(mode, 2);
  const chatty = pacer(
    'console.log(Array.from({ length: 400 }, () => Math.random().toString(36).slice(2)).join());',
  );
  const { slug, start } = await contestOf(site, [chatty, `${chatty}\n`], { matchesPerPairing: 300 });
  await untilFinished(site, await start());
  let bytes;
  const watched = await watch(site, [`/contests/${slug}/tournaments`], async () => {
    bytes = await download(site, slug);
  });
  reportWatched(`in an archive of ${(bytes / 1e6).toFixed(0)} MB, ${mode}`, watched);
});
