import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { inspect, press, see, visitAs } from '../support/browser.ts';
import { serveOnAnyDatabase } from '../support/joute.ts';
import { chromium } from '../support/programs.ts';

const sourceOf = (path) => readFileSync(`packages/games/${path}.ts`, 'utf8');

describe.skipIf(!chromium)('a game of another shape', () => {
  let site;
  beforeAll(async () => {
    site = await serveOnAnyDatabase();
  });
  afterAll(() => site.stop());

  /** Makes the contest and runs its final from the site, and opens one of its matches as a team. */
  async function runFinal(game, fields, sources) {
    const desk = await visitAs(site, { token: site.token, slug: 'walle' }, 'organize/settings');
    await desk.getByText('Make another contest').click();
    await desk.getByLabel('Short name').fill(game);
    await desk.getByLabel('Contest name').last().fill(game);
    await desk.getByRole('combobox', { name: 'Game' }).selectOption(game);
    for (const [label, value] of Object.entries(fields))
      await desk.getByLabel(label).last().fill(String(value));
    await desk.getByLabel('Play a practice ladder').last().uncheck();
    await press(desk, 'Make the contest');
    await desk.waitForURL(`**/${game}/organize/teams`);

    const teams = [];
    for (const [index, source] of sources.entries()) {
      teams.push({
        ...(await site.post(`/contests/${game}/teams`, { name: `Team ${index + 1}` })),
        slug: game,
      });
      await site.upload(teams[index], sourceOf(`${game}/${source}`));
    }
    await desk.goto(`/c/${game}/organize`);
    await desk.getByRole('region', { name: 'Saturday' }).getByRole('button', { name: 'Start' }).click();
    await desk.getByRole('dialog').getByRole('button', { name: 'Start' }).click();
    await see(desk, 'Official result');
    await desk.context().close();

    const page = await visitAs(site, teams[0], '');
    await page.getByRole('link', { name: 'Team 1', exact: true }).waitFor();
    await inspect(page, `${game}-leaderboard`);
    const ranking = await page.getByText('Teams are ranked by').textContent();
    await page.getByRole('link', { name: 'Team 1', exact: true }).click();
    await page.locator('.matches a').first().click();
    await page.getByRole('slider', { name: 'Turn' }).waitFor();
    return { page, ranking };
  }

  async function playByHand(page, game) {
    await page.goto(`/c/${game}/team/play`);
    await press(page, 'Start the match');
    await see(page, 'Your turn');
  }
  const goTo = (page, turn) => page.getByRole('slider', { name: 'Turn' }).fill(String(turn));

  test('snakes', async () => {
    const fields = { 'Players in a match': 3, 'Matches in a pairing': 2, 'Most turns in a match': 60 };
    const { page, ranking } = await runFinal('snakes', fields, ['house/Worm', 'starter', 'house/Worm']);
    expect(ranking).toContain('mean place');
    await page.getByRole('slider', { name: 'Turn' }).press('End');
    await inspect(page, 'snakes-replay');
    await goTo(page, 1);
    await press(page, 'Ask my newest upload');
    await see(page, 'Version 1 would play');

    await playByHand(page, 'snakes');
    await page.locator('.target rect:last-child').first().click();
    await see(page, '59 turns left');
  });

  test('leduc', async () => {
    const { page, ranking } = await runFinal('leduc', { 'Hands in a match': 5, 'Matches in a pairing': 2 }, [
      'house/Honest',
      'starter',
    ]);
    expect(ranking).toContain('mean score');
    const cards = () =>
      page
        .locator('.board text')
        .filter({ hasText: /^[JQK]$/ })
        .count();
    expect(await cards()).toBe(2);
    await page.getByRole('combobox', { name: 'Show' }).selectOption('1');
    await expect.poll(cards).toBe(1);
    await goTo(page, 8);
    await inspect(page, 'leduc-replay');

    await playByHand(page, 'leduc');
    expect(await cards()).toBe(1);
    await press(page, 'raise');
    await expect.poll(cards).toBe(2);
    await inspect(page, 'leduc-by-hand');
  });

  test('2048', async () => {
    const { page } = await runFinal('2048', { 'Matches for each team': 2, 'Most turns in a match': 900 }, [
      'house/Corner',
      'starter',
    ]);
    await page.getByRole('slider', { name: 'Turn' }).press('End');
    await inspect(page, '2048-replay');

    await playByHand(page, '2048');
    const move = await page.locator('.controls .primary').first().textContent();
    await page.keyboard.press(`Arrow${move[0].toUpperCase()}${move.slice(1)}`);
    await see(page, '899 turns left');
    await page.goto('/c/2048/rules');
    await see(page, 'Each strategy plays 2 matches, alone.');
  });
});
