// A team's main steps, in the two engines that the other tests do not run.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { By, Key, until } from 'selenium-webdriver';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { serveOnAnyDatabase } from '../support/joute.ts';
import { scratch } from '../support/scratch.ts';
import { IDLER, runner } from '../support/strategies.ts';
import { BROWSER_NAMES, missingPrograms, ORIGIN, openBrowser } from './drivers.ts';

let site;
beforeAll(async () => {
  site = await serveOnAnyDatabase();
});
afterAll(() => site.stop());

const TYPED = 'export const decidePlay = (state: any) => state.legalMoves()[0];';
const IN_EDITOR = 'return document.querySelector(".editor")?.shadowRoot?.querySelector(arguments[0]) ?? null';

function actionsIn(browser, name) {
  const find = (locator) => browser.wait(until.elementLocated(locator), 60_000);
  return {
    find,
    findInEditor: (css) => browser.wait(() => browser.executeScript(IN_EDITOR, css), 60_000, `No ${css}`),
    see: (text) =>
      expect.poll(() => browser.executeScript('return document.body.textContent')).toContain(text),
    press: async (words) =>
      (await find(By.xpath(`(//button|//a)[normalize-space()="${words}"][not(@disabled)]`))).click(),
    async photograph(page) {
      const folder = process.env.JOUTE_SCREENSHOTS;
      if (folder) writeFileSync(`${folder}/${page}-${name}.png`, await browser.takeScreenshot(), 'base64');
    },
  };
}

test.for(BROWSER_NAMES)('in %s, a team signs in, edits, uploads and watches', async (name, { skip }) => {
  const missing = missingPrograms(name);
  if (missing.length > 0) {
    const reason = `${name} needs ${missing.join(' and ')} on the PATH.`;
    if (process.env.JOUTE_TEST_EVERYTHING) throw new Error(`JOUTE_TEST_EVERYTHING is set, and ${reason}`);
    console.log(`Skipping: ${reason}`);
    skip();
  }
  const { slug, teams, start } = await site.contest(
    { Own: null, Idlers: IDLER },
    { matchesPerPairing: 2, languages: ['typescript', 'python'] },
  );
  const browser = await openBrowser(name, site);
  console.log(`Testing the site in ${name} ${(await browser.getCapabilities()).getBrowserVersion()}.`);
  const { find, findInEditor, see, press, photograph } = actionsIn(browser, name);

  await browser.get(`${ORIGIN}/sign-in`);
  await (await find(By.name('link'))).sendKeys(teams.Own.token, Key.ENTER);
  await see('Upload a strategy');
  expect(await browser.findElements(By.css('[role=alert]'))).toEqual([]);

  await press('Editor');
  await (await findInEditor('.cm-line')).click();
  expect(await (await findInEditor('.cm-editor')).getCssValue('display')).toBe('flex');
  const type = (keys) => browser.actions().sendKeys(keys).perform();
  await browser.actions().keyDown(Key.CONTROL).sendKeys('a').keyUp(Key.CONTROL).perform();
  await type(`${TYPED} nowhere;`);
  // Only the worker's TypeScript knows that this name is undefined.
  await expect.poll(async () => (await findInEditor('.cm-lintRange')).getText()).toBe('nowhere');
  await photograph('editor');
  await type(Key.BACK_SPACE.repeat(' nowhere;'.length));
  await press('Submit');
  await see('Your entry');
  const { submissions } = await site.get(`/contests/${slug}/submissions`, teams.Own.token);
  expect(await site.get(`/submissions/${submissions[0].id}/source`, teams.Own.token)).toBe(TYPED);

  // Python's checker is WebAssembly, which only its worker's own security policy allows.
  await (await find(By.css('option[value=python]'))).click();
  await expect.poll(async () => (await findInEditor('.cm-content')).getText()).toContain('decide_play');
  await (await findInEditor('.cm-line')).click();
  await browser.actions().keyDown(Key.CONTROL).sendKeys('a').keyUp(Key.CONTROL).perform();
  await type('print x');
  await expect.poll(async () => (await findInEditor('.cm-lintRange-error')).getText()).toBe('x');

  await press('Uploads');
  const file = join(scratch({ 'IATeam01.ts': runner() }), 'IATeam01.ts');
  await (await find(By.css('input[type=file]'))).sendKeys(file);
  await press('Upload');
  await find(By.xpath('//*[@class="version"][contains(., "Version 2")][contains(., "Your entry")]'));

  await browser.get(`${ORIGIN}/c/${slug}`);
  await see('2 teams so far');
  await start();
  await see('2 of 2 matches');
  await photograph('leaderboard');

  await press('2–0');
  await (await find(By.css('.matches a'))).click();
  await (await find(By.css('input[type=range]'))).sendKeys(Key.HOME);
  await see('Turn 0 of');
  await press('Next');
  await see('Turn 1 of');
  await find(By.css('.board .paint-seat-0'));
  await photograph('replay');

  // The French phrases are awaited at the top of a module, which WebKit has been known to get wrong.
  await press('Français');
  await see('Temps de décision');
});
