import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { inspect, newTab, press, see, visit, visitAs } from '../support/browser.ts';
import { published, refusal } from '../support/client.ts';
import { serveOnAnyDatabase } from '../support/joute.ts';
import { chromium } from '../support/programs.ts';
import { doing, runner, thinking } from '../support/strategies.ts';
import { hurry } from './polls.ts';

describe.skipIf(!chromium)("the organizers' desk", () => {
  let site;
  beforeAll(async () => {
    site = await serveOnAnyDatabase();
  });
  afterAll(() => site.stop());

  const desk = (slug, path = '', options = {}) =>
    visitAs(site, { token: site.token, slug }, `organize${path}`, options);
  const field = (entries = {}) =>
    site.contest({ A: runner(), B: runner(1), ...entries }, { matchesPerPairing: 2 });

  test('a stale Settings tab saves only what was changed in it', async () => {
    const { slug } = await site.contest();
    const first = await hurry(await desk(slug, '/settings'));
    const stale = await newTab(first);
    await stale.getByLabel('Most turns in a match').first().fill('50');
    await stale.getByLabel('Saturday starts').fill('2099-01-02T10:00');
    await stale.route(`**/contests/${slug}`, (route) =>
      route.request().method() === 'GET' ? route.abort() : route.continue(),
    );

    await first.getByLabel('Time for each move, in ms').first().fill('200');
    await first.getByLabel('Walls for each player').first().fill('5');
    await first.getByLabel('(advised)').first().check();
    await press(first, 'Save the settings');
    await first.getByLabel('Uploads close').fill('2099-01-02T09:00');
    await press(first, 'Save the schedule');
    await site.until(`/contests/${slug}`, {
      settings: { moveMs: 200 },
      schedule: { deadline: expect.any(String) },
    });

    await press(stale, 'Save the settings');
    await press(stale, 'Save the schedule');
    await site.until(`/contests/${slug}`, {
      settings: { moveMs: 200, maxTurns: 50, openings: 'mixed', rules: { walls: 5 } },
      schedule: { deadline: expect.any(String), saturday: expect.any(String) },
    });
    await stale.unrouteAll();
    await expect.poll(() => stale.getByLabel('Time for each move, in ms').first().inputValue()).toBe('200');
  });

  test('what is typed during a save stays in the form, and is not called saved', async () => {
    const { slug } = await site.contest({}, { moveMs: 500 });
    const page = await desk(slug, '/settings');
    const [time, turns, walls, name] = [
      'Time for each move, in ms',
      'Most turns in a match',
      'Walls for each player',
      'Contest name',
    ].map((label) => page.getByLabel(label).first());
    const saved = page.getByText('Saved', { exact: true });
    async function saveWhile(type) {
      const network = Promise.withResolvers();
      await page.route(`**/contests/${slug}`, (route) => network.promise.then(() => route.continue()));
      await time.press('Enter');
      await page.getByRole('button', { name: 'Save the settings', disabled: true }).waitFor();
      await type();
      network.resolve();
      await page.getByRole('button', { name: 'Save the settings', disabled: false }).waitFor();
    }

    await time.fill('200');
    await walls.fill('5');
    await saveWhile(() => time.fill('500'));
    expect([await time.inputValue(), await saved.count()]).toEqual(['500', 0]);
    await site.patch(`/contests/${slug}`, { settings: { rules: { walls: 7 } } });
    await time.press('Enter');
    await saved.waitFor();
    expect((await site.get(`/contests/${slug}`)).settings).toMatchObject({
      moveMs: 500,
      rules: { walls: 7 },
    });

    await name.fill('x'.repeat(300));
    await saveWhile(() => turns.fill('50'));
    await page.getByRole('alert').getByText('A name is at most').waitFor();
  });

  test("the site's form makes a contest with mixed openings, and its rules say so", async () => {
    const page = await desk('walle', '/settings');
    await page.getByText('Make another contest').click();
    await page.getByLabel('Short name').fill('spring');
    await page.getByLabel('Contest name').last().fill('Spring');
    await press(page, 'Make the contest');
    await page.waitForURL('**/spring/organize/teams');
    await page.goto('/c/spring/rules');
    await see(page, 'The first two matches of a pairing begin from the standard start');
  });

  test('a withdrawn team is marked, and neither reinstating nor withdrawing changes a finished final', async () => {
    const { slug, teams, start } = await field({ Gone: runner(2), Idle: null });
    await site.patch(`/teams/${teams.Gone.id}`, { withdrawn: true });
    const { id } = await site.finished(await start('saturday'));
    const results = () =>
      Promise.all(
        ['', '/points.csv', '/points.csv?withdrawn=1'].map((path) => site.get(`/tournaments/${id}${path}`)),
      );
    const before = await results();
    expect(before[0]).toMatchObject({ absent: ['Idle'], withdrawn: ['Gone'] });
    expect(before[2].trim().split('\r\n')).toEqual([
      'number,team,points,status',
      '1,A,8,',
      '2,B,4,',
      '3,Gone,,withdrawn',
      '4,Idle,0,',
    ]);

    for (const [team, withdrawn] of [
      [teams.Gone, false],
      [teams.Idle, true],
      [teams.A, true],
    ])
      await site.patch(`/teams/${team.id}`, { withdrawn });
    expect(await results()).toEqual(before);
    await see(
      await desk(slug, `/t/${id}`),
      'Withdrawn or disqualified before the start, so not ranked: Gone.',
    );
  });

  test('a final that ends in public ends the seal of the one that it replaces', async () => {
    const { slug, start } = await field();
    await site.patch(`/contests/${slug}`, { sealed: true });
    const first = await site.finished(await start('saturday'));
    await site.finished(await start('saturday'));
    expect(await site.get(`/tournaments/${first.id}`, null)).toMatchObject({ sealed: true, standings: [] });

    await site.patch(`/contests/${slug}`, { sealed: false });
    await site.finished(await start('saturday'));
    expect(await site.get(`/tournaments/${first.id}`, null)).toMatchObject({
      sealed: false,
      standings: published(first.standings),
    });
    await site.finished(await start('friday'));
  });

  test('a cancelled rerun hides no official result, and promises no reveal', async () => {
    const { slug, start } = await field();
    const official = await site.finished(await start('saturday'));
    await site.patch(`/contests/${slug}`, { sealed: true, settings: { matchesPerPairing: 1000 } });
    const cancelled = await start('saturday');
    await site.post(`/tournaments/${cancelled}/cancel`);

    const page = await desk(slug);
    const card = page.getByRole('region', { name: 'Saturday' });
    await see(card, 'Official result');
    await see(card, 'A later run was cancelled');
    expect(await card.getByRole('link', { name: 'Results' }).getAttribute('href')).toMatch(
      new RegExp(`/t/${official.id}$`),
    );
    await inspect(page, 'desk-cancelled');
    for (const path of ['', '/ceremony']) {
      await page.goto(`/c/${slug}${path}`);
      await see(page.locator('.heading'), 'Official result');
    }
    await page.goto(`/c/${slug}/t/${cancelled}`);
    await see(page, 'An organizer cancelled it');
    expect(await page.getByText('will reveal').count()).toBe(0);
  });

  test.each(['PageDown', 'Enter'])('holding %s reveals one place, and does not scroll', async (key) => {
    const { slug, start } = await field({ C: runner(2) });
    await site.patch(`/contests/${slug}`, { sealed: true });
    const { id } = await site.finished(await start('saturday'));
    const page = await visitAs(site, { token: site.token, slug }, 'ceremony', {
      viewport: { width: 900, height: 300 },
    });
    await page.getByRole('button', { name: 'Reveal the next place' }).focus();
    await page.keyboard.down(key);
    await page.locator('.podium').waitFor();
    const reveals = [];
    page.on('request', (request) => request.url().endsWith('/reveal') && reveals.push(request));
    for (let repeat = 0; repeat < 5; repeat++) await page.keyboard.down(key, { delay: 50 });
    await page.keyboard.up(key);
    await page.evaluate(() => fetch('/healthz'));
    expect([reveals, await page.evaluate(() => scrollY)]).toEqual([[], 0]);
    expect(await site.get(`/tournaments/${id}`)).toMatchObject({ revealed: 1 });
  });

  test('a scheduled start that cannot fire says why, until that day is started', async () => {
    const { slug, start } = await field();
    await site.patch(`/contests/${slug}`, { sealed: true });
    const final = await site.finished(await start('saturday'));
    await site.patch(`/contests/${slug}`, { schedule: { friday: new Date(Date.now() + 2000) } });
    const page = await desk(slug);
    await see(
      page,
      /The start scheduled for .* did not happen. A tournament with no points would give the sealed one away/,
    );

    await site.post(`/tournaments/${final.id}/reveal`, { places: 2 });
    await start('friday');
    await page.getByText('did not happen').waitFor({ state: 'detached' });
  });

  test('a tournament that is preparing names whom it waits for, and one with few distinct matches warns', async () => {
    const { slug, teams, start } = await site.contest(
      { Quick: runner(), Slow: null },
      { matchesPerPairing: 4, maxTurns: 30 },
    );
    await site.verdict(teams.Quick.submission);
    const page = await desk(slug);
    await site.upload(teams.Slow, runner(0, `if (state.history.includes('i,10,4')) { ${thinking(400)} }`));
    await start();
    await see(page, 'Waiting for the check of the last upload from: Slow.');
    await see(page, 'Only 2 of its 4 matches are distinct');
  });

  test('the schedule warns of a final that starts too soon', async () => {
    const { slug } = await site.contest();
    const schedule = {
      saturday: '2099-07-04T12:00',
      deadline: '2099-07-04T13:00',
      friday: '2099-07-04T12:30',
    };
    await site.patch(`/contests/${slug}`, { schedule });
    const page = await desk(slug, '/settings');
    await expect
      .poll(() => page.locator('.notice.bad').allInnerTexts())
      .toEqual([
        'Saturday starts before uploads close, so the last uploads will not count.',
        'Friday starts after Saturday.',
      ]);
  });

  test('a tournament that cannot go on has no end time', async () => {
    const { slug, start } = await field();
    const { id } = await site.finished(await start());
    const page = await desk(slug);
    // Only an upgrade in the middle of a tournament brings this about, so it is added to the server's answer.
    const path = `/contests/${slug}/tournaments`;
    const [tournament] = (await site.get(path)).tournaments;
    let reason = null;
    await page.route(`**${path}`, (route) =>
      route.fulfill({ json: { tournaments: [{ ...tournament, status: 'running', reason }] } }),
    );
    await page.route(`**/tournaments/${id}/forecast`, (route) =>
      route.fulfill({ json: { durationMs: 60_000 } }),
    );
    await see(page, 'it should end on');
    reason = 'It cannot go on until the server has the version of the game that it began with.';
    await see(page, 'It cannot go on');
    expect(await page.getByText('it should end on').count()).toBe(0);
  });

  test('a deadline in the past is confirmed first', async () => {
    const { slug, teams } = await site.contest({ Own: null });
    const page = await desk(slug, '/settings');
    await page.getByLabel('Uploads close').fill('2020-01-01T12:00');
    await press(page, 'Save the schedule');
    await see(page, 'Uploads will close at once');
    await press(page, 'Go back');
    expect((await site.get(`/contests/${slug}`)).schedule.deadline).toBeNull();
    await press(page, 'Save the schedule');
    await press(page, 'Close uploads now');
    await see(page, 'Saved');
    expect(refusal(await site.send(teams.Own, doing('')))).toEqual([403, 'deadline-passed']);
  });

  test('a double click imports once, and an old error goes after a success', async () => {
    const { slug } = await site.contest();
    const page = await desk(slug, '/teams');
    await page
      .getByLabel('Choose the roster')
      .setInputFiles({ name: 'a.csv', mimeType: 'text/csv', buffer: Buffer.from('name\nAnts\nBees') });
    await page
      .getByRole('button', { name: 'Add 2 teams' })
      .evaluate((button) => [button.click(), button.click()]);
    await see(page, '2 teams were added');

    await page.getByLabel('Team name').fill('Ants');
    await press(page, 'Add a team');
    await see(page, 'Another team has that name');
    await press(page, 'Open registration');
    await see(page, 'Registration is open');
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  test("a refused field and the audit log are in French, with the contest's own times", async () => {
    const { slug } = await site.contest({ Own: null });
    await site.patch(`/contests/${slug}`, {
      schedule: { timeZone: 'Europe/Paris', deadline: '2099-07-04T12:00' },
      settings: { search: false, rules: { walls: 5 } },
    });
    const page = await desk(slug, '/settings', { locale: 'fr-FR' });
    await page.getByLabel('Points par rang').first().fill('20000 1');
    await page.keyboard.press('Enter');
    await see(page, /Points par rang\s: le maximum est 10\s000\./);

    await page.goto(`/c/${slug}/organize/audit`);
    await see(page, /rien → sam\. 4 juil\., 12:00/);
    await see(page, /oui → non/);
    await see(page, /Murs .*10 → 5/);
  });

  test("a team's page and a pairing's follow the tournament, in the order of their address", async () => {
    const { slug, teams, start } = await field();
    await Promise.all([teams.A, teams.B].map(({ submission }) => site.verdict(submission)));
    const release = await site.occupyWorkers();
    const id = await start();
    await site.until(`/tournaments/${id}`, { status: 'running' });
    const page = await visit(site, `/c/walle/t/${id}/${teams.B.id}/${teams.A.id}`);
    await page.getByRole('heading', { name: 'B 0–0 A' }).waitFor();
    expect(page.url()).toContain(`/c/${slug}/`);
    await see(page, 'Friday tournament');
    await release();
    await page.getByRole('heading', { name: 'B 0–2 A' }).waitFor();

    await page.goto(`/c/${slug}/t/${id}/${teams.B.id}`);
    await page.getByRole('heading', { name: 'Losses' }).waitFor();
    await page.goto(`/c/walle/m/${(await site.matches(id))[0].id}?turn=3`);
    await page.waitForURL(new RegExp(`/c/${slug}/m/\\d+\\?turn=3`));
  });

  test("the cross-table shows draws, and the ladder's names lead to their matches", async () => {
    const { slug } = await site.contest(
      { A: doing(''), B: doing('') },
      { practice: true, maxTurns: 2, moveMs: 50 },
      'tictactoe',
    );
    await site.until(`/contests/${slug}/ladder`, { matchesDone: 14 });
    const page = await visit(site, `/c/${slug}/ladder`);
    await see(page, '0–0 =2');
    await page.getByRole('link', { name: 'B', exact: true }).click();
    await see(page, '0 won, 8 drawn, 0 lost.');
  });
});
