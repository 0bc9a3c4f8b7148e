import { unzipSync } from 'fflate';
// Where a contest's stages meet the projector, the leaderboard, the settings and the archive.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { inspect, openArchive, press, see, visit, visitAs } from '../support/browser.ts';
import { referenceForm, refusal } from '../support/client.ts';
import { desk, serveOnAnyDatabase } from '../support/joute.ts';
import { doing, runner } from '../support/strategies.ts';

let site;
beforeAll(async () => {
  site = await serveOnAnyDatabase();
});
afterAll(() => site.stop());

const PROJECTOR = { viewport: { width: 1920, height: 1080 } };
const PHONE = { width: 360, height: 740 };
const organize = (slug, path, options) => visitAs(site, { token: site.token, slug }, path, options);
const addStage = (slug, key, stage) => site.post(`/contests/${slug}/stages`, { key, name: key, ...stage });
const contestOf = (names) =>
  site.contest(Object.fromEntries(names.map((name, waits) => [name, runner(waits)])), {
    matchesPerPairing: 2,
    openings: 'none',
  });
const cutShort = (page, selector) =>
  page
    .locator(selector)
    .evaluateAll((cells) => cells.filter((cell) => cell.scrollWidth > cell.clientWidth + 1).length);

test('each sealed stage has its own projector, and a cup says when its teams are out of date', async () => {
  const names = [...'ABCDE'].map((letter) => `Les Grands Stratèges du mardi ${letter}`);
  const { slug, teams, start } = await contestOf(names);
  await addStage(slug, 'groups', { format: 'swiss', rounds: 3, sealed: true });
  await addStage(slug, 'open', { format: 'rated', matches: 12, sealed: true });
  await addStage(slug, 'cup', { format: 'knockout', from: { stage: 'groups', top: 2 } });
  const groups = await site.finished(await start('groups'));
  const open = await site.finished(await start('open'));
  await site.patch(`/contests/${slug}/stages/cup`, { startsAt: new Date(Date.now() + 1500) });
  const { tournaments } = await site.until(`/contests/${slug}/tournaments`, { tournaments: { length: 3 } });
  const cup = tournaments[0];

  const page = await organize(slug, `t/${groups.id}/rounds`, PROJECTOR);
  await see(page, 'The results are sealed');
  expect(await page.locator('.tie').count()).toBe(0);
  const asked = await site.call('GET', `/tournaments/${groups.id}/rounds`, { token: null });
  expect(refusal(asked)).toEqual([403, 'sealed']);

  await page.goto(`/c/${slug}/organize`);
  await page.getByRole('region', { name: 'open' }).getByRole('link', { name: 'Reveal the results' }).click();
  await press(page, 'Reveal the next place');
  await site.until(`/tournaments/${open.id}`, { revealed: expect.toSatisfy((rows) => rows > 0) });
  expect(await site.get(`/tournaments/${groups.id}`)).toMatchObject({ revealed: 0 });
  await site.post(`/tournaments/${open.id}/reveal`, { places: 5 });
  await see(page, open.standings[0].rating.toFixed(1));

  // The plain address shows what the cup is waiting for, stays there for its first place, and then follows again.
  await page.clock.install();
  await page.goto(`/c/${slug}/ceremony`);
  await page.getByRole('heading', { name: 'groups' }).waitFor();
  await press(page, 'Reveal all');
  await press(page, 'Show them to everyone');
  await site.finished(cup.id);
  await page.locator('.podium', { hasText: names[0] }).waitFor();
  expect(await page.locator('h1').innerText()).toContain('groups');
  await page.getByRole('link', { name: 'Go to open' }).click();
  await page.getByRole('heading', { name: 'open' }).waitFor();
  expect(page.url()).toMatch(/\/ceremony$/);
  await page.clock.fastForward('01:01');
  await page.locator('.bracket').waitFor();
  await page.goto(`/c/${slug}/ceremony/${open.id}`);
  await page.getByRole('link', { name: 'Go to cup' }).click();
  await page.waitForURL(`**/ceremony/${cup.id}`);
  await page.locator('.bracket').waitFor();

  await page.goto(`/c/${slug}/t/${groups.id}`);
  await see(page, 'a bye counts as an opponent with the team’s own total');
  await page.setViewportSize(PHONE);
  await page.locator('.cross').waitFor();
  expect(await cutShort(page, 'tbody th')).toBe(0);
  await page.getByRole('link', { name: 'round by round' }).click();
  await see(page, 'Round 3 of 3');
  const winners = await page.locator('.tie strong').allInnerTexts();
  for (const { team, pairingPoints } of groups.standings)
    expect(winners.filter((name) => name.trim() === team)).toHaveLength(pairingPoints);
  await inspect(page, 'swiss-rounds');

  await addStage(slug, 'encore', { format: 'knockout', weight: 0, from: { stage: 'cup', top: 2 } });
  const encore = await site.finished(await start('encore'));
  await site.verdict(await site.upload(teams[names[0]], runner(9)));
  await site.patch(`/contests/${slug}/stages/groups`, { sealed: false, rounds: 5 });
  await site.finished(await start('groups'));
  for (const path of [`t/${cup.id}`, `ceremony/${cup.id}`, `organize/t/${cup.id}`, 'organize']) {
    await page.goto(`/c/${slug}/${path}`);
    await see(page, new RegExp(`Its teams are out of date.* in place of .*${names[0]}.*run it again`));
    await page.getByText('Out of date', { exact: true }).first().waitFor();
  }
  await page.goto(`/c/${slug}/t/${encore.id}`);
  await see(page, /It follows from cup, whose teams are out of date.* in place of .*must run cup again/);
  await page.goto(`/c/${slug}/totals`);
  await see(page, 'These totals are out of date. They count cup');

  const archive = await openArchive(site, slug);
  await archive.getByRole('link', { name: 'Overall' }).click();
  await see(archive, 'These totals are out of date');
  expect(await archive.locator('.totals').textContent()).toBe(await page.locator('.totals').textContent());
  await archive.getByRole('link', { name: /cup.*Out of date/ }).click();
  await see(archive, 'Its teams are out of date');
  await archive.getByRole('link', { name: /groups.*Official result/ }).click();
  await archive.getByRole('link', { name: 'round by round' }).click();
  await archive.locator('a.tie').first().click();
  await expect.poll(() => archive.locator('.matches a').count()).toBe(2);

  await site.finished(await start('cup'));
  await page.getByText('These totals are out of date').waitFor({ state: 'detached' });
});

test('a knockout of 20 ranks nobody early, verifies meanwhile, and fits the projector', async () => {
  const { slug, start } = await contestOf(
    Array.from({ length: 20 }, (_, at) => `Les Stratèges du mardi ${at + 1}`),
  );
  await addStage(slug, 'cup', { format: 'knockout' });
  const id = await start('cup');
  await site.until(`/tournaments/${id}`, { status: 'running' });
  const paused = await site.post(`/tournaments/${id}/pause`);
  expect(paused.standings.slice(0, 2)).toEqual([0, 1].map(() => expect.objectContaining({ rank: null })));
  expect(paused.standings.filter(({ points }) => points === 8)).toEqual([]);
  const { bytes } = await site.call('GET', `/contests/${slug}/archive.zip`);
  const [archived] = JSON.parse(Buffer.from(unzipSync(bytes)['contest.json'])).tournaments;
  expect(archived.standings.filter(({ rank, points }) => rank === 1 || points === 8)).toEqual([]);
  expect((await desk({ 'cup.zip': bytes }).run('verify cup.zip')).code).toBe(0);

  const page = await visit(site, `/c/${slug}/ceremony/${id}`, PROJECTOR);
  const height = () => page.evaluate(() => document.documentElement.scrollHeight);
  await see(page, 'Round of 32');
  await expect.poll(height).toBe(1080);
  await site.post(`/tournaments/${id}/resume`);
  await page.locator('.podium').waitFor();
  await expect.poll(height).toBe(1080);
  await inspect(page, 'projector-bracket');
});

test('a gauntlet whose only reference was rejected says so, and its rejudge offers the reference', async () => {
  const { slug, start } = await contestOf(['Ants', 'Bees']);
  await addStage(slug, 'lab', { format: 'gauntlet' });
  const addReference = async (source) =>
    site.verdict((await site.post(`/contests/${slug}/references`, referenceForm('Easy', source))).latest.id);
  await addReference('export function decidePlay( {');
  const page = await organize(slug, 'organize', { viewport: { width: 1366, height: 768 } });
  await see(page, 'so they do not play: Easy');
  await press(page, 'Start lab');
  const { y, height } = await page.getByRole('dialog').boundingBox();
  expect(y + height / 2).toBeCloseTo(768 / 2, -1);
  await press(page, 'Start it');
  await see(page, 'none has an accepted file');

  await addReference(runner(3));
  await page.goto(`/c/${slug}/organize/t/${(await site.finished(await start('lab'))).id}`);
  const opponent = page.getByLabel('Opponent');
  await opponent.selectOption('Easy');
  expect(await opponent.locator('option').allInnerTexts()).toEqual(['All the others', 'Easy']);
  await press(page, 'Play these again');
  await see(page, '0 of 2 matches ended differently');

  await site.patch(`/contests/${slug}`, { settings: { pointsByReference: [{ name: 'Easy', points: 5 }] } });
  await page.goto(`/c/${slug}/organize/settings`);
  await see(page, 'the points by rank are not used');
  await site.patch(`/contests/${slug}/stages/saturday`, { settings: { pointsByRank: [4, 3] } });
  await addStage(slug, 'cup', { format: 'knockout' });
  await see(page, 'These stages give points by rank, and not by your references: Saturday, cup.');
  await page.goto(`/c/${slug}/rules`);
  await see(page, 'from first place down: 4 · 3');
  expect(await page.getByText('Easy = 5').count()).toBe(1);
});

test('a team that has a house strategy’s name is told apart from it', async () => {
  const { slug, teams, start } = await site.contest(
    { minimax: doing('') },
    { matchesPerPairing: 2 },
    'tictactoe',
  );
  await addStage(slug, 'lab', { format: 'gauntlet' });
  const { id, standings } = await site.finished(await start('lab'));
  const namesakes = (await site.matches(id)).filter(({ players }) => players[0] === players[1]);
  // The house has the id 0, and wins from both seats.
  expect(namesakes.map(({ teamIds, winner }) => teamIds[winner])).toEqual([0, 0]);
  const [{ wins, draws, losses }] = standings;
  const page = await organize(slug, `t/${id}/${teams.minimax.id}`);
  await see(page, `${wins} won, ${draws} drawn, ${losses} lost.`);
});

test('a league’s weeks keep their worth, and their times are in the zone that the schedule shows', async () => {
  const { slug } = await site.contest();
  await site.patch(`/contests/${slug}`, { schedule: { timeZone: 'UTC' } });
  await site.post(`/contests/${slug}/preset`, { preset: 'league', weeks: 1 });
  const page = await organize(slug, 'organize/settings', { timezoneId: 'Europe/Paris' });
  expect(await page.getByLabel('Time zone').inputValue()).toBe('Europe/Paris');
  await press(page, 'Change Week 1');
  await see(page, 'are in the time zone Europe/Paris');
  await page.getByLabel('It starts').fill('2099-07-04T12:00');
  await page.getByRole('dialog').getByLabel('Matches in a pairing').fill('4');
  await press(page, 'Save the stage');
  await press(page, 'Add a stage');
  await page.getByRole('dialog').getByLabel('Name').fill('Week 2');
  await press(page, 'Save the stage');
  await site.until(`/contests/${slug}`, {
    schedule: { timeZone: 'Europe/Paris' },
    stages: [
      { startsAt: '2099-07-04T10:00:00.000Z', settings: { topPoints: 8, matchesPerPairing: 4 } },
      { settings: { topPoints: 8 } },
    ],
  });
  expect(await page.getByLabel('Week 1 starts').inputValue()).toBe('2099-07-04T12:00');
  await page.getByLabel('Week 2 starts').fill('2099-07-11T12:00');
  await page.getByLabel('Uploads close').fill('2099-07-12T12:00');
  await press(page, 'Save the schedule');
  await see(page, 'Week 1 and Week 2 start before uploads close');
  await page.goto(`/c/${slug}/organize/audit`);
  await see(page, /Week 2 starts: none → Sat,? 11 Jul/);
  await page.goto(`/c/${slug}/rules`);
  await expect.poll(() => page.getByText('top = 8').count()).toBe(2);
});

test('pages follow the computer into light and dark, and only the ceremony is always dark', async () => {
  const [LIGHT, DARK] = ['rgb(244, 245, 249)', 'rgb(11, 17, 32)'];
  const { slug, name } = await site.get(`/contests/${(await site.contest()).slug}`);
  const page = await visit(site, `/c/${slug}/ceremony`, { colorScheme: 'light' });
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await page.locator('.ceremony').waitFor();
  expect(await background()).toBe(DARK);
  expect(await page.locator('.masthead').isVisible()).toBe(false);

  await page.getByRole('link', { name }).click();
  await page.locator('.masthead').waitFor();
  expect(await background()).toBe(LIGHT);
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await background()).toBe(DARK);
});
