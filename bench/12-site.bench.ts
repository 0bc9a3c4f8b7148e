// What each page downloads, and how soon the leaderboard shows on a slow phone on a hall's Wi-Fi.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { onTestFinished, test } from 'vitest';
import { visit, visitAs } from '../test/support/browser.ts';
import { runner } from '../test/support/strategies.ts';
import { contestOf, median, platform, report, untilFinished } from './support.ts';

/** Lighthouse's slow 4G, and its mid-range phone, which is four times as slow as a desktop. */
const NETWORK = { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 93_750 };
const CPU_SLOWDOWN = 4;
const PHONE = { viewport: { width: 390, height: 800 } };

async function forgetCache(page) {
  await page.goto('about:blank');
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Network.enable');
  await devtools.send('Network.clearBrowserCache');
  return devtools;
}

/** Another port for the site, which counts every byte that is sent to browsers, their workers and streams included. */
async function meterOf(site) {
  const meter = { bytes: 0, port: 0 };
  const server = createServer((browser) => {
    const upstream = connect(site.port, '127.0.0.1').on('data', ({ length }) => {
      meter.bytes += length;
    });
    pipeline(browser, upstream, browser, () => {});
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return Object.assign(meter, { port: server.address().port });
}

test('the site on a slow network', async () => {
  const site = await platform('embedded', 2);
  const sources = Array.from({ length: 30 }, (_, team) => runner(team % 3));
  const { slug, start, teams } = await contestOf(site, sources, { matchesPerPairing: 1 });
  const id = await start();
  await untilFinished(site, id);
  const [match] = await site.matches(id);

  for (const locale of ['en-GB', 'fr-FR']) {
    const times = [];
    for (let run = 0; run < 7; run++) {
      const page = await visit(site, '/healthz', { ...PHONE, locale });
      const devtools = await forgetCache(page);
      await devtools.send('Network.emulateNetworkConditions', NETWORK);
      await devtools.send('Emulation.setCPUThrottlingRate', { rate: CPU_SLOWDOWN });
      await page.addInitScript(() => {
        const look = () => {
          if (document.querySelector('tbody')?.textContent.includes('Team 29'))
            window.shownMs = performance.now();
          else requestAnimationFrame(look);
        };
        look();
      });
      await page.goto(`/c/${slug}`, { waitUntil: 'commit' });
      await setTimeout(3500);
      times.push(await page.evaluate(() => window.shownMs));
      await page.context().close();
    }
    report(`The leaderboard on a first visit, in ${locale}`, `${(median(times) / 1000).toFixed(2)} s`);
  }

  const [team, organizer] = [teams['Team 0'], { token: site.token, slug }];
  const pages = [
    ['the leaderboard', team, ''],
    ['a replay', team, `m/${match.id}`],
    ['the rules', team, 'rules'],
    ["a team's uploads", team, 'team'],
    ['the editor', team, 'team/editor'],
    ["the organizers' page", organizer, 'organize'],
  ];
  const meter = await meterOf(site);
  for (const [name, person, path] of pages) {
    const page = await visitAs({ ...site, port: meter.port }, person, 'ceremony');
    await forgetCache(page);
    meter.bytes = 0;
    await page.goto(`/c/${slug}/${path}`);
    await setTimeout(4000);
    report(`A first visit to ${name}`, `${(meter.bytes / 1000).toFixed(0)} kB`);
    await page.context().close();
  }
});
