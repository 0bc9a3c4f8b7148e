import { appendFileSync, cpSync, readdirSync, readFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { parse } from 'acorn';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { builtPath } from '#core/own-file.ts';
import { builtInGameIds } from '#games/load.ts';
import { mixColors } from '../../apps/web/compatibility/plugins.mjs';
import { press, see, visit } from '../support/browser.ts';
import { ROOT, serveOnAnyDatabase } from '../support/joute.ts';
import { compatibility, FORGET_NEWER, isLacking } from '../support/oldest-browsers.ts';
import { chromium } from '../support/programs.ts';
import { scratch } from '../support/scratch.ts';
import { IDLER, runner } from '../support/strategies.ts';

let site;
beforeAll(async () => {
  // An organizer's own game may use any syntax that Node has.
  const maze = scratch();
  cpSync(`${ROOT}examples/maze`, maze, { recursive: true });
  appendFileSync(`${maze}/game.ts`, 'class Newer { static { Object.freeze(Newer); } }');
  site = await serveOnAnyDatabase({ words: ['--game', maze] });
});
afterAll(() => site.stop());

const built = (pattern) =>
  readdirSync(builtPath('web/assets'))
    .filter((name) => pattern.test(name))
    .map((name) => [name, readFileSync(builtPath(`web/assets/${name}`), 'utf8')]);

describe('the build', () => {
  test('its styles use only what the oldest browsers have', () => {
    const css = built(/\.css$/)
      .map(([, text]) => text)
      .join('');
    const { properties, selectors, types, 'at-rules': atRules } = compatibility.css;
    const lacking = (pattern, features) =>
      [...new Set([...css.matchAll(pattern)].map(([, name]) => name))].filter(
        (name) =>
          features[name]?.__compat &&
          isLacking(
            features[name],
            ['-webkit-', '-moz-'].filter((prefix) => css.includes(prefix + name)),
          ),
      );
    // Without this one, a wide table's edge does not fade. Finding it also shows that the search works.
    expect(lacking(/[{;]([a-z-]+):/g, properties)).toEqual(['animation-timeline']);
    expect(lacking(/([a-z-]+)\(/g, { ...types, ...types.color, ...types.image })).toEqual([]);
    // A selector with a browser's prefix is meant for that browser alone.
    expect(lacking(/:([a-z][a-z-]*)(?=[^;{}]*{)/g, selectors)).toEqual([]);
    expect(lacking(/@([a-z-]+)/g, atRules)).toEqual([]);
    expect(lacking(/\d([a-z]+)/g, types.length)).toEqual([]);
    // Nesting, ranges in media queries, and colours made from another colour.
    expect(css.match(/&|@media[^{]*[<>]|\(from /g)).toBeNull();
    expect(readFileSync(`${ROOT}apps/web/editor/theme.ts`, 'utf8')).not.toMatch(/color-mix|light-dark|:has/);
  });

  test('a mix of a colour that is not in the palette is refused', () => {
    const { transform } = mixColors(':root { --gold: #f2b632; --tone: var(--gold); }');
    const mix = (name) =>
      transform.call({ error: expect.fail }, `a { color: color-mix(in srgb, var(${name}), red); }`, 'a.css');
    expect(mix('--gold')).toBe('a { color: color-mix(in srgb, #f2b632, red); }');
    expect(() => mix('--tone')).toThrow('uses --tone, which is not a colour in');
  });

  test("its scripts and the games' have no syntax that Safari 16.0 lacks", async () => {
    const scripts = built(/\.js$/);
    for (const path of [...builtInGameIds(), 'maze'].flatMap((id) => [
      `/games/${id}/game.js`,
      `/games/${id}/picture.js`,
    ]))
      scripts.push([path, await site.get(path)]);
    const withLookbehind = [];
    for (const [name, text] of scripts) {
      const tokens = [];
      parse(text, { ecmaVersion: 2022, sourceType: 'module', onToken: tokens });
      const isStaticBlock = ({ value }, index) => value === 'static' && tokens[index + 1].type.label === '{';
      expect(tokens.filter(isStaticBlock), name).toEqual([]);
      if (/\(\?<[=!]/.test(text)) withLookbehind.push(name);
      // Parsing blocks for so long that the server closes an idle connection, which fetch must get to see.
      await setImmediate();
    }
    // The Markdown parser tries lookbehind before it uses it. The rules page is opened without it below.
    expect(withLookbehind).toEqual([expect.stringMatching(/^RulesPage-/)]);
  });

  test('each page has a nonce of its own, and no inline style is allowed without it', async () => {
    const nonces = [];
    for (const path of ['/', '/index.html']) {
      const response = await fetch(site.url + path);
      const [, nonce] = /nonce="([\w+/]{22}==)"/.exec(await response.text());
      expect(response.headers.get('Content-Security-Policy').split(';')).toContain(
        `style-src 'self' 'nonce-${nonce}'`,
      );
      nonces.push(nonce);
    }
    expect(nonces[0]).not.toBe(nonces[1]);
  });
});

describe.skipIf(!chromium)('in Chromium, without what the oldest browsers lack', () => {
  async function visitAsOldest(token, options) {
    const page = await visit(site, '/healthz', { ...options, hasTypeScript: true });
    await page.addInitScript(FORGET_NEWER);
    await page.route('**/analyst-*.js', (route) =>
      route.fulfill({ contentType: 'text/javascript', body: FORGET_NEWER + built(/^analyst-/)[0][1] }),
    );
    await page.goto(`/sign-in#${token}`);
    await page.waitForURL('**/c/**');
    return page;
  }

  test('a team edits, submits, reads the rules and watches a replay', async () => {
    const { slug, teams, start } = await site.contest(
      { Own: runner(), Idlers: IDLER },
      { matchesPerPairing: 2, practice: true, moveMs: 60 },
    );
    // Its ladder would otherwise be played all through the next tests.
    onTestFinished(() => site.patch(`/contests/${slug}`, { settings: { practice: false } }));
    await site.finished(await start());
    const page = await visitAsOldest(teams.Own.token);
    expect(await page.evaluate(() => ['map' in [].values(), 'try' in Promise])).toEqual([false, false]);
    expect(await page.getByText('too old').count()).toBe(0);

    await page.getByRole('link', { name: 'Editor', exact: true }).click();
    await page.getByLabel('Your strategy').fill(`${runner(1)}\nconst unused = () => nowhere;`);
    await page.locator('.cm-lintRange', { hasText: 'nowhere' }).waitFor();
    expect(await page.locator('.editor style').count()).toBe(1);
    expect(await page.locator('.cm-editor').evaluate((each) => getComputedStyle(each).display)).toBe('flex');
    await press(page, 'Submit');
    await see(page, /DumbIA \d–\d/);
    await page.getByRole('link', { name: 'Version 2' }).first().click();
    await page.locator('ins', { hasText: 'nowhere' }).waitFor();

    await page.goto(`/c/${slug}/rules`);
    await see(page, 'east 1, north 2');
    await page.goto(`/c/${slug}`);
    await page.getByRole('link', { name: '2–0' }).first().click();
    await page.locator('.matches a').first().click();
    await see(page, 'Decision times');
  });

  test.each(builtInGameIds())('%s is played by hand', async (game) => {
    const { slug, teams } = await site.contest({ Own: null }, {}, game);
    const page = await visitAsOldest(teams.Own.token);
    await page.goto(`/c/${slug}/team/play`);
    if (game !== '2048') {
      await page.getByLabel('Opponent').selectOption('random');
      await page.getByLabel('Your seat').selectOption('1');
    }
    await press(page, 'Start the match');
    await see(page, 'Your turn');
    // The moves of poker and of 2048 have no place in the picture, so they are buttons.
    const name = { leduc: 'call', 2048: /^(up|down)$/ }[game];
    const moves = name ? page.getByRole('button', { name }) : page.locator('.target');
    await expect.poll(() => moves.count()).toBeGreaterThan(0);
  });

  test("the organizer's pages open", async () => {
    const { slug } = await site.contest({ Own: null });
    const page = await visitAsOldest(site.token);
    for (const [path, text] of [
      ['', 'Start Friday'],
      ['teams', 'Own'],
      ['settings', 'Save'],
    ]) {
      await page.goto(`/c/${slug}/organize/${path}`);
      await see(page, text);
    }
  });

  test.each([
    ['en-GB', 'This browser is too old for this site.'],
    ['fr-CA', 'Ce navigateur est trop ancien pour ce site.'],
  ])('a browser that cannot parse the site is told so, in %s', async (locale, words) => {
    const page = await visit(site, '/healthz', { locale });
    await page.addInitScript(() => {
      delete Array.prototype.toSorted;
      Object.defineProperty(HTMLBodyElement.prototype, 'style', { value: {} });
    });
    await page.route('**/assets/{index,polyfills}-*.js', (route) =>
      route.fulfill({ contentType: 'text/javascript', body: 'syntax from the future' }),
    );
    const errors = [];
    page.removeAllListeners('pageerror').on('pageerror', ({ name }) => errors.push(name));
    await page.goto('/');
    expect(await page.getByRole('alert').innerText()).toContain(words);
    expect(errors).toEqual(['SyntaxError', 'SyntaxError']);
    expect(() => parse(built(/^browser-check-/)[0][1], { ecmaVersion: 5 })).not.toThrow();
  });
});
