// What happens in the lab. An instant tournament is over before the next step, so each mishap first starts its own.
import { expect, vi } from 'vitest';
import { isLinux } from '../support/processes.ts';
import { countPlayed } from './lab-rules.ts';
import { goesOn, kill, rejudge, start, wait } from './steps.ts';

export async function join(world, dice) {
  const { lab } = world;
  let link = lab.links.find(({ isEnded }) => !isEnded);
  if (link === undefined || dice.chance(0.4)) {
    link = await world.site.post('/worker-links', { name: `Lab ${++world.count}` });
    lab.links.push(link);
  }
  const { name } = await lab.join(world.site.url, link, dice.between(1, 2));
  return `${name}, with link ${link.id}`;
}

/** Makes a step of something that befalls a machine just after a result of its own, while it holds the next match. */
const atWork = (befall) => async (world, dice) => {
  world.lab.thaw();
  if (world.lab.working.length === 0) await join(world, dice);
  const machine = dice.pick(world.lab.working);
  const count = () => countPlayed(world, ({ worker }) => worker === machine.name);
  const before = await count();
  const started = await start(world, dice);
  const state = await vi.waitUntil(
    async () => {
      if (!(await goesOn(world))) return 'idle';
      return (await count()) > before && 'at work';
    },
    { timeout: 120_000, interval: 100 },
  );
  return `${started}; ${machine.name} is ${state}; ${await befall(world, dice, machine)}`;
};

async function stop(world, dice, machine) {
  const signal = dice.pick(['SIGINT', 'SIGTERM', 'SIGKILL', 'SIGKILL']);
  machine.isStopped = true;
  const { code } = await machine.stop(signal);
  if (signal !== 'SIGKILL') expect(code, `${machine.name} stops cleanly`).toBe(0);
  // Another may take its place while the server still waits for it.
  return dice.chance(0.3) ? `${signal}; ${await join(world, dice)}` : signal;
}

async function freeze(world, dice, machine) {
  if (!isLinux) return 'it stays awake';
  world.lab.freeze(machine);
  const until = dice.pick(['it is thawed at once', 'the others have finished', 'the next mishap']);
  if (until === 'the others have finished') await wait(world);
  if (until !== 'the next mishap') world.lab.thaw();
  return `frozen until ${until}`;
}

async function endLink(world, dice, { link }) {
  const { played } = await world.attempt('DELETE', `/worker-links/${link.id}`);
  Object.assign(link, { isEnded: true, results: await countPlayed(world, (row) => row.link === link.id) });
  await wait(world);
  const read = async () =>
    (await world.get('/worker-links')).links.find(({ id }) => id === link.id)?.played ?? [];
  const countsOf = (runs) => runs.map(({ id, matches }) => [id, matches]);
  const later = await read();
  expect(countsOf(later), `link ${link.id} has played what its ending said`).toEqual(countsOf(played));

  const run = later.find(({ status, hasOpenRejudge }) => status === 'finished' && !hasOpenRejudge);
  if (run === undefined) return `link ${link.id}`;
  const done = await rejudge(world, dice, run, { workerLink: link.id });
  if (world.runs.get(run.id).isOfOldRules) return `link ${link.id}; ${done}`;
  const [{ status }] = (await world.get(`/tournaments/${run.id}/rejudges`)).rejudges;
  expect(
    (await read()).some(({ id }) => id === run.id),
    `the results of link ${link.id} stand until their rejudge is applied`,
  ).toBe(status !== 'applied');
  return `link ${link.id}; ${done}`;
}

export const MISHAPS = {
  'stop a machine': atWork(stop),
  'freeze a machine': atWork(freeze),
  'end a worker link': atWork(endLink),
  'kill beside a machine': atWork((world, dice) => kill(world, dice, dice.pick(['server', 'everything']))),
};
