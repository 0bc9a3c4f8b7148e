import { once } from 'node:events';
import { get, request } from 'node:http';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { LIMITS } from '#core/limits.ts';
import { client, formOf, refusal } from '../support/client.ts';
import { joute, serveOnAnyDatabase } from '../support/joute.ts';
import { startNginx } from '../support/nginx.ts';
import { isLinux } from '../support/processes.ts';
import { nginx } from '../support/programs.ts';
import { scratch } from '../support/scratch.ts';
import { beginUpload } from '../support/slow-upload.ts';
import { doing } from '../support/strategies.ts';

/** Makes one request, and gives how many its sender is thought to have made this minute. */
async function countOf({ url }, options) {
  const [response] = await once(get(`${url}/api/v1/contests`, options), 'response');
  return LIMITS.requestsPerAddressPerMinute - response.resume().headers['ratelimit-remaining'];
}
const forged = (address) => ({ headers: { 'X-Forwarded-For': address } });

describe.runIf(nginx && isLinux)("behind the runbook's nginx", () => {
  let server;
  let proxy;
  let site;
  beforeAll(async () => {
    server = await serveOnAnyDatabase({ words: ['--jobs', 0], env: { JOUTE_TRUST_PROXY: '1' } });
    proxy = await startNginx(server.port);
    site = { url: proxy.url, ...client(proxy.url, server.token) };
  });
  afterAll(() => Promise.all([server.stop(), proxy.stop()]));

  test('a slow upload counts from its arrival', async () => {
    const { teams } = await site.contest({ A: null });
    let counted = await countOf(site);
    const upload = await beginUpload(site, teams.A, doing(''));
    // The server has seen the upload once it has counted a request that is not one of these.
    await expect.poll(async () => (await countOf(site)) > ++counted).toBe(true);
    const unfinishedAt = Date.now();
    const { body } = await upload.finish();
    expect(Date.parse(body.receivedAt)).toBeLessThanOrEqual(unfinishedAt);
  });

  test("a large upload gets the server's own refusal, every time", async () => {
    const { teams } = await site.contest({ A: null });
    const large = Buffer.alloc(8 * 2 ** 20);
    for (let count = 0; count < 10; count++) {
      expect(refusal(await site.send(teams.A, large))).toEqual([413, 'too-large']);
      expect(refusal(await site.send({ ...teams.A, token: 'wrong' }, large))).toEqual([401, 'unauthorized']);
    }
  });

  test('a collection of the greatest size passes', async () => {
    const { slug } = await site.contest({ A: null });
    const body = formOf({ 'slides.pdf': Buffer.alloc(LIMITS.collectionBytes - 1) }, 'files');
    expect((await site.post(`/contests/${slug}/collect?preview=1`, body)).files).toHaveLength(1);
  });

  test('a stream of events stays live', async () => {
    const { slug } = await site.contest();
    const [stream] = await once(get(`${site.url}/api/v1/contests/${slug}/events`), 'response');
    onTestFinished(() => void stream.destroy());
    let events = '';
    stream.on('data', (piece) => {
      events += piece;
    });
    await expect.poll(() => events).toContain(slug);
    await site.patch(`/contests/${slug}`, { name: 'Renamed' });
    await expect.poll(() => events).toContain('Renamed');
  });

  test('each visitor has a rate limit of their own, and cannot choose their address', async () => {
    const [one, other] = [{ localAddress: '127.0.0.2' }, { localAddress: '127.0.0.3' }];
    const counts = [];
    for (const sender of [one, one, other, { ...one, ...forged('127.0.0.4') }])
      counts.push(await countOf(site, sender));
    expect(counts).toEqual([1, 2, 1, 3]);
  });

  test("the audit log has the organizer's own address", async () => {
    const { slug } = await site.contest();
    const headers = { Authorization: `Bearer ${server.token}`, 'Content-Type': 'application/json' };
    const options = { method: 'PATCH', localAddress: '127.0.0.5', headers };
    const sending = request(`${site.url}/api/v1/contests/${slug}`, options).end('{"name":"Renamed"}');
    (await once(sending, 'response'))[0].resume();
    expect((await site.get(`/contests/${slug}/audit`)).entries[0].actor).toMatch(/ 127\.0\.0\.5$/);
  });
});

test('without JOUTE_TRUST_PROXY, forwarding headers are ignored', async () => {
  const site = await serveOnAnyDatabase({ words: ['--jobs', 0], env: { JOUTE_TRUST_PROXY: '' } });
  onTestFinished(() => site.stop());
  expect([await countOf(site, forged('127.0.0.2')), await countOf(site, forged('127.0.0.3'))]).toEqual([
    1, 2,
  ]);
});

test.each(['true', '-1', '127.0.0.1'])('JOUTE_TRUST_PROXY=%s is refused in one line', async (value) => {
  const env = { JOUTE_TRUST_PROXY: value };
  expect(await joute(['serve', '--data', scratch(), '--port', 0], { env })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^.*JOUTE_TRUST_PROXY must be the number of proxies.*\n$/),
  });
});
