import { strFromU8, unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { download, inspect, newTab, press, see, visit, visitAs } from '../support/browser.ts';
import { formOf } from '../support/client.ts';
import { serveOnAnyDatabase } from '../support/joute.ts';
import { chromium } from '../support/programs.ts';
import { runner } from '../support/strategies.ts';
import { hurry } from './polls.ts';

describe.skipIf(!chromium)('what a browser keeps, and what it drops', () => {
  let site;
  beforeAll(async () => {
    site = await serveOnAnyDatabase();
  });
  afterAll(() => site.stop());

  const editorOf = (page) => page.getByLabel('Your strategy');
  const desk = (slug, path) => visitAs(site, { token: site.token, slug }, `organize${path}`);
  async function open(page, label) {
    await page.getByLabel('File to open').selectOption({ label });
    await press(page, 'Replace the draft');
    await press(page, 'Replace it');
  }
  async function signOut(page) {
    await page.getByRole('dialog').getByRole('button', { name: 'Sign out' }).click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    expect(await page.evaluate(() => Object.keys(localStorage))).toEqual([]);
  }
  const textsIn = (zip) => Object.values(unzipSync(zip)).map((bytes) => strFromU8(bytes));

  test('no number of opened files pushes out an unsent draft, and signing out offers them all', async () => {
    const { teams } = await site.contest({ Own: null });
    const numbers = [1, 2, 3, 4, 5, 6];
    for (const number of numbers) await site.upload(teams.Own, `// sent ${number}`);
    const page = await visitAs(site, teams.Own, 'team/editor');
    for (const number of numbers) {
      await editorOf(page).fill(`// unsent ${number}`);
      await open(page, 'Starter file');
      await see(page, 'Your strategy. The judge');
    }
    for (const number of numbers) {
      await open(page, `Version ${number}`);
      await see(page, `// sent ${number}`);
    }
    await page.reload();
    // Five copies of the server's files stay too.
    await expect.poll(() => page.getByText('Draft put aside').count()).toBe(numbers.length + 5);
    await page.getByRole('button', { name: 'Discard' }).first().click();
    await see(page.getByRole('dialog'), '// unsent 6');
    await press(page, 'Discard the draft');
    await editorOf(page).fill('// on screen');

    await press(page, 'Sign out');
    const texts = textsIn(await download(page, /Download the \d+ drafts/));
    expect(texts.filter((text) => /unsent|on screen/.test(text)).sort()).toEqual([
      '// on screen',
      ...numbers.slice(0, -1).map((number) => `// unsent ${number}`),
    ]);
    await inspect(page, 'sign-out-drafts');
    await signOut(page);
  });

  test("signing out offers and erases the drafts after another team's link, and after a replaced one", async () => {
    const { slug, teams } = await site.contest({ Ants: null, Bees: null });
    const page = await visitAs(site, teams.Ants, 'team/editor');
    await editorOf(page).fill('// of the ants');
    await page.goto(`/sign-in#${teams.Bees.token}`);
    await page.getByRole('link', { name: 'Editor', exact: true }).click();
    await editorOf(page).fill('// of the bees');
    await site.post(`/teams/${teams.Bees.id}/token`);
    await page.goto(`/c/${slug}/team`);
    await see(page, 'You are signed out');
    await press(page, 'Sign out');
    await see(page, 'The drafts of 2 teams');
    expect(textsIn(await download(page, 'Download the 2 drafts')).sort()).toEqual([
      '// of the ants',
      '// of the bees',
    ]);
    await signOut(page);
  });

  test('a draft is kept when localStorage is full, and offered when nothing has room', async () => {
    const { teams } = await site.contest({ Own: null });
    const page = await visitAs(site, teams.Own, 'team/editor');
    await editorOf(page).fill('// short');
    await page.evaluate(() => {
      for (let size = 2 ** 23, filler = ''; size >= 1; size /= 2)
        try {
          localStorage.setItem('filler', filler + 'x'.repeat(size));
          filler += 'x'.repeat(size);
        } catch {}
    });
    await editorOf(page).fill('// longer than there is room for');
    await see(await newTab(page), '// longer than there is room for');

    await page.evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException('It is full.', 'QuotaExceededError');
      };
    });
    await editorOf(page).fill('// nowhere to go');
    await see(page, 'no room to keep your draft');
    await open(page, 'Starter file');
    await see(page, 'Your strategy. The judge');
    await page.getByRole('link', { name: 'Uploads', exact: true }).click();
    await press(page, 'Sign out');
    expect(textsIn(await download(page, 'Download the 2 drafts'))).toContain('// nowhere to go');
  });

  test('another time zone moves no saved time, and only a time that is typed is read in it', async () => {
    const { slug } = await site.contest();
    const deadline = new Date(Date.now() - 3_600_000).toISOString();
    await site.patch(`/contests/${slug}`, {
      schedule: { timeZone: 'UTC', deadline, saturday: '2099-07-04T12:00' },
    });
    const page = await desk(slug, '/settings');
    await page.getByLabel('Time zone').selectOption('America/New_York');
    expect(await page.getByLabel('Saturday starts').inputValue()).toBe('2099-07-04T08:00');
    await page.getByLabel('Friday starts').fill('2099-07-03T08:00');
    await press(page, 'Save the schedule');
    await page.getByText('Saved', { exact: true }).waitFor();
    expect((await site.get(`/contests/${slug}`)).schedule).toEqual({
      timeZone: 'America/New_York',
      opening: null,
      deadline,
      friday: '2099-07-03T12:00:00.000Z',
      saturday: '2099-07-04T12:00:00.000Z',
    });
  });

  test('a preset says that it keeps the seal', async () => {
    const { slug } = await site.contest();
    await site.patch(`/contests/${slug}`, { sealed: true });
    const page = await desk(slug, '/settings#stages');
    await page.getByLabel('Groups then a cup').check();
    await press(page, 'Use this preset');
    await see(page, 'will be sealed too');
    await press(page, 'Replace the stages');
    await site.until(`/contests/${slug}`, { stages: [{ key: 'groups', sealed: true }, { sealed: true }] });
  });

  test('erased names, and then a deleted contest, leave every open page', async () => {
    const { slug, teams, start } = await site.contest(
      { Ants: runner(), Bees: runner(1) },
      { matchesPerPairing: 2 },
    );
    const roster = 'Team,Student,Email\nAnts,Student One,one@example.org\nBees,Student Two,two@example.org\n';
    await site.post(`/contests/${slug}/teams/import`, formOf({ 'roster.csv': roster }));
    const { id } = await site.finished(await start('saturday'));
    const [match] = await site.matches(id);
    const paths = ['', '/ceremony', `/m/${match.id}`, `/t/${id}/${teams.Ants.id}`];
    const visitor = await visit(site, `/c/${slug}/totals`);
    const team = await visitAs(site, teams.Ants, 'team');
    const organizer = await desk(slug, '/teams');
    const pages = [visitor, team, organizer];
    await Promise.all(pages.map(hurry));
    for (const path of paths) pages.push(await newTab(visitor, `/c/${slug}${path}`));
    for (const page of pages) await see(page.getByRole('main'), 'Ants');

    // This preview names a stored student whom the file does not.
    await organizer.getByLabel('Choose the roster').setInputFiles({
      name: 'roster.csv',
      mimeType: 'text/csv',
      buffer: Buffer.from(roster.replace('Student Two,two', 'Student Three,three')),
    });
    await see(organizer, 'Leaves Bees');
    await see(team, 'Student One');
    await site.post(`/contests/${slug}/erase-people`);
    for (const page of [organizer, team])
      await expect
        .poll(() => page.locator('body').innerText(), { timeout: 30_000 })
        .not.toMatch(/Student (One|Two)/);

    await site.call('DELETE', `/contests/${slug}?confirm=${slug}`);
    for (const page of pages) {
      await see(page, 'There is no such contest');
      await expect.poll(() => page.locator('body').innerText()).not.toMatch(/Ants|Bees|Contest \d/);
    }
  });
});
