import { expect, onTestFinished, test } from 'vitest';
import { inspect, openArchive, press, see, visitAs } from '../support/browser.ts';
import { serveOnAnyDatabase } from '../support/joute.ts';
import { chromium } from '../support/programs.ts';
import { runner } from '../support/strategies.ts';

test.skipIf(!chromium)('a team is given more time, and then points, and each page says so', async () => {
  const site = await serveOnAnyDatabase();
  onTestFinished(() => site.stop());
  const { slug, teams } = await site.contest({ Ants: runner(1), Bees: runner(2) }, { matchesPerPairing: 2 });
  const schedule = { timeZone: 'Europe/Paris', deadline: '2020-06-01T12:00', saturday: '2098-06-01T12:00' };
  await site.patch(`/contests/${slug}`, { schedule });
  const desk = await visitAs(site, { token: site.token, slug }, 'organize/teams');
  const openDialog = () =>
    desk.getByRole('row', { name: 'Select Bees' }).getByRole('button', { name: 'Change' }).click();
  await openDialog();
  await desk.getByText('Give it more time').click();
  await desk.getByLabel('Its own deadline (Europe/Paris)').fill('2098-06-03T18:00');
  await press(desk, 'Give the extension');
  await see(desk, /Saturday cannot wait: it starts on .*1 Jun, 12:00/);
  await press(desk, 'Close');

  const team = await visitAs(site, teams.Bees, 'team', { locale: 'fr-FR' });
  await see(team, /prolongation jusqu’au .*3 juin, 18:00.*Samedi ne peut pas attendre/);
  await see(team, 'Clôture des envois dans');
  await team
    .locator('input[type=file]')
    .setInputFiles({ name: 'a.ts', mimeType: 'text/plain', buffer: Buffer.from(runner(3)) });
  await team.locator('form.upload button').click();
  await see(team, 'Version 2');
  const rival = await visitAs(site, teams.Ants, 'team');
  await see(rival, 'Uploads are closed');
  expect(await rival.locator('body').innerText()).not.toMatch(/extension|3 Jun/);

  await desk.getByRole('link', { name: 'Tournaments' }).click();
  await see(desk, /Bees has an extension until .*Saturday cannot wait/);
  await press(desk, 'Start Saturday');
  await see(desk, 'A start cannot wait for it');
  await press(desk, 'Start it');
  await see(desk, 'Saturday has already started');
  await rival.goto(`/c/${slug}`);
  await site.until(`/contests/${slug}/tournaments`, { tournaments: [{ status: 'finished' }] });
  await see(rival, 'Saturday final');
  expect(await rival.getByRole('link', { name: 'Overall' }).count()).toBe(0);

  await desk.getByRole('link', { name: 'Teams', exact: true }).click();
  await openDialog();
  await desk.getByText('Add or take away points').click();
  for (const [way, points, reason] of [
    ['Take away', '3', 'A slip'],
    ['Add', '4.5', '<b>A fine report</b>'],
  ]) {
    await desk.getByLabel('Change to its total').selectOption({ label: way });
    await desk.getByLabel('Points', { exact: true }).fill(points);
    await desk.getByLabel('Reason, which only').fill(reason);
    await press(desk, 'Adjust the total');
    await see(desk, reason);
    await expect.poll(() => desk.getByLabel('Reason, which only').inputValue()).toBe('');
  }
  await inspect(desk, 'team-dialog-term');
  await press(desk, 'Remove -3 A slip');
  await press(desk, 'Remove the adjustment');
  await see(desk, '(1 adjustment)');

  await team.reload();
  await see(team, '+4,5 · <b>A fine report</b>');
  await see(team, 'cette étape a déjà démarré');
  await inspect(team, 'team-term');
  for (const page of [rival, await openArchive(site, slug)]) {
    await page.getByRole('link', { name: 'Overall' }).click();
    await page.getByRole('row', { name: '1 Bees 8.5 4 +4.5' }).waitFor();
    expect(await page.locator('body').innerText()).not.toContain('fine report');
  }
});
