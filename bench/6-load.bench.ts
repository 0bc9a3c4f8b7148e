import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { descendants } from '../test/support/processes.ts';
import { contestOf, cpuMs, MODES, memoryMb, platform, report, sum, timed, untilFinished } from './support.ts';

test('memory and the cost of a job, over 5,000 matches', async () => {
  const site = await platform(MODES[1], 2);
  const sources = ['starter.ts', 'house/DumbIA.ts'].map((file) =>
    readFileSync(`packages/games/walle/${file}`, 'utf8'),
  );
  const { start } = await contestOf(
    site,
    Array.from({ length: 20 }, (_, team) => sources[team % 2]),
    { matchesPerPairing: 28 },
  );
  const [server, worker] = ['server.js', 'worker.js'].map((name) => descendants(site.child.pid, name)[0]);
  const parts = {
    'the server': () => [server],
    PostgreSQL: () => descendants(process.pid, 'postgres'),
    Redis: () => descendants(process.pid, 'redis-server'),
  };
  const readCpu = () => Object.values(parts).map((pids) => sum(pids().map(cpuMs)));
  // A child may be replaced between being listed and being read.
  const childrenMb = () =>
    sum(
      descendants(worker).map((pid) => {
        try {
          return memoryMb(pid);
        } catch {
          return 0;
        }
      }),
    );

  const before = readCpu();
  const samples = [];
  let tournament;
  const elapsedMs = await timed(async () => {
    tournament = await untilFinished(site, await start(), ({ matchesDone }) => {
      if (matchesDone >= 100 * samples.length)
        samples.push({ server: memoryMb(server), worker: memoryMb(worker), children: childrenMb() });
    });
  });
  expect(tournament.matchesDone).toBe(5320);

  const fifths = (read) =>
    [0, 1, 2, 3, 4].map((fifth) =>
      Math.max(...samples.slice((fifth * samples.length) / 5, ((fifth + 1) * samples.length) / 5).map(read)),
    );
  for (const [name, read] of Object.entries({
    'the server': (each) => each.server,
    'the worker': (each) => each.worker,
    'the worker with its children': (each) => each.worker + each.children,
  })) {
    report(
      `Memory of ${name}`,
      `${Math.max(...fifths(read)).toFixed(0)} MB`,
      `peak in each fifth: ${fifths(read).map(Math.round).join(', ')}`,
    );
  }
  for (const [index, ms] of readCpu().entries())
    report(
      `CPU for one match, in ${Object.keys(parts)[index]}`,
      `${((ms - before[index]) / 5320).toFixed(2)} ms`,
    );
  report('Matches a second, of instant strategies', ((1000 * 5320) / elapsedMs).toFixed(0));
});
