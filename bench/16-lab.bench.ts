// Joined machines: real ones against the server's own worker, and stand-ins by the hundred.
import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { request } from '#api/client.ts';
import { serve } from '../test/support/joute.ts';
import { idleBeat, joinMachine } from '../test/support/machines.ts';
import { descendants } from '../test/support/processes.ts';
import { greedy, thinking } from '../test/support/strategies.ts';
import {
  contestOf,
  cpuMs,
  eventsOf,
  median,
  pacer,
  platform,
  quantile,
  report,
  sum,
  timed,
  untilFinished,
} from './support.ts';

/** The same data, under a server with another number of jobs. */
async function restart(site, jobs) {
  await site.stop();
  const next = await serve({ data: site.data, words: ['--jobs', jobs] });
  onTestFinished(() => next.stop());
  return next;
}

const startFriday = async (site, slug) =>
  (await site.post(`/contests/${slug}/tournaments`, { kind: 'friday' })).id;

test.each([1, 2])('a tournament at 50 ms a move, on %i cores', async (cores) => {
  let site = await platform('embedded', 2);
  const { slug } = await contestOf(site, Array(4).fill(pacer(thinking(50))), {
    matchesPerPairing: 2,
    maxTurns: 60,
  });
  const { token } = await site.post('/worker-links', { name: 'Lab' });
  const tookMs = { own: [], joined: [] };
  for (const side of ['own', 'joined', 'joined', 'own']) {
    site = await restart(site, side === 'own' ? cores : 0);
    const machines = await Promise.all(
      Array.from({ length: side === 'own' ? 0 : cores }, () => joinMachine(site.url, token)),
    );
    await expect
      .poll(async () => sum((await site.get('/queue')).workers.map(({ jobs }) => jobs)), { timeout: 60_000 })
      .toBe(cores);
    tookMs[side].push(await timed(async () => untilFinished(site, await startFriday(site, slug))));
    await Promise.all(machines.map((machine) => machine.stop()));
  }
  const seconds = (times) => times.map((ms) => (ms / 1000).toFixed(1)).join(' and ');
  report(
    `Joined machines against the server's worker, on ${cores}`,
    `${(100 * (sum(tookMs.joined) / sum(tookMs.own) - 1)).toFixed(1)}%`,
    `${seconds(tookMs.joined)} s against ${seconds(tookMs.own)} s`,
  );
});

const CORES_A_MACHINE = 4;
const MOVE_MS = 500;
const TEAMS = 24;
/** The stand-ins first get out of step with one another. */
const WARM_UP_MS = 30_000;
const MEASURED_MS = 60_000;

/** Answers each match with one of `records`, after the time that its moves would take. It notes each core's busy spells. */
async function standIn(site, token, records, spells, signal) {
  const ask = (name, input) =>
    request(site.url, name, { ...input, headers: { Authorization: `Bearer ${token}` }, signal });
  const [key, playing] = [randomUUID(), new Set()];
  async function play({ key, plan }) {
    const record = records[plan.seed % records.length];
    const spell = [performance.now(), performance.now() + record.moves.length * MOVE_MS];
    spells.push(spell);
    await setTimeout(spell[1] - spell[0], null, { signal });
    await ask('POST /assignments/:key/result', {
      key,
      body: { record: { ...record, seed: plan.seed }, setupMs: 0 },
    });
    playing.delete(key);
  }
  for (;;) {
    const body = { ...idleBeat(), jobs: CORES_A_MACHINE, cores: CORES_A_MACHINE, playing: [...playing] };
    const { given, problem } = await ask('POST /machines/:key/beats', { key, body });
    expect(problem).toBeNull();
    for (const assignment of given) {
      playing.add(assignment.key);
      play(assignment).catch((error) => signal.aborted || Promise.reject(error));
    }
  }
}

test('stand-in cores that answer real records, on the embedded database', {
  timeout: 1_800_000,
}, async () => {
  let site = await platform('embedded', 2);
  const sources = Array.from({ length: TEAMS }, (_, team) => greedy(0.6 + 0.2 * (team % 4)));
  const few = await contestOf(site, sources.slice(0, 4), { matchesPerPairing: 2 });
  const played = (await untilFinished(site, await few.start())).id;
  const records = await Promise.all((await site.matches(played)).map(({ id }) => site.get(`/matches/${id}`)));
  const matchMs = (sum(records.map(({ moves }) => moves.length)) / records.length) * MOVE_MS;
  const { slug } = await contestOf(site, sources, { matchesPerPairing: 100 });
  site = await restart(site, 0);

  for (const cores of (process.env.JOUTE_CORES ?? '200,1000,2000,3000').split(',').map(Number)) {
    // They all call from one address, so they need several links to stay within its rate limit.
    const links = await Promise.all(['A', 'B', 'C', 'D'].map((name) => site.post('/worker-links', { name })));
    const [spells, over] = [[], new AbortController()];
    const untilOver = (work) => work.catch((error) => over.signal.aborted || Promise.reject(error));
    const machines = Array.from({ length: cores / CORES_A_MACHINE }, (_, index) =>
      untilOver(standIn(site, links[index % links.length].token, records, spells, over.signal)),
    );
    const id = await startFriday(site, slug);
    // Each team watches the leaderboard.
    const watchers = Array.from({ length: TEAMS }, async () => {
      for await (const _ of eventsOf(`${site.url}/api/v1/tournaments/${id}/events`))
        if (over.signal.aborted) return;
    });
    await setTimeout(WARM_UP_MS);

    const cpuOfSite = () => sum([site.child.pid, ...descendants(site.child.pid)].map(cpuMs));
    const [from, cpuBefore, pageMs] = [performance.now(), cpuOfSite(), []];
    const pages = [
      `/contests/${slug}`,
      `/tournaments/${id}`,
      `/tournaments/${id}/matches`,
      `/contests/${slug}/overview`,
      '/queue',
    ];
    while (performance.now() < from + MEASURED_MS) {
      const page = `${site.url}/api/v1${pages[pageMs.length % pages.length]}`;
      const read = () =>
        fetch(page, { headers: { Authorization: `Bearer ${site.token}` } }).then((response) =>
          response.json(),
        );
      pageMs.push(await timed(async () => expect(await read()).not.toHaveProperty('error')));
      await setTimeout(200);
    }
    const [to, cpuAfter] = [performance.now(), cpuOfSite()];
    over.abort();
    for (const link of links) await site.call('DELETE', `/worker-links/${link.id}`);
    await site.post(`/tournaments/${id}/cancel`);
    await Promise.all([...machines, ...watchers]);

    const busyMs = sum(spells.map(([start, end]) => Math.max(0, Math.min(end, to) - Math.max(start, from))));
    for (const [index, page] of pages.entries()) {
      const times = pageMs.filter((_, each) => each % pages.length === index);
      report(`  ${page}`, `${median(times).toFixed(0)} ms`, `at most ${Math.max(...times).toFixed(0)}`);
    }
    report(
      `${cores} cores, busy`,
      `${((100 * busyMs) / cores / (to - from)).toFixed(1)}%`,
      `${(busyMs / matchMs / ((to - from) / 1000)).toFixed(1)} matches of ${(matchMs / 1000).toFixed(0)} s a second; ` +
        `pages ${median(pageMs).toFixed(0)} ms, 99% within ${quantile(pageMs, 0.99).toFixed(0)}, at most ${Math.max(...pageMs).toFixed(0)}; ` +
        `the site uses ${((cpuAfter - cpuBefore) / (to - from)).toFixed(2)} cores`,
    );
  }
});
