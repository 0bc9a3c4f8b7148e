import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { chromium as driver } from 'playwright-core';
import { afterAll, afterEach, expect } from 'vitest';
import { chromium } from './programs.ts';
import { scratch } from './scratch.ts';

/** Browsers trust localhost more than a room's address, so the tests give the site another name. */
const HOST = 'joute.test';

let browser;
const complaints = [];
afterEach(async () => {
  // A page that stayed open would go on polling, and slow every later test.
  await Promise.all(browser?.contexts().map((context) => context.close()) ?? []);
  expect(complaints.splice(0)).toEqual([]);
});
afterAll(() => browser?.close());

/** Runs in the page. TypeScript takes seconds to start in each editor, and most tests ask it nothing. */
function leaveOutTypeScript() {
  window.Worker = new Proxy(Worker, {
    construct: (Real, words) =>
      String(words[0]).includes('/analyst')
        ? Object.assign(new MessageChannel().port1, { terminate() {} })
        : new Real(...words),
  });
}

/** Runs in the page. It shows up a page that can be used before it has all that it needs, and a test that does not wait. */
function delayReads(ms) {
  const send = window.fetch;
  window.fetch = async (address, options) => {
    const response = await send(address, options);
    if ((options?.method ?? 'GET') === 'GET')
      await new Promise((resolve) => setTimeout(resolve, ms * (0.5 + Math.random())));
    return response;
  };
}

/**
 * A new person at a new computer. Any script error, blocked resource or outside request fails the test.
 * The editor marks and completes TypeScript only with `hasTypeScript`.
 */
export async function visit(site, path, { hasTypeScript = false, ...options } = {}) {
  browser ??= await driver.launch({
    executablePath: chromium,
    args: [
      `--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
      '--no-proxy-server',
      // Without a graphics card Chromium emulates one, which costs more than drawing directly.
      '--disable-gpu',
    ],
  });
  const context = await browser.newContext({
    baseURL: `http://${HOST}:${site.port}`,
    // Drawing a badge that pulses takes a tenth of a core.
    reducedMotion: 'reduce',
    ...options,
  });
  if (!hasTypeScript) await context.addInitScript(leaveOutTypeScript);
  if (process.env.JOUTE_READ_DELAY_MS)
    await context.addInitScript(delayReads, Number(process.env.JOUTE_READ_DELAY_MS));
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on(
    'console',
    (message) => message.text().includes('Content Security Policy') && complaints.push(message.text()),
  );
  page.on(
    'request',
    (request) =>
      // A page on disk has no host.
      [HOST, '127.0.0.1', ''].includes(new URL(request.url()).hostname) || complaints.push(request.url()),
  );
  await page.goto(path);
  return page;
}

/** A new person who is signed in, at that page of the contest. Opening their secret link would load the site twice. */
export async function visitAs(site, { token, slug }, path, options) {
  const { headers } = await site.call('POST', '/session', { token: null, body: { token } });
  const [name, value] = headers.get('Set-Cookie').split(/[=;]/);
  const cookie = { name, value, domain: HOST, path: '/', httpOnly: true, sameSite: 'Strict' };
  return visit(site, `/c/${slug}/${path}`, { storageState: { cookies: [cookie] }, ...options });
}

/** A new person who has unzipped the contest's archive, and opened its site with no network. */
export async function openArchive(site, slug) {
  const folder = scratch();
  const { bytes } = await site.call('GET', `/contests/${slug}/archive.zip`);
  for (const [path, content] of Object.entries(unzipSync(bytes))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return visit(site, pathToFileURL(join(folder, 'index.html')).href, { offline: true });
}

export async function newTab(page, path = page.url()) {
  const tab = await page.context().newPage();
  tab.setDefaultTimeout(60_000);
  await tab.goto(path);
  return tab;
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
export const see = (page, text) => page.getByText(text).first().waitFor();

/** The bytes that a link gives. */
export async function download(page, name, role = 'link') {
  const started = page.waitForEvent('download');
  await page.getByRole(role, { name }).first().click();
  return buffer(await (await started).createReadStream());
}

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** Runs in the page. A finding has the impact of its rule, so the lesser rules need not run. */
async function seriousFaults() {
  const lesser = window.axe._audit.rules.filter(({ impact }) => impact === 'minor' || impact === 'moderate');
  const rules = Object.fromEntries(lesser.map(({ id }) => [id, { enabled: false }]));
  const { violations } = await window.axe.run({ rules, resultTypes: ['violations'], preload: false });
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}

const VIEWS = {
  projector: { viewport: { width: 1920, height: 1080 }, colorScheme: 'light' },
  phone: { viewport: { width: 390, height: 800 }, colorScheme: 'dark' },
};

/**
 * The page as it stands must fit a phone and a projector, and axe must find nothing serious, light
 * or dark. With JOUTE_SCREENSHOTS set to a folder, a picture of each is left there.
 */
export async function inspect(page, name) {
  const before = page.viewportSize();
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
  for (const [view, { viewport, colorScheme }] of Object.entries(VIEWS)) {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    if (process.env.JOUTE_SCREENSHOTS)
      await page.screenshot({ path: `${process.env.JOUTE_SCREENSHOTS}/${name}-${view}.png`, fullPage: true });
    expect.soft(await page.evaluate(seriousFaults), `${name} on a ${view}`).toEqual([]);
    expect
      .soft(await page.evaluate(() => document.documentElement.scrollWidth), `${name} on a ${view}`)
      .toBe(viewport.width);
  }
  await page.setViewportSize(before);
}
