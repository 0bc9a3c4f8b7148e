import { cpSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { inspect, press, see, visit } from '../support/browser.ts';
import { serveOnAnyDatabase } from '../support/joute.ts';
import { chromium } from '../support/programs.ts';
import { scratch } from '../support/scratch.ts';

const RANDOM =
  'export const decidePlay = (s) => s.legalMoves()[Math.floor(Math.random() * s.legalMoves().length)];';

describe.skipIf(!chromium)('in a browser', () => {
  let site;
  beforeAll(async () => {
    const maze = scratch();
    cpSync('examples/maze', maze, { recursive: true });
    site = await serveOnAnyDatabase({ words: ['--game', maze] });
  });
  afterAll(() => site.stop());

  // There is one game of each shape. Every game's board is drawn in older-browsers.slow.test.ts.
  test.each(['chess', 'snakes', 'leduc', '2048', 'maze'])(
    '%s goes from its starter file to a replay',
    async (game) => {
      const starter = await site.get(`/games/${game}/starter`, null);
      const { slug, start } = await site.contest(
        { Starter: starter, Dice: RANDOM },
        { matchesPerPairing: 2, maxTurns: 24, ...(game === 'snakes' && { seats: 2 }) },
        game,
      );
      const tournament = await site.finished(await start());
      const [first] = (await site.matches(tournament.id)).sort((a, b) => a.id - b.id);
      const { moves, detail } = await site.get(`/matches/${first.id}`);
      expect(detail).toBe('');

      const page = await visit(site, `/c/${slug}`);
      // A game for one has no cross-table.
      await (game === '2048'
        ? page.getByRole('link', { name: first.players[0] })
        : page.locator('.cross a').first()
      ).click();
      await page.locator('.matches a').first().click();
      const drawing = () => page.locator('.board').innerHTML();
      const opening = await drawing();
      await page.getByLabel('Speed').selectOption('4');
      // Two snakes move in each turn.
      const turns = game === 'snakes' ? moves.length / 2 : moves.length;
      await page.getByLabel('Turn', { exact: true }).fill(String(Math.max(0, turns - 3)));
      await press(page, 'Play');
      await see(page, `Turn ${turns} of ${turns}`);
      expect(await drawing()).not.toBe(opening);
      expect(await page.locator('.moves [aria-current]').last().textContent()).toContain(moves.at(-1));
      if (game === 'chess') await inspect(page, 'replay-chess');

      // On a busy computer, the replay writes its turn in the address straight after the click on a link.
      const back = await page.getByRole('button', { name: 'Back', exact: true }).elementHandle();
      await page.getByRole('link', { name: 'Rules' }).evaluate(async (link, button) => {
        setTimeout(() => link.click());
        await button.click();
        for (const end = performance.now() + 500; performance.now() < end; );
      }, back);
      await page.getByRole('img', { name: 'The board at the start' }).waitFor();
      expect(new URL(page.url()).search).toBe('');
      await page.goBack();
      await see(page, `Turn ${turns - 1} of ${turns}`);
    },
  );

  test('an organizer makes a chess contest from a position, and its matches export as PGN', async () => {
    const fen = '1n2k1n1/8/8/8/8/8/8/1N2K1N1 b - - 0 1';
    const page = await visit(site, `/sign-in#${site.token}`);
    await page.getByRole('link', { name: 'Settings' }).click();
    await page.getByText('Make another contest').click();
    const form = page.locator('details');
    await form.getByLabel('Contest name').fill('Knights and kings');
    await form.getByLabel('Short name').fill('knights');
    await form.getByRole('combobox', { name: 'Game' }).selectOption('chess');
    await form.getByLabel('Matches in a pairing').fill('1');
    await form.getByLabel('Starting position').fill(fen);
    await form.getByLabel('Play a practice ladder').uncheck();
    await inspect(page, 'new-contest');
    await press(page, 'Make the contest');
    await see(page, 'Import a roster');

    for (const name of 'AB')
      await site.upload(
        { ...(await site.post('/contests/knights/teams', { name })), slug: 'knights' },
        RANDOM,
      );
    const { id } = await site.finished(
      (await site.post('/contests/knights/tournaments', { kind: 'friday' })).id,
    );
    const [match] = await site.matches(id);
    expect((await site.get(`/matches/${match.id}`)).seats.slice(0, 2)).toEqual([1, 0]);
    expect(await site.get(`/matches/${match.id}/export`, null)).toContain(`[FEN "${fen}"]`);
  });
});
