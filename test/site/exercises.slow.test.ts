import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { inspect, press, see, visit, visitAs } from '../support/browser.ts';
import { serveOnAnyDatabase } from '../support/joute.ts';
import { chromium } from '../support/programs.ts';
import { runner } from '../support/strategies.ts';
import { zipOf } from '../support/zips.ts';

const ENTRY = "import { choose } from './brain';\nexport const decidePlay = (state: any) => choose(state);";
const playing = (index) => `export const choose = (state: any) => state.legalMoves().at(${index});`;
/** It plays tic-tac-toe perfectly, and wins as soon as it can. */
const SOLVER = `const known = new Map<string, number>();
function worth(state: any): number {
  const outcome = state.outcome();
  if (outcome) return outcome.winner === null ? 0 : 20 - state.history.length;
  const key = state.history.map((move: string, turn: number) => move + (turn % 2)).sort().join();
  if (!known.has(key)) known.set(key, -worth(state.play(choose(state))));
  return known.get(key) as number;
}
export function choose(state: any): string {
  return state.legalMoves().reduce((a: string, b: string) => (worth(state.play(b)) > worth(state.play(a)) ? b : a));
}`;

describe.skipIf(!chromium)("a team's night", () => {
  let site;
  beforeAll(async () => {
    site = await serveOnAnyDatabase();
  });
  afterAll(() => site.stop());

  test('goes from a zip, through an edit and a lost match, to an exercise that the next upload gets right', async () => {
    const rival = `${SOLVER}\nexport const decidePlay = choose;`;
    const settings = { matchesPerPairing: 2, moveMs: 5000 };
    const { teams, start } = await site.contest({ Own: null, Rival: rival }, settings, 'tictactoe');
    const page = await visitAs(site, teams.Own, 'team');
    const follow = (name) => page.getByRole('link', { name, exact: true }).first().click();
    async function editBrain(text) {
      await follow('Editor');
      await page.getByRole('radio', { name: 'brain.ts' }).check();
      await see(page.locator('.editor'), 'export const choose');
      await page.locator('.cm-content').fill(text);
    }

    const buffer = Buffer.from(zipOf({ 'IATeam01.ts': ENTRY, 'brain.ts': playing(0) }));
    await page
      .getByLabel('Strategy file')
      .setInputFiles({ name: 'bot.zip', mimeType: 'application/zip', buffer });
    await press(page, 'Upload');
    await see(page.locator('.version'), 'Accepted');
    await editBrain(playing(-1));
    await press(page, 'Submit');
    await see(page.locator('.outcome'), 'Accepted');
    await site.finished(await start());

    await follow('Version 2');
    await see(page, '2 matches: 2 lost');
    const keep = page.getByRole('button', { name: 'Keep as an exercise' }).first();
    await keep.waitFor();
    await page.getByText('More to come').waitFor({ state: 'detached' });
    expect(await page.getByText('Exercises').count()).toBe(0);
    const played = await page.locator('.mistake-board .played code').first().innerText();
    await keep.press('Enter');
    await page.locator(':focus', { hasText: 'Kept as exercise 1' }).waitFor();
    await see(page, '0 of 1 right');
    await see(page.locator('.exercises'), `It plays ${played} again.`);
    await inspect(page, 'exercise-wrong');

    await editBrain(SOLVER);
    await press(page, 'Try');
    await see(page, '1 of 1 right');
    await see(page.locator('.exercises'), 'Turn 5, as player 0');
    await inspect(page, 'exercise-try');
    const key = new URL(page.url()).searchParams.get('try');
    const stranger = await visit(site, `/c/${teams.Own.slug}/f/${key}`);
    await stranger.locator('.board').waitFor();
    expect(await stranger.getByText(/exercise/i).count()).toBe(0);

    await press(page, 'Submit');
    await see(page.locator('.version'), '1 of 1 right');
    await follow('Uploads');
    await see(page.locator('.version', { hasText: 'Version 2' }), '0 of 1 right');
    await follow('Exercises');
    await see(page, 'Report on version 3');
    await see(page.locator('.exercises'), 'which Joute showed to be good');

    const teammate = await visitAs(site, teams.Own, `team/v/${page.url().split('/').at(-1)}`, {
      locale: 'fr-FR',
    });
    await see(teammate, '1 réussi sur 1');
    await teammate.locator('.exercises .board').waitFor();
    await inspect(teammate, 'exercise-french');

    await press(page, 'Remove exercise 1');
    await press(page.getByRole('dialog'), 'Remove');
    await page.locator('.exercises').waitFor({ state: 'detached' });
  });

  test('sees that a mistake is kept, in a game that has settings and on a slow network', async () => {
    const turnsBack = `if (state.numTurn > 0 && state.board.shortestPath(state.idInParty).length === 1)
      return state.legalMoves().find((move: string) => move[0] === 'd' && !state.play(move).outcome());`;
    const entries = { Own: runner(0, turnsBack), Rival: runner(1) };
    const { teams, start } = await site.contest(entries, { matchesPerPairing: 2, moveMs: 5000 });
    await site.finished(await start());
    const page = await visitAs(site, teams.Own, 'team');
    const kept = page.waitForResponse((response) => response.request().method() === 'POST');
    const json = await site.get(`/contests/${teams.Own.slug}/exercises`, teams.Own.token);
    await page.route('**/contests/*/exercises', (route) => kept.then(() => route.fulfill({ json })), {
      times: 1,
    });
    await page.getByRole('link', { name: 'Version 1', exact: true }).first().click();
    await page.getByRole('button', { name: 'Keep as an exercise' }).first().click();
    await see(page, 'Kept as exercise 1');
  });
});
