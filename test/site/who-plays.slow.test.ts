import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { inspect, openArchive, press, see, visit, visitAs } from '../support/browser.ts';
import { serveOnAnyDatabase } from '../support/joute.ts';
import { chromium } from '../support/programs.ts';
import { runner } from '../support/strategies.ts';

describe.skipIf(!chromium)('who plays for points', () => {
  let site;
  beforeAll(async () => {
    site = await serveOnAnyDatabase();
  });
  afterAll(() => site.stop());

  const desk = (slug, path = '', options = {}) =>
    visitAs(site, { token: site.token, slug }, `organize${path}`, options);
  const field = (entries = {}) =>
    site.contest({ Ants: runner(), Bees: runner(1), ...entries }, { matchesPerPairing: 2 });
  async function signUp(slug, name, source = runner(2)) {
    const team = { ...(await site.post(`/contests/${slug}/teams`, { name }, null)), slug };
    if (source !== null) await site.verdict(await site.upload(team, source));
    return team;
  }
  async function playersOfFinal(slug) {
    const { tournaments } = await site.until(`/contests/${slug}/tournaments`, {
      tournaments: [{ status: 'finished' }],
    });
    return (await site.get(`/tournaments/${tournaments[0].id}`)).standings.map(({ team }) => team).sort();
  }
  const rowOf = (page, team) => page.getByRole('row', { name: team }).first();

  test('one press confirms the listed teams and starts, and a newcomer is asked about first', async () => {
    const { slug } = await field();
    const team = await visitAs(site, await signUp(slug, 'Known'), 'team');
    await see(team, 'has yet to confirm your team');
    await signUp(slug, 'Stranger');
    const page = await desk(slug);
    await press(page, 'Start Saturday');
    await page.getByLabel('Stranger').uncheck();
    await see(page, '1 team will be withdrawn');
    await inspect(page, 'start-confirms');

    await signUp(slug, 'Latecomer');
    await page.waitForResponse(
      async (answer) => answer.url().endsWith('/overview') && (await answer.text()).includes('Latecomer'),
    );
    await press(page, 'Confirm 1 team and start');
    await see(page, 'another team needs your answer');
    expect(await page.getByRole('dialog').getByRole('checkbox').count()).toBe(1);
    expect(await page.getByLabel('Latecomer').isChecked()).toBe(true);
    await press(page, 'Confirm 1 team and start');
    expect(await playersOfFinal(slug)).toEqual(['Ants', 'Bees', 'Known', 'Latecomer']);
    await team.reload();
    await see(team, 'Your entry');
    expect(await team.getByText('has yet to confirm').count()).toBe(0);
  });

  test('a scheduled start asks beforehand, and waits for the answer', async () => {
    const { slug } = await field();
    await signUp(slug, 'Known');
    await site.patch(`/contests/${slug}`, { schedule: { saturday: '2099-07-04T12:00' } });
    const page = await desk(slug, '', { locale: 'fr-FR' });
    await see(page, 'Il attendra que vous ayez confirmé ou retiré 1 équipe');
    await site.patch(`/contests/${slug}`, { schedule: { saturday: new Date(Date.now() + 2000) } });
    await see(page, 'vous attend');
    await inspect(page, 'start-waits');
    await see(await visit(site, `/c/${slug}`), 'Waiting for the organizers');
    await press(page, 'Examiner les équipes');
    await press(page, 'Confirmer 1 équipe');
    expect(await playersOfFinal(slug)).toEqual(['Ants', 'Bees', 'Known']);
  });

  test('the table confirms and deletes many teams, a roster closes registration, and confirming can be turned off', async () => {
    const { slug, start } = await field();
    await signUp(slug, 'Played');
    await site.finished(await start());
    for (const name of ['Known', 'Spam one', 'Spam two']) await signUp(slug, name, null);
    const page = await desk(slug, '/teams');
    await page.getByLabel('Select Known').check();
    await press(page, 'Confirm 1 team');
    await see(rowOf(page, 'Known'), 'Takes part');
    await press(page, 'Select the unconfirmed');
    await see(page, '1 selected team has played');
    await inspect(page, 'teams-selected');
    await press(page, 'Delete 2 teams');
    await press(page, 'Delete for good');
    await rowOf(page, 'Spam one').waitFor({ state: 'detached' });
    await press(page, 'Select the unconfirmed');
    await press(page, 'Withdraw 1 team');
    await press(page, 'Withdraw');
    await see(rowOf(page, 'Select Played'), 'Withdrawn');
    const { teams } = await site.get(`/contests/${slug}/overview`);
    expect(Object.fromEntries(teams.map(({ name, confirmed }) => [name, confirmed]))).toEqual({
      Ants: true,
      Bees: true,
      Played: false,
      Known: true,
    });

    await page.getByLabel('Choose the roster').setInputFiles({
      name: 'roster.csv',
      mimeType: 'text/csv',
      buffer: Buffer.from('Number,Team\n20,Owls\n'),
    });
    await see(page, 'Importing closes registration');
    await press(page, 'Add 1 team');
    await see(page, 'Teams can no longer sign themselves up');

    await page.goto(`/c/${slug}/organize/audit`);
    await see(page, 'Deleted teams');
    await page.goto(`/c/${slug}/rules`);
    await see(page, 'only once an organizer has confirmed it');
    await page.goto(`/c/${slug}/organize/settings`);
    await page.getByLabel('only once an organizer confirms it').uncheck();
    await press(page, 'Save the settings');
    await site.until(`/contests/${slug}`, { confirmsTeams: false });
  });

  test('a disqualification is previewed, marked wherever the team is ranked, and undone', async () => {
    const { slug, teams, start } = await field({ Cats: runner(2) });
    await site.post(`/contests/${slug}/stages`, { key: 'cup', name: 'Cup', format: 'knockout' });
    const final = (await site.finished(await start('saturday'))).id;
    const cup = (await site.finished(await start('cup'))).id;
    const page = await desk(slug, '/teams');
    const visitor = await visit(site, `/c/${slug}/t/${final}`);
    await rowOf(page, 'Ants').getByRole('button', { name: 'Change' }).click();
    await press(page, 'Disqualify the team');
    for (const name of ['Overall', 'Saturday final'])
      await see(rowOf(page.getByRole('region', { name }), 'Bees'), '2 → 1');
    await page.getByLabel('Reason').fill('Copied <b>code</b>');
    await inspect(page, 'disqualify');
    await page.keyboard.press('Enter');
    await see(rowOf(page, 'Ants'), 'Disqualified');

    await see(rowOf(visitor.locator('.standings'), 'Ants'), 'DQ');
    await see(visitor, 'leave out their matches against a disqualified team');
    await see(rowOf(visitor.locator('.cross tbody'), /DQ Ants/), '2–0');
    await inspect(visitor, 'disqualified');
    await visitor.goto(`/c/${slug}/totals`);
    await see(rowOf(visitor, 'Ants'), 'Disqualified');
    await visitor.goto(`/c/${slug}/t/${cup}`);
    await see(visitor.locator('.bracket'), 'DQ Ants');
    await visitor.goto(`/c/${slug}/ceremony`);
    await see(visitor.locator('.bracket'), 'DQ Ants');
    expect(await visitor.locator('.podium').innerText()).not.toContain('Ants');
    await see(rowOf(await openArchive(site, slug), 'Ants'), 'DQ');
    await see(await visitAs(site, teams.Ants, 'team'), 'Reason: Copied <b>code</b>');

    await rowOf(page, 'Ants').getByRole('button', { name: 'Change' }).click();
    await press(page, 'Undo the disqualification');
    await see(rowOf(page.getByRole('region', { name: 'Saturday final' }), 'Ants'), 'none → 1');
    await press(page, 'Undo it');
    await see(visitor.locator('.podium'), 'Ants');
  });

  test('the preview of a disqualification keeps a sealed result off the screen until it is asked for', async () => {
    const { slug, start } = await field();
    await site.patch(`/contests/${slug}`, { sealed: true });
    await site.finished(await start('saturday'));
    const page = await desk(slug, '/teams');
    await rowOf(page, 'Ants').getByRole('button', { name: 'Change' }).click();
    await press(page, 'Disqualify the team');
    await see(page, 'These results are sealed');
    expect(await page.getByText('2 → 1').count()).toBe(0);
    await press(page, 'Show them to me');
    await see(page, '2 → 1');
  });

  test('the desk warns of results that do not add up, and offers to set a stuck upload aside', async () => {
    const { slug, teams } = await field();
    const { submission } = teams.Ants;
    await site.verdict(submission);
    const page = await desk(slug);
    // Only a power cut and a dying worker bring these about, so they are added to the server's answers.
    const adding = (path, fields) =>
      page.route(`**${path}`, async (route) =>
        route.fulfill({ json: { ...(await site.get(path)), ...fields } }),
      );
    await adding('/queue', { miscounts: [{ contest: slug, tournament: 7, counted: 72, stored: 13 }] });
    await adding(`/contests/${slug}/overview`, {
      problems: [
        {
          kind: 'check',
          id: submission,
          teams: ['Ants'],
          cause: 'The worker died.',
          attempts: 5,
          stuck: true,
        },
      ],
    });
    await page.reload();
    await see(page, 'now has 13 results where it counted 72');
    await press(page, 'Set it aside');
    await site.until(`/submissions/${submission}`, { said: { code: 'set-aside' } });
    await page.unrouteAll({ behavior: 'wait' });
  });
});
