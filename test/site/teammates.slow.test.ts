import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { inspect, newTab, press, see, visit, visitAs } from '../support/browser.ts';
import { serveOnAnyDatabase } from '../support/joute.ts';
import { chromium } from '../support/programs.ts';
import { doing } from '../support/strategies.ts';
import { hurry } from './polls.ts';

describe.skipIf(!chromium)('teammates, tabs and shared computers', () => {
  let site;
  beforeAll(async () => {
    site = await serveOnAnyDatabase();
  });
  afterAll(() => site.stop());

  const file = (mark) => `// ${mark}\n${doing('')}`;
  const editorOf = (page) => page.getByLabel('Your strategy');
  const WARNING = 'after you began this draft';
  async function editing(team, text, prepare = (page) => page) {
    const page = await prepare(await visitAs(site, team, 'team/editor'));
    await editorOf(page).fill(text);
    return page;
  }
  const uploadsOf = async (team) =>
    (await site.get(`/contests/${team.slug}/submissions`, team.token)).submissions;
  const stored = (page) => page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));

  test("answering the warning opens the teammate's file, and leaves a way back to the draft", async () => {
    const { teams } = await site.contest({ Own: file('first') });
    await site.verdict(teams.Own.submission);
    const page = await editing(teams.Own, file('mine'), hurry);
    await site.upload(teams.Own, file('theirs'));
    await see(page, WARNING);
    await press(page, 'Replace the draft');
    await press(page, 'Replace it');
    await see(page, '// theirs');
    await page.getByText(WARNING).waitFor({ state: 'detached' });

    await page.reload();
    await press(page, 'Go back to this draft');
    await see(page, '// mine');
    await inspect(page, 'editor-aside');
    await press(page, 'Open version 2, and put my draft aside');
    await see(page, '// theirs');
  });

  test('a submit that is rejected leaves the warning', async () => {
    const { teams } = await site.contest({ Own: null });
    const page = await editing(teams.Own, 'not a strategy', hurry);
    await site.verdict(await site.upload(teams.Own, file('theirs')));
    await see(page, WARNING);
    await press(page, 'Submit');
    await see(page, 'Rejected');
    await see(page, 'Version 1 became your entry');
    await page.reload();
    await see(page, 'Version 1 became your entry');
  });

  test('of two submits within a moment, the later is told, and can then replace the other', async () => {
    const { teams } = await site.contest({ Own: null });
    const page = await editing(teams.Own, file('mine'));
    const overtake = async (route) => {
      await site.upload(teams.Own, file('theirs'));
      await route.continue();
    };
    await page.route('**/submissions?basedOn=*', overtake, { times: 1 });
    await press(page, 'Submit');
    await see(page, 'a file that you have not seen');
    await see(page, WARNING);
    expect(await uploadsOf(teams.Own)).toHaveLength(1);

    await press(page, 'Submit');
    await page.getByText('Your entry', { exact: true }).waitFor();
    expect(await uploadsOf(teams.Own)).toHaveLength(2);
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  test('signing out leaves nothing of the team for the next, in any tab', async () => {
    const { slug } = await site.contest({ Taken: null });
    const page = await visit(site, `/c/${slug}/team`);
    await page.getByLabel('Team name').fill('First');
    await press(page, 'Sign up');
    const token = (await page.getByLabel('Secret link of').inputValue()).split('#')[1];
    await page.getByRole('link', { name: 'Editor', exact: true }).click();
    await editorOf(page).fill(doing('console.log("our" + " secret");'));
    await press(page, 'Try');
    await see(page, 'our secret');
    const replay = await newTab(page, `/c/${slug}/f/${new URL(page.url()).searchParams.get('try')}`);
    await see(replay, 'our secret');

    await press(page, 'Sign out');
    const download = page.waitForEvent('download');
    await page.getByRole('link', { name: 'Download the draft' }).click();
    expect(await text(await (await download).createReadStream())).toContain('" secret"');
    await page.getByRole('dialog').getByRole('button', { name: 'Sign out' }).click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await page.getByLabel('Team name').fill('Taken');
    await press(page, 'Sign up');
    await see(page, 'Another team has that name');
    expect(await page.getByLabel('Secret link of').count()).toBe(0);
    expect(await stored(page)).not.toMatch(new RegExp(`${token}|secret`));
    await replay.getByText('our secret').first().waitFor({ state: 'detached' });
    await see(replay, 'Win for');
    expect(await replay.getByText('our secret').count()).toBe(0);
  });

  test('a tab follows when another signs in as a second team, and never submits as it by mistake', async () => {
    const { teams } = await site.contest({ Ants: null, Bees: null });
    const page = await editing(teams.Ants, file('of the ants'));
    await newTab(page, `/sign-in#${teams.Bees.token}`);
    await page.getByRole('heading', { name: 'Bees' }).waitFor();
    await see(page, 'Your strategy. The judge');

    // The cookie changes with no word to this tab, just as it submits.
    const swap = async (route) => {
      const headers = { ...(await route.request().allHeaders()), cookie: `joute_team=${teams.Ants.token}` };
      await route.fulfill({
        response: await route.fetch({
          url: route
            .request()
            .url()
            .replace(/\/\/[^:]+/, '//127.0.0.1'),
          headers,
        }),
      });
    };
    await page.route('**/submissions?basedOn=*', swap, { times: 1 });
    await press(page, 'Submit');
    await see(page, 'signed in as another team');
    expect([await uploadsOf(teams.Ants), await uploadsOf(teams.Bees)]).toEqual([[], []]);
  });

  test('a new link is confirmed first, signs the open tabs out, and keeps the draft', async () => {
    const { slug } = await site.contest();
    const page = await hurry(await visit(site, `/c/${slug}/team`));
    await page.getByLabel('Team name').fill('Owls');
    await press(page, 'Sign up');
    const old = (await page.getByLabel('Secret link of').inputValue()).split('#')[1];
    await page.getByRole('link', { name: 'Editor', exact: true }).click();
    await editorOf(page).fill(file('our night'));

    const desk = await visitAs(site, { token: site.token, slug }, 'organize/teams');
    await press(desk, 'Change');
    await press(desk, 'Make a new link');
    await see(desk, 'the team is signed out everywhere');
    await press(desk, 'Go back');
    expect((await site.get('/session', old)).team.name).toBe('Owls');
    await press(desk, 'Make a new link');
    await press(desk, 'Replace the link');
    const link = await desk.getByLabel('Secret link of').inputValue();

    await see(page, 'You are signed out');
    await inspect(page, 'signed-out');
    await page.getByLabel('Secret link or token').fill(link);
    await press(page, 'Sign in');
    await page.getByRole('link', { name: 'Editor', exact: true }).click();
    await see(page, '// our night');
    expect(await page.getByLabel('Secret link of').count()).toBe(0);
  });

  test('restoring an upload says so, and the deadline turns every upload control off', async () => {
    const { slug, teams } = await site.contest({ Own: file('first') });
    await site.verdict(await site.upload(teams.Own, file('second')));
    const page = await visitAs(site, teams.Own, 'team');
    await press(page, 'Make it the entry again');
    await see(page, 'submitted again, as version 3');

    await site.patch(`/contests/${slug}`, { schedule: { deadline: new Date(Date.now() + 3000) } });
    await page.reload();
    await expect.poll(() => page.getByLabel('Strategy file').isDisabled()).toBe(true);
    expect(await page.getByRole('button', { name: 'Make it the entry again' }).isDisabled()).toBe(true);
    await page.getByRole('link', { name: 'Editor', exact: true }).click();
    await expect
      .poll(() => page.getByRole('button', { name: 'Submit', exact: true }).isDisabled())
      .toBe(true);
    await expect.poll(() => page.getByRole('button', { name: 'Try', exact: true }).isDisabled()).toBe(false);
  });

  test("a warning shows its replay, and an upload's source has the line numbers that it cites", async () => {
    const { teams } = await site.contest({
      Own: doing('if (state.numTurn === 0) globalThis.me = {};\n  me.seen = 1;'),
    });
    const page = await visitAs(site, teams.Own, `team/v/${teams.Own.submission}`);
    await see(page, 'Accepted, with a warning');
    await see(page, 'IATeam01.ts:4:');
    expect(await page.locator('[data-line="4"]').textContent()).toBe('  me.seen = 1;\n');
    await inspect(page, 'version-warning');
    await page.getByRole('link', { name: 'Watch that match' }).click();
    await see(page, 'lost by a fault on turn 5');
  });

  test('any page says when the server cannot be reached, and a failed sign-in can be tried again', async () => {
    const { slug, teams } = await site.contest({ Own: null });
    const page = await hurry(await visit(site, `/c/${slug}/rules`));
    await see(page, 'The challenge');
    await page.route('**/api/**', (route) => route.abort());
    await see(page, 'The server cannot be reached, so this page');
    await page.unrouteAll();
    await page.getByText('The server cannot be reached').waitFor({ state: 'detached' });

    const failOnce = () =>
      page.route('**/session', (route) =>
        route.request().method() === 'POST' ? route.abort() : route.continue(),
      );
    await failOnce();
    await page.goto(`/sign-in#${teams.Own.token}`);
    await see(page, 'Check your connection');
    const sent = page.waitForRequest((request) => request.method() === 'POST');
    await page.getByLabel('Secret link or token').fill(teams.Own.token);
    await press(page, 'Sign in');
    await sent;
    await see(page, 'Check your connection');
    await page.unrouteAll();
    await press(page, 'Try again');
    await page.waitForURL('**/team');

    await page.goto('/sign-in#4f9c%E0%A4%A');
    await see(page, 'This link is damaged');
  });

  test.each([
    ["the games' words", '**/phrases/fr', 'Le défi'],
    ["the site's words", '**/assets/french-*', 'The challenge'],
  ])('without the French of %s, the page still shows, and says so', async (_, address, heading) => {
    const page = await visit(site, '/healthz', { locale: 'fr-FR' });
    await page.route(address, (route) => route.abort());
    await page.goto('/c/walle/rules');
    await see(page, 'Une partie du français');
    await page.getByRole('heading', { name: heading }).waitFor();
  });

  test('in French, the starter link gives French comments, and the rules have contents', async () => {
    const { slug, teams } = await site.contest({ Own: null });
    const page = await visitAs(site, teams.Own, 'team', {
      locale: 'fr-FR',
      viewport: { width: 390, height: 800 },
    });
    const link = await page.getByRole('link', { name: 'IATeam01.ts' }).getAttribute('href');
    expect(await (await fetch(site.url + link)).text()).toContain('Votre stratégie');

    await page.goto(`/c/${slug}/rules`);
    await page.getByRole('navigation', { name: 'Sommaire' }).getByRole('link', { name: 'Limites' }).click();
    const top = async () => (await page.getByRole('heading', { name: 'Limites' }).boundingBox()).y;
    await expect.poll(top).toSatisfy((y) => y > -5 && y < 800);
  });
});
