// A contest with stages of its own, as its teacher and its audience meet it.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { inspect, newTab, press, see, visit, visitAs } from '../support/browser.ts';
import { serveOnAnyDatabase } from '../support/joute.ts';
import { runner } from '../support/strategies.ts';

let site;
beforeAll(async () => {
  site = await serveOnAnyDatabase();
});
afterAll(() => site.stop());

const NAMES = ['Aigles', 'Blaireaux', 'Castors', 'Dauphins', 'Élans', 'Furets', 'Guépards <b>'];
const entriesOf = (names) => Object.fromEntries(names.map((name, waits) => [name, runner(waits)]));

async function runFromItsCard(page, slug, name) {
  await press(page, `Start ${name}`);
  await press(page, 'Start it');
  const latest = async () => (await site.get(`/contests/${slug}/tournaments`)).tournaments[0];
  await expect.poll(latest).toMatchObject({ name });
  return site.finished((await latest()).id);
}

/** The cross-table's headers stay in view when it scrolls down and sideways. */
async function expectHeadersToStay(page) {
  await page.setViewportSize({ width: 340, height: 260 });
  const scroller = page.getByRole('region', { name: 'Pairings' });
  const scrolled = await scroller.evaluate((element) => {
    element.scrollIntoView();
    element.scrollTo(element.scrollWidth, element.scrollHeight);
    return Math.min(element.scrollLeft, element.scrollTop);
  });
  expect(scrolled).toBeGreaterThan(50);

  const isOnTop = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  for (const header of ['thead th:first-child', 'thead th:last-child', 'tbody tr:last-child th'])
    expect(await scroller.locator(header).evaluate(isOnTop), header).toBe(true);
}

test('groups then a cup are run from the site, with seven teams', async () => {
  const { slug } = await site.contest(entriesOf(NAMES), { matchesPerPairing: 2 });
  const page = await visitAs(site, { token: site.token, slug }, 'organize');
  await see(page, 'Start Saturday');
  expect(await page.locator('main').innerText()).not.toMatch(/stage|format|round-robin/i);
  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByText('Other days and formats').click();
  await page.getByLabel('Groups then a cup').check();
  await page.getByLabel('Teams in the cup').fill('5');
  await press(page, 'Use this preset');
  await press(page, 'Replace the stages');
  await press(page, 'Change Cup');
  await page.getByLabel('Weight of its points').fill('2');
  await inspect(page, 'stage-form');
  await press(page, 'Save the stage');
  await see(page, /The first 5 teams of Groups take part.*Its points count 2 times/);
  await inspect(page, 'stages');

  await page.getByRole('link', { name: 'Tournaments' }).click();
  const room = await visit(site, `/c/${slug}`);
  const groups = await runFromItsCard(page, slug, 'Groups');
  expect(groups.standings.map(({ team, wins }) => [team, wins])).toEqual(
    NAMES.map((name, place) => [name, 12 - 2 * place]),
  );
  // The page has had only changes since it opened.
  await expect
    .poll(() => room.locator('.standings tbody tr').allInnerTexts())
    .toEqual(
      NAMES.map((name, place) =>
        expect.stringMatching(
          new RegExp(`^\\s*${place + 1}\\s+${name}\\s+${12 - 2 * place}\\s+0\\s+${2 * place}\\s`),
        ),
      ),
    );

  await page.getByRole('region', { name: 'Cup' }).getByLabel('Seal it').check();
  await expect.poll(async () => (await site.get(`/contests/${slug}/stages`)).stages[1].sealed).toBe(true);
  const cup = await runFromItsCard(page, slug, 'Cup');
  expect([cup.matchesDone, ...cup.standings.map(({ rank }) => rank)]).toEqual([8, 1, 2, 3, 3, 5]);
  await inspect(page, 'stage-cards');

  const projector = await newTab(page, `/c/${slug}/ceremony`);
  const through = () => projector.locator('.tie strong').allInnerTexts();
  await expect.poll(through).toEqual(['Aigles', 'Blaireaux', 'Castors']);
  await press(projector, 'Reveal the next round');
  await expect.poll(through).toEqual(['Aigles', 'Dauphins', 'Blaireaux', 'Castors']);
  await press(projector, 'Reveal the next round');
  await expect.poll(async () => (await through()).slice(4)).toEqual(['Aigles', 'Blaireaux']);
  await projector.keyboard.press('PageDown');
  await projector.locator('.podium', { hasText: 'Aigles' }).waitFor();

  await page.goto(`/c/${slug}/organize/t/${groups.id}`);
  await press(page, 'Show the ranges to the teams');
  await see(page, 'Hide the ranges from the teams');
  await inspect(page, 'ranges');
  await inspect(room, 'bracket');
  await room.locator('a.tie').last().click();
  await expect.poll(() => room.locator('.matches a').count()).toBe(2);
  await room.goto(`/c/${slug}/t/${groups.id}`);
  await see(room, '19 times in 20');
  await expectHeadersToStay(room);
  await room.getByRole('link', { name: 'Overall' }).click();
  await expect
    .poll(() => room.locator('.totals tbody tr').first().innerText())
    .toMatch(/Aigles\s+24\s+8\s+8/);
  await inspect(room, 'totals');

  const french = await visit(site, `/c/${slug}/rules`, { locale: 'fr-FR' });
  await see(french, 'Les 5 premières équipes de l’étape');
  expect(await french.locator('main').innerText()).not.toMatch(/samedi/i);
  await inspect(french, 'stage-rules-fr');
});

test('a stage is added by its form, and each format has its own leaderboard', async () => {
  const { slug, start } = await site.contest(entriesOf(NAMES.slice(0, 5)), {
    matchesPerPairing: 2,
    moveMs: 50,
  });
  const page = await visitAs(site, { token: site.token, slug }, 'organize/settings#stages');
  for (const [format, size] of [
    ['Swiss', ['Rounds (optional)', '2']],
    ['Rated', ['Matches in all', '30']],
    ['Gauntlet', ['Most turns in a match', '30']],
  ]) {
    await press(page, 'Add a stage');
    const form = page.getByRole('dialog');
    await form.getByLabel('Name').fill(`Our ${format}`);
    await form.getByLabel('Format').selectOption({ label: format });
    await form.getByLabel(size[0]).fill(size[1]);
    await press(page, 'Save the stage');
    await see(page, `Our ${format}`);
  }
  await press(page, 'Remove Friday');
  await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
  await page.getByLabel('Friday starts').waitFor({ state: 'detached' });

  for (const [key, words] of [
    ['stage-3', 'Byes, round by round'],
    ['stage-4', 'ranked by a rating'],
    ['stage-5', 'MasterIA'],
  ]) {
    await page.goto(`/c/${slug}/t/${(await site.finished(await start(key))).id}`);
    await see(page, words);
    await inspect(page, key);
  }
});
