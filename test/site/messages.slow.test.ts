// What a team reads when something is wrong with its file, on a phone.

import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { withClient } from '#store/client.ts';
import { startEmbedded } from '#store/embedded/embedded.ts';
import { inspect, openArchive, see, visit, visitAs } from '../support/browser.ts';
import { formOf } from '../support/client.ts';
import { desk, emptyData, serveOnAnyDatabase } from '../support/joute.ts';
import { chromium } from '../support/programs.ts';
import { answersIn, loadDump, RELEASE, serveReleased } from '../support/released.ts';
import { PROJECT, RAR, zipOf } from '../support/zips.ts';

const PHONE = { width: 390, height: 800 };
const NOT_A_ZIP = 'is an archive in the RAR format, and Joute opens only zips.';

let site;
let slug;
let teams;
beforeAll(async () => {
  site = await serveOnAnyDatabase();
  ({ slug, teams } = await site.contest({ Marks: null, Zips: null, Typing: null }));
  await site.patch(`/contests/${slug}`, { settings: { languages: ['typescript', 'python'] } });
});
afterAll(() => site.stop());

async function onPhone(team, path, locale = 'en-GB') {
  const page = await visitAs(site, { token: team.token, slug }, path, { locale });
  await page.setViewportSize(PHONE);
  return page;
}

test('a RAR is told to be a zip by the check, the kit and a collection', async () => {
  for (const name of ['bot.rar', 'bot.zip'])
    expect(await site.verdict(await site.upload(teams.Zips, RAR, name))).toMatchObject({
      status: 'rejected',
      message: expect.stringContaining(`${name} ${NOT_A_ZIP}`),
    });
  const { run } = desk({ 'bot.rar': RAR });
  expect(JSON.parse((await run(['check', 'bot.rar', '--json'])).stdout)).toMatchObject({
    accepted: false,
    message: expect.stringContaining(NOT_A_ZIP),
  });
  const link = `${site.url}/sign-in#${teams.Zips.token}`;
  expect((await run(['submit', 'bot.rar', '--token', link, '--language', 'fr'])).stderr).toContain(
    'bot.rar est une archive au format RAR',
  );
  const collect = (name) =>
    site.call('POST', `/contests/${slug}/collect`, { body: formOf({ [name]: RAR }, 'files') });
  expect((await collect('class.rar')).body.files).toMatchObject([{ fate: 'not-zip' }]);
  expect((await collect('class.zip')).body.error.message).toContain(`class.zip ${NOT_A_ZIP}`);
});

/** Runs in the page. It gives the character that is drawn above the first `^`, if that mark is in view. */
function aboveTheMark(quote) {
  const walker = document.createTreeWalker(quote, NodeFilter.SHOW_TEXT);
  const signs = [];
  while (walker.nextNode())
    for (let at = 0; at < walker.currentNode.length; at++) {
      const range = new Range();
      range.setStart(walker.currentNode, at);
      range.setEnd(walker.currentNode, at + 1);
      signs.push({ sign: range.toString(), box: range.getBoundingClientRect() });
    }
  const mark = signs.find(({ sign }) => sign === '^').box;
  const { left, right } = quote.getBoundingClientRect();
  if (mark.left < left || mark.right > right) return null;
  const isAbove = ({ box }) => Math.abs(box.left - mark.left) < 2 && box.top < mark.top;
  return signs
    .filter(isAbove)
    .map(({ sign }) => sign)
    .join('');
}

describe.skipIf(!chromium)('on a phone', () => {
  const LONG = 'a_rather_long_name_for_a_number =\t1 + 2 + 3 + 4 + 5 + 6 + 7 +\t8';

  test.each([
    ['bot.ts', `export function decidePlay() {\n\tconst ${LONG} + ?;\n}\n`, '?'],
    ['bot.py', `def decide_play(state):\n\t${LONG} + ?\n`, '?'],
    ['bot.py', `def decide_play(state):\n\t${LONG} / 0\n`, '/'],
  ])('the marks of %s point at their column, in French too (%#)', async (name, code, sign) => {
    const { id } = await site.verdict(await site.upload(teams.Marks, code, name));
    const page = await onPhone(teams.Marks, `team/v/${id}`, 'fr-FR');
    const quote = page.getByRole('group', { name: 'La ligne en cause' }).last();
    await expect.poll(() => quote.evaluate(aboveTheMark)).toBe(sign);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
    const scrolled = await quote.evaluate((box) => box.scrollLeft);
    await quote.press('ArrowLeft');
    await expect.poll(() => quote.evaluate((box) => box.scrollLeft)).toBeLessThan(scrolled);
    if (sign === '/') await inspect(page, 'marks');
  });

  test('a damaged zip offers no second try, and a lost connection does', async () => {
    const { id } = await site.verdict(await site.upload(teams.Zips, zipOf(PROJECT).subarray(0, 90), 'a.zip'));
    const page = await onPhone(teams.Zips, `team/v/${id}`);
    await page.getByRole('alert').getByText('a.zip is damaged').waitFor();
    const retry = page.getByRole('button', { name: 'Try again' });
    expect(await retry.count()).toBe(0);
    await page.route('**/files', (route) => route.abort());
    await page.reload();
    await retry.waitFor();
  });

  test("the editor marks Python's errors, and loads its checker only for Python", async () => {
    const page = await onPhone(teams.Typing, 'team/editor', 'fr-FR');
    const code = page.locator('.cm-content');
    await code.waitFor();
    expect(page.workers().filter((worker) => worker.url().includes('python'))).toEqual([]);
    await page.getByLabel('Langage').selectOption('python');
    await see(page, 'decide_play');
    await code.fill('if x = 1: pass');
    await expect.poll(() => page.locator('.cm-lintRange-error').allTextContents()).toEqual(['=']);
    await code.press('ControlOrMeta+Shift+M');
    await see(page, 'Pour comparer, écrivez ==.');
    await code.fill('if x == 1: pass');
    await page.locator('.cm-lintRange-error').waitFor({ state: 'detached' });
  });
});

test.skipIf(!chromium)("a verdict that a release stored is shown without its worker's name", async () => {
  const { path, body: record } = answersIn(`${RELEASE}/answers.json`).answers.find(
    ({ path, body }) => /^\/matches\/\d+$/.test(path) && body.detail?.includes('worker judge:'),
  );
  const data = emptyData();
  const embedded = await startEmbedded(data);
  await loadDump(embedded.url, `${RELEASE}/database.sql`);
  await withClient(embedded.url, (client) =>
    client.query('UPDATE public."Submission" SET message = $1 WHERE id = 1', [record.detail]),
  ).finally(() => embedded.close());
  const old = await serveReleased({ data });

  const id = path.split('/')[2];
  const shown = record.detail.replace(`, worker ${record.receipt.worker}`, '');
  expect(await old.get('/submissions/1')).toMatchObject({ message: shown });
  expect(await old.get(path, null)).toMatchObject({ detail: record.detail, receipt: record.receipt });
  const address = `/c/walle/m/${id}`;
  expect((await desk({}).run(['replay', old.url + address])).stdout).toContain(shown);
  const page = await visit(old, address, { locale: 'fr-FR' });
  await see(page, /pic de mémoire de \d+ Mo\)/);
  expect(await page.locator('body').textContent()).not.toContain(record.receipt.worker);
  const archive = await openArchive(old, 'walle');
  await archive.goto(`${archive.url().split('#')[0]}#/t/${record.tournament}/m/${id}`);
  await see(archive, shown);
});
