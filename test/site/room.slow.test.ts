import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { inspect, press, see, visit } from '../support/browser.ts';
import { serveOnAnyDatabase } from '../support/joute.ts';
import { chromium } from '../support/programs.ts';
import { IDLER, runner, thinking } from '../support/strategies.ts';

describe.skipIf(!chromium)('in a browser', () => {
  let site;
  beforeAll(async () => {
    site = await serveOnAnyDatabase();
    await site.patch('/contests/walle', {
      settings: { practice: false, openings: 'none', matchesPerPairing: 4 },
    });
  });
  afterAll(() => site.stop());

  async function signUp(name) {
    const page = await visit(site, '/');
    await page.getByRole('link', { name: 'Sign up your team' }).click();
    await page.getByLabel('Team name').fill(name);
    if (name === 'Tortoises') await inspect(page, 'sign-up');
    await press(page, 'Sign up');
    await see(page, 'Upload a strategy');
    return page;
  }
  async function upload(page, source, verdict) {
    await page
      .getByLabel('Strategy file')
      .setInputFiles({ name: 'IATeam01.ts', mimeType: 'video/mp2t', buffer: Buffer.from(source) });
    await press(page, 'Upload');
    await see(page, verdict);
  }
  const standings = (page) =>
    page.locator('.standings tbody tr').evaluateAll((rows) =>
      rows.map((row) =>
        [...row.cells]
          .map((cell) => cell.textContent)
          .filter(Boolean)
          .join('|'),
      ),
    );

  test('teams sign up and upload, the organizer starts both days, and the room watches', async () => {
    const SLY = '<img src=x onerror=alert(1)>';
    const room = await visit(site, '/', { viewport: { width: 1920, height: 1080 } });
    await see(room, 'The Wall-e challenge');
    await room.evaluate(() => Object.assign(window, { neverReloaded: true }));
    const organizer = await visit(site, `/sign-in#${site.token}`);
    await press(organizer, 'Start Friday');
    await see(organizer, 'needs at least two teams');
    expect(organizer.url()).not.toContain(site.token);

    const hares = await signUp('Les Lièvres');
    await hares.reload();
    const link = await hares.getByLabel('Secret link of').inputValue();
    const [download] = await Promise.all([
      hares.waitForEvent('download'),
      hares.getByRole('link', { name: 'IATeam01.ts' }).click(),
    ]);
    expect(download.suggestedFilename()).toBe('IATeam01.ts');
    await upload(hares, readFileSync(await download.path()), 'Your entry');
    await upload(
      hares,
      'export function decidePlay(state) {\n  return state.legalMoves()[0;\n}',
      'line 2, column 30',
    );
    await see(hares, 'Version 1 is still your entry');
    await inspect(hares, 'team');
    const tortoises = await signUp('Tortoises');
    // The room must have the time to see a tournament half played.
    await upload(tortoises, runner(2, `if (state.numTurn < 2) { ${thinking(300)} }`), 'Your entry');
    await upload(await signUp(SLY), IDLER, 'Your entry');
    await see(room, '3 teams so far');
    await inspect(room, 'lobby');

    await organizer.getByRole('button', { name: 'Start Friday' }).dblclick();
    await see(room, 'Trial run');
    await room.getByText(/^([1-9]|1[01]) of 12 matches/).waitFor();
    await see(room, '12 of 12 matches');
    expect(await standings(room)).toEqual(['1|Les Lièvres|8|0|0', '2|Tortoises|4|0|4', `3|${SLY}|0|0|8`]);

    const teammate = await visit(site, link);
    await upload(teammate, runner(3), 'Version 3');
    await press(organizer, 'Start Saturday');
    await press(organizer, 'Confirm 3 teams and start');
    await see(room, 'Official result');
    await expect
      .poll(() => standings(room))
      .toEqual(['1|Tortoises|8|0|0|8', '2|Les Lièvres|4|0|4|5', `3|${SLY}|0|0|8|3`]);
    await expect
      .poll(() => room.locator('.cross tbody tr').first().locator('td').allTextContents())
      .toEqual(['', '4–0', '4–0']);
    expect(await room.evaluate(() => window.neverReloaded)).toBe(true);
    await inspect(room, 'leaderboard');

    await press(organizer, 'Run Saturday again');
    await press(organizer, 'Go back');
    expect((await site.get('/contests/walle/tournaments')).tournaments).toHaveLength(2);
    await press(organizer, 'Run Saturday again');
    await press(organizer, 'Run it again');
    await see(room, 'Replaced');
  });

  test('a stranger can read the rules, and cannot organize', async () => {
    const page = await visit(site, '/c/walle/rules');
    for (const text of ['east 1, north 2', 'timeLeftMs()', '500 ms of CPU', 'Starter file'])
      await see(page, text);
    await see(page, 'Only Saturday’s counts');
    const challenge = await page.locator('h2:text-is("The challenge") + ul').innerText();
    expect(challenge).not.toMatch(/\b(stage|seed|weight|format)/i);
    expect(challenge).toContain('they share a rank.†');
    // Names are copied from the screen, so a heading's capitals must not reach them.
    expect(await page.locator('code').allInnerTexts()).toEqual(
      expect.arrayContaining(['state.board', 'breadthFirst(graph)']),
    );
    await inspect(page, 'rules');
    await page.getByRole('link', { name: 'Organizers' }).click();
    await page.getByLabel('Secret link or token').fill('wrong');
    await press(page, 'Sign in');
    await see(page, 'This link or token is not valid');
    await inspect(page, 'sign-in');
  });
});
