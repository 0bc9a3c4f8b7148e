import { chromium as driver } from 'playwright-core';
import { afterAll, afterEach, expect } from 'vitest';
import { chromium } from './programs.ts';

/** Browsers trust localhost more than a room's address, so the tests give the site another name. */
const HOST = 'joute.test';

let browser;
const complaints = [];
afterEach(() => expect(complaints.splice(0)).toEqual([]));
afterAll(() => browser?.close());

/** A new person at a new computer. Any script error, blocked resource or outside request fails the test. */
export async function visit(site, path, options = {}) {
  browser ??= await driver.launch({
    executablePath: chromium,
    args: [`--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND`, '--no-proxy-server'],
  });
  const context = await browser.newContext({ baseURL: `http://${HOST}:${site.port}`, ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on(
    'console',
    (message) => message.text().includes('Content Security Policy') && complaints.push(message.text()),
  );
  page.on('request', (request) => new URL(request.url()).hostname === HOST || complaints.push(request.url()));
  await page.goto(path);
  return page;
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
export const see = (page, text) => page.getByText(text).first().waitFor();

/** With JOUTE_SCREENSHOTS set to a folder, the browser tests leave a picture of each page there. */
export async function screenshot(page, name) {
  if (process.env.JOUTE_SCREENSHOTS)
    await page.screenshot({ path: `${process.env.JOUTE_SCREENSHOTS}/${name}.png`, fullPage: true });
}
