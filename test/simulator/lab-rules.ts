// What must hold of the joined machines after every step.
import { expect } from 'vitest';
import { sql } from '../support/sql.ts';
import { eventually } from './world.ts';

/** All that a machine has to say, while nothing is wrong with it. None of it is a result. */
const SAYINGS = [
  /^Joined \S+ as \S+, for \d match(es)? at a time\. Leave this running\. Ctrl-C stops\.$/,
  /^Cannot reach \S+ [^{}]+\. Still trying\.$/,
  /^Stopping(, once the matches in hand are over)?…$/,
  /^(error: )?This is not a worker link of \S+, or it has been ended\. An organizer can make one under Workers\.$/,
];

/** No route says who played a friendly, a practice match or an open rejudge, so this asks the database. */
function playedByMachines({ site }) {
  return sql(
    site,
    `SELECT worker, "workerLinkId" AS link, coalesce(s.kind::text, m.purpose::text) AS kind, count(*)::int AS count
     FROM "Match" m LEFT JOIN "Series" s ON s.id = m."seriesId" WHERE "workerLinkId" IS NOT NULL GROUP BY 1, 2, 3`,
  );
}

const totalOf = (rows) => rows.reduce((sum, { count }) => sum + count, 0);

export async function countPlayed(world, matters = () => true) {
  return totalOf((await playedByMachines(world)).filter(matters));
}

async function checkMachine(world, machine) {
  const { name, link } = machine;
  if (link.isEnded && !machine.isStopped) {
    await eventually(() => expect(machine.code, `${name} exits, since its link was ended`).toBe(1));
    expect(machine.stderr).toContain('it has been ended');
  } else if (!machine.isStopped) {
    await eventually(async () => {
      if (machine.code !== undefined) return;
      const listed = (await world.get('/queue')).workers.find((worker) => worker.name === name);
      // A server that has just started still lists the machines that the last one had heard.
      expect({ ...listed, isInTouch: machine.isInTouch }, `${name} rejoins by itself`).toMatchObject({
        isInTouch: true,
        isPresent: true,
        problem: null,
        linkId: link.id,
      });
    });
    expect(machine.code, `${name} has ended:\n${machine.stderr}`).toBeUndefined();
  }
  const lines = `${machine.stdout}${machine.stderr}`.split('\n').filter(Boolean);
  expect(
    lines.filter((line) => !SAYINGS.some((saying) => saying.test(line))),
    `${name} prints no result, and no error`,
  ).toEqual([]);
}

export async function checkLab(world) {
  const { links, machines } = world.lab;
  for (const machine of machines) if (!machine.frozen) await checkMachine(world, machine);
  const { stuck, miscounts, workers } = await world.get('/queue');
  expect({ stuck, miscounts }, 'nothing is stuck or miscounted').toEqual({ stuck: 0, miscounts: [] });
  const played = await playedByMachines(world);
  for (const { worker, link, kind } of played) {
    expect(['tournament', 'rejudge'], `${worker} plays only tournaments and rejudges`).toContain(kind);
    // An erasure leaves only the end of a name, since a computer may be named after its student.
    expect(machines.find(({ name }) => name.endsWith(worker))?.link.id, `the link of ${worker}`).toBe(link);
  }
  for (const { id, results } of links.filter(({ isEnded }) => isEnded)) {
    expect(
      totalOf(played.filter(({ link }) => link === id)),
      `no result is saved for link ${id} after its end`,
    ).toBe(results);
    expect(
      workers.filter(({ linkId }) => linkId === id),
      `link ${id} has no machine after its end`,
    ).toEqual([]);
  }
}
