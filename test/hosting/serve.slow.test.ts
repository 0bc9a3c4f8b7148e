import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

import { client } from '../support/client.ts';
import { joute, migratedData, serve } from '../support/joute.ts';
import { descendants, isAlive, isLinux } from '../support/processes.ts';
import { freePort, scratch } from '../support/scratch.ts';

const data = scratch();
async function started(options) {
  const site = await serve({ data, ...options });
  onTestFinished(() => site.stop());
  return site;
}
const oneLine = (pattern) => ({
  code: 1,
  stdout: '',
  stderr: expect.stringMatching(new RegExp(`^.*${pattern}.*\n$`)),
});

test.runIf(isLinux)(
  'the demo plays; Ctrl-C leaves no process; the next start takes it up again',
  async () => {
    const site = await started({ words: ['--demo'], detached: true });
    expect(site.stdout).toContain('--host 0.0.0.0');
    const [{ id }] = (await site.get('/contests/demo/tournaments')).tournaments;
    await expect.poll(async () => (await site.get(`/tournaments/${id}`)).matchesDone).toBeGreaterThan(0);
    expect(await site.get(`/tournaments/${id}`)).toMatchObject({
      kind: 'friday',
      matchesTotal: 150,
      absent: [],
    });
    expect(await site.get('/contests/walle/teams')).toEqual({ teams: [] });

    const processes = descendants(site.child.pid);
    expect(processes.length).toBeGreaterThan(2);
    // A terminal signals the whole group.
    process.kill(-site.child.pid, 'SIGINT');
    expect((await site.ended).code).toBe(0);
    await expect.poll(() => processes.filter(isAlive)).toEqual([]);

    const again = await started({ words: ['--demo'] });
    const { matchesDone } = await again.get(`/tournaments/${id}`);
    expect(matchesDone).toBeGreaterThan(0);
    await again.until(`/tournaments/${id}`, { matchesDone: expect.toSatisfy((done) => done > matchesDone) });
    expect((await again.get('/contests/demo/tournaments')).tournaments).toHaveLength(1);
  },
);

test('a site with no worker is healthy, and its port and its data folder each refuse another in one line', async () => {
  const site = await started({ words: ['--jobs', 0] });
  expect((await fetch(`${site.url}/healthz`)).status).toBe(200);
  expect(await joute(['serve', '--data', data, '--port', 0])).toMatchObject(
    oneLine('data folder .* is in use'),
  );
  expect(await joute(['serve', '--data', migratedData(), '--port', site.port])).toMatchObject(
    oneLine(`Port ${site.port} is already in use`),
  );
});

test('so does a database or a Redis out of reach, without its password', async () => {
  const port = await freePort();
  for (const [env, what] of [
    [{ DATABASE_URL: `postgresql://joute:hunter2@127.0.0.1:${port}/joute` }, 'the database'],
    [{ REDIS_URL: `redis://:hunter2@127.0.0.1:${port}` }, 'Redis'],
  ]) {
    const run = await joute(['serve', '--data', data, '--port', 0], { env });
    expect(run).toMatchObject(oneLine(`Cannot reach ${what} at 127.0.0.1:${port}.*ECONNREFUSED`));
    expect(run.stderr).not.toContain('hunter2');
  }
});

test("an organizer's link lasts until it is revoked, and no token is stored", async () => {
  const words = ['--jobs', 0];
  const first = await started({ words });
  const team = await first.post('/contests/walle/teams', { name: 'Findable name' });
  await first.stop();
  const stored = readdirSync(data, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name)));
  expect(
    ['Findable name', team.token, first.token].map((text) => stored.some((bytes) => bytes.includes(text))),
  ).toEqual([true, false, false]);

  const worksOn = async (options) => {
    const site = await started(options);
    const answers = await Promise.all(
      [site.token, first.token].map((token) => client(site.url, token).call('GET', '/session')),
    );
    const { stdout } = await site.stop();
    expect(stdout).not.toContain('chosen-by-the-operator');
    return answers.map(({ status }) => status);
  };
  expect(await worksOn({ words })).toEqual([200, 200]);
  expect(await worksOn({ words, env: { JOUTE_ADMIN_TOKEN: 'chosen-by-the-operator' } })).toEqual([200, 401]);
  expect(await worksOn({ words: [...words, '--revoke-links'] })).toEqual([200, 401]);
});
