import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { see, visit } from '../support/browser.ts';
import { serve } from '../support/joute.ts';
import { chromium, initdb, redisServer } from '../support/programs.ts';
import { startServers } from '../support/servers.ts';
import { runner } from '../support/strategies.ts';

/** Stands before PostgreSQL, and counts the queries that name each thing. */
async function countQueries(databaseUrl, patterns) {
  const url = new URL(databaseUrl);
  const { port } = url;
  const counts = patterns.map(() => 0);
  const proxy = createServer((client) => {
    const database = connect(port, '127.0.0.1');
    client.on('data', (bytes) => {
      for (const [index, pattern] of patterns.entries()) counts[index] += Number(pattern.test(bytes));
    });
    for (const [from, to] of [
      [client, database],
      [database, client],
    ])
      from.on('error', () => to.destroy()).pipe(to);
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  onTestFinished(() => proxy.close());
  url.port = proxy.address().port;
  return { url: url.href, counts };
}

describe.skipIf(!chromium || !initdb || !redisServer)('a full room', () => {
  test('costs the database no more than one viewer, and recovers from a restart', async () => {
    const servers = await startServers();
    onTestFinished(servers.stop);
    // The dispatcher's rounds are the clock, so that the machine's speed does not matter.
    const { url, counts } = await countQueries(servers.env.DATABASE_URL, [/"isWholeMatch"/, /SELECT/]);
    const env = { ...servers.env, DATABASE_URL: url };
    let site = await serve({ env });
    onTestFinished(() => site.stop());
    const { slug, teams, start } = await site.contest(
      { Hares: runner(), Tortoises: runner(2) },
      { matchesPerPairing: 2 },
    );
    await site.finished(await start());
    async function queriesInTenRounds() {
      const [rounds, queries] = counts;
      await vi.waitUntil(() => counts[0] >= rounds + 10, { timeout: 60_000 });
      return counts[1] - queries;
    }

    const page = await visit(site, `/sign-in#${teams.Hares.token}`);
    await page.waitForURL('**/team');
    const openedAt = Date.now();
    await page.goto(`/c/${slug}`);
    await see(page, '2–0');
    const asked = [];
    page.on('request', (request) => request.url().includes('/api/') && asked.push(request.url()));
    // A page asks for changes and a script for whole values. Each of the two has one reading.
    const listen = () => fetch(`${site.url}/api/v1/contests/${slug}/events`);
    const first = await listen();
    const alone = await queriesInTenRounds();

    const streams = [first, ...(await Promise.all(Array.from({ length: 298 }, listen)))];
    expect(await queriesInTenRounds()).toBeLessThan(1.5 * alone);
    // Every page checks who is signed in by the clock, so a slow machine may see that. It asks nothing else.
    expect(asked.filter((address) => !address.endsWith('/session'))).toEqual([]);
    expect(asked.length).toBeLessThanOrEqual((Date.now() - openedAt) / 15_000);
    await start('saturday');
    for (const { body } of streams) {
      let text = '';
      for await (const part of body.pipeThrough(new TextDecoderStream())) {
        text += part;
        if (text.includes('"points":8')) break;
      }
      expect(text).toContain('"points":8');
    }

    await site.stop();
    await see(page, 'Reconnecting');
    site = await serve({ env, port: site.port });
    await site.post(`/contests/${slug}/tournaments`, { kind: 'saturday' });
    await see(page, 'Replaced');
  });
});
