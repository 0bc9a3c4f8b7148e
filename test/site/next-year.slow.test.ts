import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { inspect, press, see, visitAs } from '../support/browser.ts';
import { serveOnAnyDatabase } from '../support/joute.ts';
import { chromium } from '../support/programs.ts';
import { age } from '../support/sql.ts';
import { runner } from '../support/strategies.ts';

describe.skipIf(!chromium)('a term, and the next one', () => {
  let site;
  beforeAll(async () => {
    site = await serveOnAnyDatabase();
  });
  afterAll(() => site.stop());

  test('a weekend has no chart, until it gains a stage', async () => {
    const { slug, teams, start } = await site.contest(
      { Ants: runner(), Bees: runner(1) },
      { matchesPerPairing: 2 },
    );
    for (const stage of ['friday', 'saturday']) await site.finished(await start(stage));
    const pages = [
      await visitAs(site, { token: site.token, slug }, 'organize/teams'),
      await visitAs(site, teams.Ants, 'team'),
    ];
    for (const page of pages) {
      await see(page, 'IATeam01.ts');
      await see(page, 'Accepted');
      expect(await page.locator('main').innerText()).not.toMatch(/stage/i);
    }
    await site.post(`/contests/${slug}/stages`, { key: 'sunday', name: 'Sunday', format: 'round-robin' });
    for (const page of pages) {
      await page.reload();
      await page.getByRole('img', { name: 'Friday: rank 1 of 2. Saturday: rank 1 of 2' }).waitFor();
    }
  });

  test('a teacher sees who needs help, keeps an entry as a reference, and copies the contest', async () => {
    const crashes = "if (state.history.includes('i,0,0') && state.history.includes('i,10,8')) throw 1;";
    const entries = { Ants: runner(), Bees: runner(1), Cats: runner(2, crashes), Dogs: null };
    const { slug, teams, start } = await site.contest(entries, {
      matchesPerPairing: 2,
      maxTurns: 40,
      moveMs: 100,
    });
    await site.post(`/contests/${slug}/preset`, { preset: 'league', weeks: 3 });
    await site.finished(await start('week-1'));
    const page = await visitAs(site, { token: site.token, slug }, 'organize/teams');
    const rowOf = (team) => page.getByRole('row').filter({ has: page.getByText(team, { exact: true }) });
    await rowOf('Cats').getByRole('link', { name: 'Its entry made a fault' }).waitFor();
    expect(await page.getByText('Rank by stage').count()).toBe(0);

    await age(site, slug, '9 days');
    await site.upload(teams.Ants, runner(3));
    await site.upload(teams.Bees, runner(1));
    for (let count = 0; count < 3; count++) await site.upload(teams.Cats, '{');
    await site.finished(await start('week-2'));
    await page.reload();
    const course = { name: 'Week 1: rank 1 of 3. Week 2: rank 2 of 3' };
    await rowOf('Ants').getByRole('img', course).waitFor();
    await rowOf('Cats').getByText('Last 3 uploads rejected').waitFor();
    await rowOf('Dogs').getByText('No upload for 9 days').waitFor();
    await inspect(page, 'needs-help');
    const filter = page.getByLabel('List only the teams that need help (2)');
    await filter.press('Space');
    expect(await page.locator('tbody strong').allInnerTexts()).toEqual(['Dogs', 'Cats']);
    await press(page, 'Select all');
    await see(page, 'Withdraw 2 teams');
    await filter.uncheck();

    const team = await visitAs(site, teams.Ants, 'team', { locale: 'fr-FR' });
    await team.getByRole('img', { name: /rang 1 sur 3.*rang 2 sur 3/ }).waitFor();
    await inspect(team, 'own-ranks');

    await rowOf('Ants').getByRole('button', { name: 'Change' }).click();
    await page.getByRole('button', { name: 'Make it a reference' }).last().click();
    await see(page, /Reference “Team 1, version 1 \(\d{4}\)” Accepted/);
    await inspect(page, 'made-reference');
    await press(page, 'Close');
    await rowOf('Cats').getByRole('link', { name: 'Its entry made a fault' }).click();
    await page.waitForURL(/\/m\/\d+$/);

    await page.goto(`/c/${slug}/organize/settings`);
    await page.getByText('Make another contest').click();
    await page.getByLabel('Start from').selectOption(slug);
    const form = page.locator('form', { hasText: 'Start from' });
    await form.getByLabel('Contest name').fill('Next year');
    await form.getByLabel('Short name').fill('next-year');
    await press(page, 'Make the contest');
    await page.waitForURL('**/c/next-year/organize/settings');
    await page.getByLabel('Or take an entry from another contest').selectOption(slug);
    await page.getByLabel('Name that teams will see').fill('Winner');
    await page.locator('select[name=entry]').selectOption({ label: '1. Bees' });
    await press(page, 'Make it a reference');
    await rowOf('Winner').getByRole('link', { name: 'IATeam02.ts' }).waitFor();
    await inspect(page, 'next-year');
    expect(await site.get('/contests/next-year')).toMatchObject({
      references: [expect.stringContaining('Team 1, version 1'), 'Winner'],
      stages: { length: 3 },
    });
  });
});
