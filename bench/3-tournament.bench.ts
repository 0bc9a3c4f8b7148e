import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { thinking } from '../test/support/strategies.ts';
import { contestOf, MODES, pacer, platform, report, sum, timed, untilFinished } from './support.ts';

async function run(mode, jobs) {
  const site = await platform(mode, jobs);
  const { start } = await contestOf(site, Array(4).fill(pacer(thinking(50))), {
    matchesPerPairing: 2,
    maxTurns: 60,
  });
  let id;
  const elapsedMs = await timed(async () => {
    id = await start();
    await untilFinished(site, id);
  });
  const records = await Promise.all(
    (await site.matches(id)).map((match) => site.get(`/matches/${match.id}`)),
  );
  expect(records.map(({ moves }) => moves.length)).toEqual(Array(12).fill(60));
  await site.stop();
  return { elapsedMs, thoughtMs: sum(records.flatMap(({ cpuMs }) => cpuMs)) };
}

test.each(MODES)('a tournament at 50 ms a move, on %s', async (mode) => {
  const [one, two] = [await run(mode, 1), await run(mode, 2)];
  const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;
  report(
    `Thinking's share, ${mode}`,
    `${((100 * one.thoughtMs) / one.elapsedMs).toFixed(1)}%`,
    `${seconds(one.thoughtMs)} of ${seconds(one.elapsedMs)}`,
  );
  report(
    `Two at a time, ${mode}`,
    `${(one.elapsedMs / two.elapsedMs).toFixed(2)} x`,
    `${seconds(two.elapsedMs)} against ${seconds(one.elapsedMs)}`,
  );
});

test('the forecast, once a tenth is played', async () => {
  const site = await platform(MODES[1], 2);
  // Samples that play real matches, slowed by different amounts.
  const sources = Array.from({ length: 12 }, (_, team) =>
    readFileSync(`submissions/examples/IATeam0${1 + (team % 4)}.ts`, 'utf8').replace(
      /decidePlay\(.*\{$/m,
      `$& ${thinking(team)}`,
    ),
  );
  const { slug, start } = await contestOf(site, sources, { matchesPerPairing: 6 });
  const before = await site.get(`/contests/${slug}/forecast`);
  const [startedAt, id] = [performance.now(), await start()];
  let tenth;
  await untilFinished(site, id, async ({ matchesDone }) => {
    if (matchesDone >= before.matches / 10)
      tenth ??= { ...(await site.get(`/tournaments/${id}/forecast`)), at: performance.now() };
  });
  expect(before.matches).toBe(396);
  for (const [when, { durationMs, at = startedAt }] of Object.entries({
    'before the start, from the checks alone': before,
    'at a tenth (within 20%)': tenth,
  })) {
    const tookMs = performance.now() - at;
    report(
      `The forecast's error ${when}`,
      `${(100 * (durationMs / tookMs - 1)).toFixed(0)}%`,
      `${(durationMs / 1000).toFixed(0)} s for ${(tookMs / 1000).toFixed(0)} s`,
    );
  }
});
