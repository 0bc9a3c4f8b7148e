import { zipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { download, inspect, openArchive, press, see, visit, visitAs } from '../support/browser.ts';
import { serveOnAnyDatabase } from '../support/joute.ts';
import { chromium } from '../support/programs.ts';
import { runner } from '../support/strategies.ts';
import { hurry } from './polls.ts';

const fileOf = (name, content) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(content),
});

describe.skipIf(!chromium)('a class', () => {
  let site;
  beforeAll(async () => {
    site = await serveOnAnyDatabase();
  });
  afterAll(() => site.stop());

  const desk = (slug, path, options) =>
    visitAs(site, { token: site.token, slug }, `organize${path}`, options);

  test('goes from a spreadsheet that LibreOffice saved to its grades, and to an archive that opens from disk', async () => {
    const { slug, start } = await site.contest({}, { matchesPerPairing: 2, maxTurns: 40 });
    const page = await desk(slug, '/teams');
    await page.getByLabel('Choose the roster').setInputFiles('test/support/libreoffice/class-list.ods');
    await see(page, '1 student has no team, and will have no row in the grades: Élève Cinq');
    expect(await page.getByLabel('Courriel').inputValue()).toBe('email');
    await inspect(page, 'class-list');
    await press(page, 'Add 3 teams');
    await see(page, '3 teams were added');

    const handIns = zipSync({
      'Élève Deux_102_assignsubmission_file/rendu.zip': zipSync({ 'src/bot.ts': Buffer.from(runner()) }),
      'Élève Trois_103_assignsubmission_file/IATeam07.ts': Buffer.from(runner(2)),
      'Élève Quatre_104_assignsubmission_file/IATeam01.ts': Buffer.from(runner(4)),
    });
    await page.getByLabel('Choose the teams’ files').setInputFiles(fileOf('moodle.zip', handIns));
    const disputed = page.getByRole('row', { name: 'choose its team' });
    await disputed.getByRole('button', { name: 'Change' }).click();
    await page.getByLabel('Give it to').selectOption({ label: '2 · Hiboux' });
    await press(page, 'Use this choice');
    await see(page, 'Submit 3 files');
    await inspect(page, 'hand-ins');
    await press(page, 'Submit 3 files');
    await site.until(`/contests/${slug}/overview`, { teams: Array(3).fill({ uploads: 1 }) });

    await page.goto(`/c/${slug}/organize/settings`);
    await page.getByText('Add your own strategies, and grade against them').click();
    await page.getByLabel('Its name').fill('Easy');
    await page.getByLabel('Its file').setInputFiles(fileOf('easy.ts', runner(3)));
    await press(page, 'Add the reference');
    await page.getByLabel('Points for beating Easy').fill('12');
    await press(page, 'Save the points');
    await site.until(`/contests/${slug}`, {
      settings: { pointsByReference: [{ name: 'Easy', points: 12 }] },
    });
    await page.getByText('Organize with others').click();
    await page.getByText('Erase the students’ names, or delete the contest').click();
    await inspect(page, 'references');

    const { id } = await site.finished(await start('saturday'));
    await page.goto(`/c/${slug}/organize/t/${id}`);
    expect(
      String(await download(page, 'Each student’s grade'))
        .trim()
        .split('\r\n'),
    ).toEqual([
      'name,email,team,rank,points',
      'Élève Un,un@example.org,Les Lièvres,1,12',
      'Élève Deux,deux@example.org,Les Lièvres,1,12',
      'Élève Quatre,quatre@example.org,Hiboux,3,0',
      'Élève Trois,trois@example.org,Équipe 7,2,12',
    ]);

    const offline = await openArchive(site, slug);
    await page.goto(`/c/${slug}/organize/settings`);
    await page.getByText('Erase the students’ names, or delete the contest').click();
    await press(page, 'Erase the students');
    await press(page, 'Erase them');
    await see(page, '4 students were erased');
    await page.getByLabel('To delete it, type').fill(slug);
    await press(page, 'Delete the contest');
    await page.waitForURL((url) => !url.pathname.includes(slug));

    await see(offline.getByRole('row', { name: 'Easy' }), 'Reference');
    await inspect(offline, 'archive');
    await offline.getByRole('link', { name: 'Hiboux', exact: true }).first().click();
    await offline.locator('a[href*="/m/"]').first().click();
    await see(offline, /Turn \d+ of \d+/);
    await inspect(offline, 'archive-replay');
  });

  test('goes from a Canvas list with no addresses to its gradebook', async () => {
    const { slug, start } = await site.contest({}, { matchesPerPairing: 2, maxTurns: 40 });
    const canvas = (ann, bob, ...others) =>
      [
        'Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (901),Tournament (902)',
        '    Points Possible,,,,,10.00,8.00',
        `"Example, Ann",11,0020270001,aex1,A,7.00,${ann}`,
        `"Example, Ann",12,0020270002,aex2,A,9.00,${bob}`,
        '"Student, Test",13,,0a1b2c,A,,',
        ...others,
      ].join('\n');
    const page = await desk(slug, '/teams');
    await page.getByLabel('Choose the roster').setInputFiles(fileOf('list.csv', canvas('', '')));
    await page.getByRole('alert').waitFor();
    await page.getByLabel('Each student plays alone').check();
    await see(page, 'are left out: Points Possible (row 2) · Student, Test (row 5)');
    await inspect(page, 'individuals');
    await press(page, 'Add 2 teams');
    await see(page, '2 teams were added');

    const handIns = zipSync({
      'exampleann_11_501_bot.ts': Buffer.from(runner(2)),
      'exampleann_12_502_bot.ts': Buffer.from(runner()),
    });
    await page.getByLabel('Choose the teams’ files').setInputFiles(fileOf('submissions.zip', handIns));
    await press(page, 'Submit 2 files');
    await site.until(`/contests/${slug}/overview`, { teams: Array(2).fill({ uploads: 1 }) });
    const { standings } = await site.finished(await start('saturday'));
    expect(standings.map(({ team }) => team)).toEqual(['Team 2', 'Team 1']);

    const newcomer = '"Model, Cy",14,0020270003,cmo3,B,,';
    await page.goto(`/c/${slug}/organize`);
    await page
      .getByLabel('Choose your gradebook’s export')
      .setInputFiles(fileOf('book.csv', canvas('', '', newcomer)));
    await page.getByLabel('The column for the grades').selectOption('Tournament (902)');
    await see(page, 'whose cells stay as they are: Model, Cy');
    await inspect(page, 'gradebook');
    expect(String(await download(page, 'Download it with 2 grades', 'button'))).toBe(
      canvas(standings[1].points, standings[0].points, newcomer),
    );
  });

  test('is asked about lab groups, and gets a "Groupe 1" in each, in French', async () => {
    const { slug } = await site.contest();
    const page = await desk(slug, '/teams', { locale: 'fr-FR' });
    const list = 'Nom;Prénom;Groupes\nUn;Élève;Groupe 1, TD1\nDeux;Élève;Groupe 1, TD2';
    await page.locator('input[type=file]').first().setInputFiles(fileOf('a.csv', list));
    for (const lab of ['TD1', 'TD2']) await page.getByRole('checkbox', { name: lab }).check();
    await see(page, 'Groupe 1 (TD2)');
    await inspect(page, 'class-list-groups');
    await page.getByLabel('désigne une seule équipe').check();
    await press(page, 'Ajouter 1 équipe');
    await site.until(`/contests/${slug}/overview`, { teams: [{ name: 'Groupe 1', members: { length: 2 } }] });
  });

  test('is asked which column has its teams, and sees who moves before it is applied, in French', async () => {
    const { slug } = await site.contest();
    const page = await desk(slug, '/teams', { locale: 'fr-FR' });
    const choose = async (team) => {
      const list = `Nom;Prénom;Table\nUn;Élève;Loups\nDeux;Élève;${team}\nTrois;Élève;Ours`;
      await page.locator('input[type=file]').first().setInputFiles(fileOf('a.csv', list));
      await page.getByRole('alert').waitFor();
      await page.getByRole('combobox', { name: 'Table' }).selectOption('team');
    };
    await choose('Loups');
    await press(page, 'Ajouter 2 équipes');
    await see(page, '2 équipes ajoutées');
    await choose('Ours');
    await see(page, 'Passe de Loups à Ours');
    await inspect(page, 'class-list-french');
    await press(page, 'Appliquer 1 changement');
    await site.until(`/contests/${slug}/overview`, {
      teams: [{ members: { length: 1 } }, { members: { length: 2 } }],
    });
  });

  test("waits for the opening, and a co-organizer's announcement reaches every open page", async () => {
    const { slug, teams } = await site.contest({ Early: null });
    await site.patch(`/contests/${slug}`, { schedule: { opening: '2099-01-01T00:00Z' } });
    const pages = [await visit(site, `/c/${slug}`), await visitAs(site, teams.Early, 'rules')];
    await Promise.all(pages.map(hurry));
    await see(pages[1], 'The game, its rules and the kit will be here when the contest opens.');
    await inspect(pages[0], 'not-open');

    const { token } = await site.post('/organizers', { name: 'Lab A' });
    const assistant = await visitAs(site, { token, slug }, 'organize');
    await site.patch(`/contests/${slug}`, { schedule: { opening: null } });
    await Promise.all([see(pages[0], '1 team so far'), see(pages[1], 'Wall-e')]);
    await assistant.getByText('Announce something to everyone').click();
    await assistant.getByLabel('Your message').fill('<b>Pizza</b> is here');
    await press(assistant, 'Announce it');
    await Promise.all(pages.map((page) => see(page, '<b>Pizza</b> is here')));
    await inspect(pages[1], 'announcement');
    await press(pages[1], 'Dismiss');
    await pages[1].getByText('Pizza').waitFor({ state: 'detached' });
    await pages[1].goto(`/c/${slug}`);
    await see(pages[1], 'Pizza');
  });
});
