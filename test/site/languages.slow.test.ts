// One contest among a one-file team, a project in a zip and a Python team.
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { inspect, press, see, visitAs } from '../support/browser.ts';
import { formOf } from '../support/client.ts';
import { desk, serveOnAnyDatabase } from '../support/joute.ts';
import { chromium } from '../support/programs.ts';
import { runner } from '../support/strategies.ts';
import { PROJECT, zipOf } from '../support/zips.ts';

const PYTHON = readFileSync('packages/games/walle/starter.py');

let site;
beforeAll(async () => {
  site = await serveOnAnyDatabase();
});
afterAll(() => site.stop());

test('they play a tournament, each with its own time, and the kit and the archive follow', async () => {
  const { slug, teams, start } = await site.contest(
    { One: runner(0, 'console.log("mine");'), Zip: null, Py: null },
    { matchesPerPairing: 2 },
  );
  expect((await site.get(`/contests/${slug}`)).settings.languages).toEqual(['typescript']);
  expect(await site.verdict(await site.upload(teams.Py, PYTHON, 'bot.py'))).toMatchObject({
    status: 'rejected',
    message: expect.stringContaining('Python is turned off'),
  });
  await site.patch(`/contests/${slug}`, {
    settings: { languages: ['typescript', 'python'], languageMoveMs: { python: 2000 } },
  });

  const { cwd, run } = desk({ ...PROJECT, 'bot.py': PYTHON });
  const linkOf = (team) => ['--token', `${site.url}/sign-in#${team.token}`];
  expect(await run(['submit', 'IATeam01.ts', ...linkOf(teams.Zip)])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('Uploaded IATeam01.zip'),
  });
  expect((await run(['submit', 'bot.py', '--language', 'fr', ...linkOf(teams.Py)])).stdout).toMatch(
    /^Accepté\. Aucune faute/,
  );
  const id = await start('saturday');
  await site.finished(id);
  const records = await Promise.all(
    (await site.matches(id)).map((match) =>
      site.get(`/matches/${match.id}`).then((record) => ({ ...record, id: match.id })),
    ),
  );
  expect(records.filter(({ reason }) => ['crash', 'timeout', 'memory'].includes(reason))).toEqual([]);
  const match = records.find(({ players }) => String(players) === 'Py,One');
  expect(match.budgets).toEqual([2000, 500]);
  expect((await site.get(`/contests/${slug}/lookalikes`)).lookalikes).toMatchObject([
    { teamId: teams.Py.id, name: 'starter.py', likeness: 1 },
  ]);

  const address = `${site.url}/c/${slug}/m/${match.id}`;
  const own = (await run(['replay', address, ...linkOf(teams.Py)])).stdout;
  expect([own.includes('| playing'), own.includes('| mine'), own.includes('Verified')]).toEqual([
    true,
    false,
    true,
  ]);
  // A token that was not given for this site is never sent to it.
  expect((await run(['replay', address], { JOUTE_TOKEN: teams.Py.token })).stdout).not.toContain('| playing');
  expect((await run(['play', 'bot.py', 'random', '--from', address, '--turn', 5])).code).toBe(0);

  expect((await run(['fetch', ...linkOf(teams.Py)])).stdout).toContain(
    'has 4 matches of Py. New this time: 4.',
  );
  expect((await run(['fetch', ...linkOf(teams.Py)])).stdout).toContain('New this time: 0.');
  const [first] = globSync('matches/saturday-*/*.json', { cwd });
  expect((await run(['replay', first])).stdout).toContain('| playing');

  const archive = desk({ 'a.zip': (await site.call('GET', `/contests/${slug}/archive.zip`)).bytes });
  expect(await archive.run(['verify', join(archive.cwd, 'a.zip')])).toMatchObject({ code: 0 });
  await site.patch(`/contests/${slug}`, { settings: { languages: ['typescript'] } });
  expect((await site.get(`/contests/${slug}/lookalikes`)).forbiddenLanguage).toEqual([teams.Py.id]);
});

test('a collected project is accepted, and collecting it again changes nothing', async () => {
  const { slug } = await site.contest({ Castors: null });
  const body = () => formOf({ 'all.zip': zipOf({ 'Castors/mine.zip': zipOf(PROJECT) }) }, 'files');
  const { files } = await site.post(`/contests/${slug}/collect`, body());
  expect(files.map(({ fate }) => fate)).toEqual(['new', 'part', 'part']);
  expect(await site.verdict(files[0].submission)).toMatchObject({
    status: 'accepted',
    fileName: 'IATeam01.zip',
  });
  expect((await site.post(`/contests/${slug}/collect`, body())).files[0].fate).toBe('unchanged');
});

describe.skipIf(!chromium)('on the site', () => {
  test('the organizer turns Python on, and a team writes, tries and submits it', async () => {
    const { slug, teams } = await site.contest({ Py: null });
    const desk = await visitAs(site, { token: site.token, slug }, 'organize/settings');
    await desk.getByLabel('Strategies may be written in Python too').first().check();
    await desk.getByLabel('Time for each move in Python').fill('1500');
    await inspect(desk, 'settings-python');
    await desk.keyboard.press('Enter');
    await site.until(`/contests/${slug}`, {
      settings: { languages: ['typescript', 'python'], languageMoveMs: { python: 1500 } },
    });

    await desk.getByText('Saved', { exact: true }).waitFor();
    await desk.getByLabel('compiled to WebAssembly').first().check();
    await desk.getByLabel('Time for each move in Python').press('Enter');
    await site.until(`/contests/${slug}`, {
      settings: { languages: ['typescript', 'python', 'webassembly'] },
    });

    const page = await visitAs(site, teams.Py, 'rules');
    await see(page, 'times slower');
    await see(page, 'Call your own program');
    await inspect(page, 'rules-webassembly');
    await see(page, '1,500 ms of CPU');
    await page.goto(`/c/${slug}/team/editor`);
    await page.getByLabel('Written in').selectOption('Python');
    await see(page, 'def decide_play');
    await page.getByLabel('Your strategy').press('Control+End');
    await page.keyboard.type('state.board.walls');
    await see(page, 'walls_left');
    await page.keyboard.press('Escape');
    await page.reload();
    await press(page, 'Try');
    await see(page, "NameError: name 'state' is not defined");
    await inspect(page, 'editor-python');
    await page.getByLabel('Your strategy').press('Control+End');
    await page.keyboard.press('Shift+Home');
    await page.keyboard.press('Backspace');
    await press(page, 'Submit');
    await see(page, 'No fault against');
    await see(page, 'IATeam01.py');
  });

  test("a project's page shows its files, and then only those that changed", async () => {
    const { teams } = await site.contest({ Zip: null });
    const first = await site.upload(teams.Zip, zipOf(PROJECT), 'bot.zip');
    await site.verdict(first);
    const second = await site.upload(
      teams.Zip,
      zipOf({ ...PROJECT, 'data/book.json': '{ "motto": "<b>new</b>" }' }),
      'bot.zip',
    );
    const page = await visitAs(site, teams.Zip, `team/v/${first}`, { locale: 'fr-FR' });
    await see(page, 'lib/choose.ts');
    await see(page, 'Le fichier qui joue est IATeam01.ts.');
    await inspect(page, 'project-files');
    await page.goto(page.url().replace(/\d+$/, second));
    await see(page, '<b>new</b>');
    expect(await page.locator('h3 code').allTextContents()).toEqual(['data/book.json']);
  });
});
