import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, rmSync, statfsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { withClient } from '#store/client.ts';
import { joinEmbedded } from '#store/embedded/embedded.ts';
import { refusal } from '../support/client.ts';
import { joute, migratedData, serve } from '../support/joute.ts';
import { expectWhole, underWay } from '../support/outage.ts';
import { canMount } from '../support/programs.ts';
import { scratch } from '../support/scratch.ts';
import { runner } from '../support/strategies.ts';

const MB = 2 ** 20;

/** A real file system of the test's own. It takes memory only for what it holds. */
function mountDisk() {
  const folder = scratch();
  const filler = join(folder, 'filler');
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=1g', 'tmpfs', folder]);
  onTestFinished(() => execFileSync('umount', ['--lazy', folder]));
  cpSync(migratedData(), join(folder, 'data'), { recursive: true });
  const resize = (bytes) => execFileSync('mount', ['-o', `remount,size=${bytes}`, folder]);
  return {
    data: join(folder, 'data'),
    leave(megabytes) {
      const { blocks, bfree, bsize } = statfsSync(folder);
      resize((blocks - bfree) * bsize + megabytes * MB);
    },
    /** As another program would, to the last byte. */
    fill() {
      this.leave(8);
      expect(() => appendFileSync(filler, Buffer.alloc(40 * MB))).toThrow('ENOSPC');
    },
    empty() {
      rmSync(filler, { force: true });
      resize(1024 * MB);
    },
  };
}

async function open({ data }) {
  const site = await serve({ data, words: ['--jobs', 1], env: { JOUTE_ADMIN_TOKEN: 'token-of-the-test' } });
  onTestFinished(() => site.stop('SIGKILL'));
  return site;
}

const healthOf = async ({ url }) => (await fetch(`${url}/healthz`)).status;

describe.runIf(canMount)('on a disk that fills up', () => {
  test('Joute warns, then refuses to save, then goes on by itself', async () => {
    const disk = mountDisk();
    const site = await open(disk);
    const { teams, slug } = await site.contest({ A: null });
    expect(await site.get('/queue')).toMatchObject({ storage: 'ok' });

    disk.leave(300);
    await site.printed(/less than 500 MB free/, 'stderr');
    expect(await site.get('/queue')).toMatchObject({ storage: 'low' });
    expect(await healthOf(site)).toBe(200);
    const tournament = await underWay({ site });

    // The last room is kept for the uploads of confirmed teams.
    const stranger = { ...(await site.post(`/contests/${slug}/teams`, { name: 'Stranger' }, null)), slug };
    disk.leave(200);
    expect(refusal(await site.send(stranger, runner(0)))).toEqual([507, 'disk-full']);
    const byHand = { token: teams.A.token, body: { opponent: 'DumbIA' } };
    expect(refusal(await site.call('POST', `/contests/${slug}/human-matches`, byHand))).toEqual([
      507,
      'disk-full',
    ]);
    await site.upload(teams.A, runner(0));
    await site.call('DELETE', `/teams/${stranger.id}`);

    disk.leave(40);
    expect(refusal(await site.send(teams.A, runner(0)))).toEqual([507, 'disk-full']);
    expect(await healthOf(site)).toBe(503);
    expect(await site.get('/queue')).toMatchObject({ storage: 'full' });
    expect(await site.get(`/contests/${slug}/teams`)).toMatchObject({ teams: [{ name: 'A' }] });
    await site.printed(/is full/, 'stderr');
    expect(await joute(['backup', join(scratch(), 'backup'), '--data', disk.data])).toMatchObject({
      code: 0,
    });

    disk.empty();
    await site.printed(/has room again/, 'stderr');
    // The worker could write no heartbeat meanwhile, and counts as silent until its next.
    await expect.poll(() => healthOf(site)).toBe(200);
    expect(await site.verdict(await site.upload(teams.A, runner(0)))).toMatchObject({ status: 'accepted' });
    await expectWhole({ site }, tournament);
  });

  test('with no byte left, Ctrl-C stops it, a start is refused, and nothing is lost', async () => {
    const disk = mountDisk();
    const site = await open(disk);
    const tournament = await underWay({ site });
    disk.fill();
    const late = await site.call('POST', '/contests/walle/teams', { body: { name: 'Late' } });
    expect(refusal(late)).toEqual([507, 'disk-full']);
    expect(await site.stop()).toMatchObject({ code: 0 });

    const start = () => joute(['serve', '--port', 0, '--data', disk.data]);
    const refused = { code: 1, stderr: expect.stringMatching(/is full/) };
    expect(await start()).toMatchObject(refused);
    disk.leave(50);
    expect(await start()).toMatchObject(refused);
    disk.empty();
    await expectWhole({ site: await open(disk) }, tournament);
  });

  test('a database that crashes in the middle of a write comes back with all that was saved', async () => {
    const disk = mountDisk();
    const site = await open(disk);
    const tournament = await underWay({ site });
    await withClient((await joinEmbedded(disk.data)).url, async (client) => {
      await client.query(`BEGIN; INSERT INTO "OrganizerToken" (hash) VALUES ('never committed')`);
      disk.fill();
      // This needs a new file for the log, and PostgreSQL aborts without one.
      const write = `SELECT pg_logical_emit_message(true, 'test', repeat('x', ${MB})) FROM generate_series(1, 200)`;
      await expect(client.query(write)).rejects.toThrow('Connection terminated');
    });
    await site.printed(/embedded database stopped/, 'stderr');
    expect(await healthOf(site)).toBe(503);
    expect(refusal(await site.call('GET', '/contests'))).toEqual([507, 'disk-full']);

    disk.empty();
    await expect.poll(() => healthOf(site)).toBe(200);
    await expectWhole({ site }, tournament);
    const { rows } = await withClient((await joinEmbedded(disk.data)).url, (client) =>
      client.query('SELECT hash FROM "OrganizerToken"'),
    );
    expect(rows).toEqual([]);
    expect(await site.stop()).toMatchObject({ code: 0 });
  });
});
