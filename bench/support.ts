import { readFileSync } from 'node:fs';
import { cpus, totalmem } from 'node:os';
import { onTestFinished } from 'vitest';
import { serve } from '../test/support/joute.ts';
import { startServers } from '../test/support/servers.ts';

export const MODES = ['embedded', 'PostgreSQL and Redis'];

export function report(what, figure, detail = '') {
  process.stdout.write(`\n  ${what.padEnd(66)} ${figure.padStart(10)}   ${detail}\n`);
}

export const hardware = () =>
  `${cpus().length} x ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.versions.node}`;
export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
export const median = (values) => quantile(values, 0.5);

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** A platform that lasts until the benchmark ends. */
export async function platform(mode, jobs) {
  const servers = mode === 'embedded' ? undefined : await startServers();
  const site = await serve({ env: servers?.env, words: ['--jobs', jobs] });
  onTestFinished(async () => {
    await site.stop();
    await servers?.stop();
  });
  return Object.assign(site, { servers });
}

/** Each event of a stream, as it comes. */
export async function* eventsOf(url) {
  let unread = '';
  for await (const text of (await fetch(url)).body.pipeThrough(new TextDecoderStream())) {
    const events = (unread + text).split('\n\n');
    unread = events.pop();
    for (const event of events) {
      const [, name, data] = /^event:\s?(.*)$[\s\S]*^data:\s?(.*)$/m.exec(event) ?? [];
      if (data !== undefined) yield { name, data };
    }
  }
}

/** By its stream, as a room would: polling would take a share of the cores. */
export async function untilFinished(site, id, onProgress = () => {}) {
  for await (const { data } of eventsOf(`${site.url}/api/v1/tournaments/${id}/events`)) {
    const tournament = JSON.parse(data);
    await onProgress(tournament);
    if (tournament.status === 'finished') return tournament;
  }
}

/** With every upload checked. */
export async function contestOf(site, sources, settings) {
  const contest = await site.contest(
    Object.fromEntries(sources.map((source, index) => [`Team ${index}`, source])),
    settings,
  );
  for (const { submission } of Object.values(contest.teams)) await site.verdict(submission);
  return contest;
}

/** Steps to and fro on its home row, so that a match runs to the cap. `body` runs at each decision. */
export const pacer = (body = '') => `export function decidePlay(state: any): string {
  ${body}
  const row = state.idInParty === 0 ? 0 : 10;
  return (state.numTurn === 0 ? 'i,' : 'd,') + row + ',' + (state.numTurn % 2);
}`;

/** Shared pages are divided among those who share them, so these add up. */
export const memoryMb = (pid) =>
  Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1]) / 1024;

export function cpuMs(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  // With the children that it has buried, since PostgreSQL's connections come and go.
  return 10 * sum(fields.slice(11, 15).map(Number));
}
