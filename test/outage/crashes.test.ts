import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { expectWhole, processOf, sharedStage, underWay } from '../support/outage.ts';
import { descendants, isAlive } from '../support/processes.ts';

async function kill(pids, family) {
  for (const pid of pids) process.kill(pid, 'SIGKILL');
  await expect.poll(() => family.filter(isAlive)).toEqual([]);
}

const OUTAGES = {
  'the worker is killed': ({ site }) =>
    kill([processOf(site, 'worker')], descendants(processOf(site, 'worker'))),
  'the server is killed': ({ site }) => kill([processOf(site, 'server')], []),
  async 'everything is killed'(platform) {
    const { pid } = platform.site.child;
    await kill([pid], descendants(pid));
    const { postgres, redis } = platform.servers ?? {};
    // SIGQUIT is PostgreSQL's crash: no checkpoint, and recovery at the next start.
    await Promise.all([postgres?.stop('SIGQUIT'), redis?.stop('SIGKILL')]);
    await platform.servers?.start();
    await platform.serve();
  },
  async 'PostgreSQL restarts'({ site, servers }) {
    await servers.postgres.stop('SIGINT');
    expect((await fetch(`${site.url}/healthz`)).status).toBe(503);
    await setTimeout(3000);
    servers.postgres.start();
  },
  async 'Redis restarts empty'({ site, servers }) {
    await servers.redis.stop('SIGKILL');
    await expect.poll(async () => (await fetch(`${site.url}/healthz`)).status).toBe(503);
    await setTimeout(3000);
    servers.redis.start();
  },
};

describe.each([
  ['redis', Object.keys(OUTAGES)],
  ['postgres', ['PostgreSQL restarts']],
  ['embedded', ['the worker is killed', 'everything is killed']],
])('with the queue in %s mode', (mode, outages) => {
  const platform = sharedStage(mode);

  test.each(outages)('a tournament ends whole after %s', async (outage) => {
    const tournament = await underWay(platform);
    await OUTAGES[outage](platform);
    await expectWhole(platform, tournament);
  });
});
