import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { see, visit } from '../support/browser.ts';
import { copyCheckout } from '../support/checkout.ts';
import { client } from '../support/client.ts';
import { launch } from '../support/joute.ts';
import { chromium } from '../support/programs.ts';
import { freePort } from '../support/scratch.ts';
import { runner } from '../support/strategies.ts';

const { cwd, edit } = copyCheckout();
let dev;
let site;
beforeAll(async () => {
  const env = { DATABASE_URL: `postgresql://127.0.0.1:${await freePort()}/real` };
  dev = launch(['--port', 0, '--jobs', 1], { cwd, env, bin: join(cwd, 'scripts/dev.mjs') });
  const [, url, token] = await dev.printed(/Organizers +(\S+)\/sign-in#(.+)\n/);
  site = { url, ...client(url, token) };
});
afterAll(async () => expect(await dev.stop()).toMatchObject({ code: 0 }));

/** Edits a file, and gives the line of the edit once that is printed. */
async function save(path, before, after, outcome = /Restarted/) {
  dev.stderr = '';
  const line = edit(path, before, after);
  await dev.printed(outcome, 'stderr');
  return line;
}
const health = async () => (await fetch(`${site.url}/healthz`)).status;

test('it keeps away from real data, and does not serve its own', async () => {
  expect(dev.stderr).toContain('DATABASE_URL is ignored');
  expect(['data', 'data-dev'].map((name) => existsSync(join(cwd, name)))).toEqual([false, true]);
  expect((await fetch(`${site.url}/@fs${cwd}/data-dev/socket-url`)).status).toBe(403);
});

test('a save restarts the server and the worker, on the same data and sign-in', async () => {
  const { teams } = await site.contest({ A: null });
  await save('apps/server/app.ts', "'/healthz'", "'/healthz/moved'");
  expect((await fetch(`${site.url}/healthz/moved`)).status).toBe(200);
  await save('apps/server/app.ts', "'/healthz/moved'", "'/healthz'");
  await save('apps/worker/main.ts', 'const logger', "console.error('a new worker');\nconst logger");
  expect(dev.stderr).toMatch(/a new worker\nRestarted the worker in \d+ ms, for apps\/worker\/main.ts/);
  await save(
    'packages/store/queue-backend.ts',
    'export const QUEUES',
    "console.error('a new queue');\nexport const QUEUES",
  );
  expect(dev.stderr.match(/a new queue/g)).toHaveLength(2);
  expect(await site.verdict(await site.upload(teams.A, runner()))).toMatchObject({ status: 'accepted' });
});

test('a save that does not compile leaves the server running', async () => {
  const line = await save('apps/server/app.ts', 'const app', 'const const app', /Waiting for the next save/);
  expect(dev.stderr).toContain(`apps/server/app.ts:${line}:`);
  expect(await health()).toBe(200);
  await save('apps/server/app.ts', 'const const', 'const');
});

test("a crash names the source's line, and the next save mends it", async () => {
  const crash = "if (Date.now()) throw new Error('oops');";
  const line = await save(
    'apps/server/app.ts',
    'const app',
    `${crash} const app`,
    /Waiting for the next save/,
  );
  expect(dev.stderr).toMatch(new RegExp(`Error: oops\\s+at \\w+ \\(.*apps.server.app\\.ts:${line}:`));
  await save('apps/server/app.ts', crash, '');
  expect(await health()).toBe(200);
});

test.runIf(chromium)('a saved component changes in the open page, which keeps what was typed', async () => {
  const page = await visit(site, `${site.url}/sign-in`);
  await page.locator('input').fill('half typed');
  edit('apps/web/frame/SignInPage.tsx', '<SignInForm />', '<SignInForm /><p>Just saved</p>');
  await see(page, 'Just saved');
  expect(await page.locator('input').inputValue()).toBe('half typed');
  await page.close();
});

test.runIf(chromium)("the browser's console names a missing translation, and nothing else", async () => {
  const { slug, teams } = await site.contest({ A: null });
  edit('apps/web/team/UploadsPage.tsx', "t('Upload a strategy')", "t('Not translated')");
  const page = await visit(site, `${site.url}/sign-in`, { locale: 'fr-FR' });
  const said = new Set();
  page.on('console', (line) => ['warning', 'error'].includes(line.type()) && said.add(line.text()));
  await page.locator('input').fill(teams.A.token);
  await page.keyboard.press('Enter');
  await page.waitForURL(`**/c/${slug}/team`);
  await see(page, 'Not translated');
  expect([...said]).toEqual(['fr.json lacks "Not translated".']);
});
