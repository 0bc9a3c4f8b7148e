import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { inspect, press, see, visit } from '../support/browser.ts';
import { refusal } from '../support/client.ts';
import { serve } from '../support/joute.ts';
import { chromium } from '../support/programs.ts';
import { runner, thinking } from '../support/strategies.ts';

const follow = (page, name) => page.getByRole('link', { name }).first().click();
const asFile = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

let site;
beforeAll(async () => {
  site = await serve();
});
afterAll(() => site.stop());

describe.skipIf(!chromium)('a weekend', () => {
  test('from the roster to the reveal, with no terminal', async () => {
    const desk = await visit(site, `/sign-in#${site.token}`, { timezoneId: 'America/New_York' });
    await see(desk, 'There is no team yet');
    await inspect(desk, 'desk-empty');

    await follow(desk, 'Settings');
    const settings = desk.locator('section', { hasText: 'This contest' });
    await settings.getByLabel('Matches in a pairing').fill('4');
    // These strategies know only the standard start.
    await settings.getByLabel('Every match from the standard start').check();
    await settings.getByLabel('Points by rank').fill('10, 6 3');
    await settings.getByLabel('Play a practice ladder').uncheck();
    await press(desk, 'Save the settings');
    await settings.getByText('Saved').waitFor();
    await desk.getByLabel('Time zone').selectOption('Europe/Paris');
    await desk.getByLabel('Uploads close').fill('2099-03-29T02:30');
    await press(desk, 'Save the schedule');
    await see(desk, 'the clocks change then');
    await desk.getByLabel('Uploads close').fill('2099-07-04T18:00');
    await desk.getByLabel('Saturday starts').fill('2099-07-04T19:00');
    await press(desk, 'Save the schedule');
    await see(desk, 'Uploads close in');
    expect((await site.get('/contests/walle')).schedule.deadline).toBe('2099-07-04T16:00:00.000Z');
    await inspect(desk, 'settings');

    await follow(desk, 'Teams');
    await desk
      .getByLabel('Choose the roster')
      .setInputFiles(
        asFile(
          'roster.csv',
          'Hackathon;\r\n\r\nNuméro;Équipe\r\n1;Les Lièvres\r\n2;Tortoises\r\n3;=Snails\r\n4;Sleepers\r\n',
        ),
      );
    await press(desk, 'Add 4 teams');
    await follow(desk, 'print their sign-in cards');
    await press(desk, 'Make the cards');
    const link = await desk.locator('.cards samp').first().textContent();
    expect([await desk.locator('.cards svg').count(), await desk.getByRole('alert').count()]).toEqual([4, 0]);
    await inspect(desk, 'cards');
    const local = await visit(site, `${site.url}/sign-in#${site.token}`);
    await local.waitForURL('**/organize');
    await local.goto(`${site.url}/c/walle/organize/teams/cards`);
    await see(local, 'Only this computer can reach');
    await local.close();

    const team = await visit(site, link, { locale: 'fr-FR' });
    await see(team, 'Clôture des envois dans');
    await team
      .getByLabel('Fichier de stratégie')
      .setInputFiles(asFile('IATeam01.ts', runner(0, thinking(25))));
    await press(team, 'Envoyer');
    await see(team, 'Aucune faute contre DumbIA');
    await follow(desk, 'Teams');
    const files = [
      asFile('IATeam02.ts', runner(1)),
      asFile('IATeam03 (1).ts', runner(2)),
      asFile('IATeam04.ts', 'public class IA {}'),
      asFile('notes.txt', ''),
    ];
    await desk.getByLabel('Choose the teams’ files').setInputFiles(files);
    await press(desk, 'Submit 3 files');
    await desk.getByLabel('Collected files').getByText('Rejected').waitFor();
    await see(desk, /like team =Snails/);
    await see(desk, '1 with no entry');
    await inspect(desk, 'teams');
    await desk.getByRole('row', { name: 'Select Tortoises' }).getByRole('button').click();
    await desk.getByRole('dialog').getByLabel('Team name').fill('Les Tortues');
    await inspect(desk, 'team-dialog');
    await press(desk, 'Save');
    await see(desk, 'Registration is closed');

    await follow(desk, 'Tournaments');
    await desk.getByLabel('To finish by').fill('18:00');
    await see(desk, /cores? would finish by/);
    const projector = await visit(site, '/c/walle/ceremony');
    const release = await site.occupyWorkers();
    await press(desk, 'Start Friday');
    await press(desk, 'Pause');
    await see(projector, 'Paused');
    await release();
    await inspect(desk, 'desk');
    await press(desk, 'Resume');
    await see(projector, 'Finished');
    await see(projector, 'Close matches');
    await inspect(projector, 'ceremony-friday');

    await desk.getByLabel('Seal it').check();
    await site.until('/contests/walle', { sealed: true });
    await press(desk, 'Start Saturday');
    await see(desk, 'Teams have been told that they can upload until');
    await press(desk, 'Start it');
    await site.until('/contests/walle', { schedule: { saturday: null } });
    await follow(team, 'Classement');
    await see(team, 'Les résultats sont sous scellés');
    await follow(desk, 'Reveal the results');
    await inspect(desk, 'ceremony-sealed');
    const shown = (page) =>
      page
        .locator('.standings tbody th')
        .allInnerTexts()
        .then((names) => names.map((name) => name.trim()));
    expect([await shown(desk), await shown(team), await shown(projector)]).toEqual([[], [], []]);
    const order = ['Les Lièvres', 'Les Tortues', '=Snails'];
    for (const places of [1, 2, 3]) {
      await (places === 2 ? desk.keyboard.press('PageDown') : press(desk, 'Reveal the next place'));
      for (const page of [desk, team, projector])
        await expect.poll(() => shown(page)).toEqual(order.slice(-places));
    }
    await see(projector, '10 points');
    await inspect(projector, 'ceremony');

    await desk.goto('/c/walle/organize');
    await follow(desk, 'Saturday #');
    const [download] = await Promise.all([desk.waitForEvent('download'), follow(desk, 'Points')]);
    expect(readFileSync(await download.path(), 'utf8')).toBe(
      `\uFEFFnumber,team,points\r\n1,Les Lièvres,10\r\n2,Les Tortues,6\r\n3,"'=Snails",3\r\n4,Sleepers,0\r\n`,
    );
    await press(desk, 'Play these again');
    await see(desk, 'The standings would not change');
    await inspect(desk, 'results');
    await follow(desk, 'Workers');
    await see(desk, 'Present');
    await inspect(desk, 'workers');
    await follow(desk, 'Audit log');
    await see(desk, 'Revealed places');
    await see(desk.getByRole('row', { name: 'Friday #' }), 'Started a tournament');
    await press(desk, 'Français');
    await see(desk, 'Places dévoilées');
    await see(desk, 'Vendredi #');
    await see(desk, /Départ du samedi\s: rien → sam/);
    await inspect(desk, 'audit');
  });
});

test('a scheduled start fires once, though it fell due while the server was down', async () => {
  const { slug } = await site.contest({ A: runner(), B: runner(1) }, { matchesPerPairing: 1 });
  const schedule = (times) => site.call('PATCH', `/contests/${slug}`, { body: { schedule: times } });
  expect(refusal(await schedule({ saturday: '2020-01-01T10:00' }))).toEqual([400, 'invalid-request']);
  const at = Date.now() + 3000;
  const saturday = new Date(at).toISOString();
  await schedule({ saturday });

  for (const _restart of [1, 2]) {
    await site.stop();
    await vi.waitUntil(() => Date.now() > at, { timeout: 10_000 });
    site = await serve({ data: site.data });
    await site.until(`/contests/${slug}/tournaments`, {
      tournaments: [{ kind: 'saturday', status: 'finished' }],
    });
    expect((await schedule({ saturday })).status).toBe(200);
  }
  // A later start shows that the schedule has been looked at again.
  await schedule({ friday: new Date(Date.now() + 2000).toISOString() });
  await site.until(`/contests/${slug}/tournaments`, {
    tournaments: [{ kind: 'friday' }, { kind: 'saturday' }],
  });
});
