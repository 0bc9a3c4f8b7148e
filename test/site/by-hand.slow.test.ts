import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { inspect, press, see, visitAs } from '../support/browser.ts';
import { refusal } from '../support/client.ts';
import { joute, serve } from '../support/joute.ts';
import { chromium } from '../support/programs.ts';
import { scratch } from '../support/scratch.ts';
import { runner } from '../support/strategies.ts';

describe.skipIf(!chromium)('playing by hand', () => {
  let site;
  beforeAll(async () => {
    site = await serve();
  });
  afterAll(() => site.stop());

  const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true };
  async function playing(game, request, settings = {}) {
    const { slug, teams } = await site.contest({ Own: null }, settings, game);
    const { key } = await site.post(
      `/contests/${slug}/human-matches`,
      { opponent: 'random', ...request },
      teams.Own.token,
    );
    const page = await visitAs(site, teams.Own, `f/${key}`, PHONE);
    await see(page, 'Your turn');
    return {
      page,
      key,
      team: teams.Own,
      moves: async () => (await site.get(`/friendlies/${key}`)).record.moves,
    };
  }

  test('a tap only shows the move, which can be changed before it is played', async () => {
    const { page, moves } = await playing('walle', { seat: 0, moves: ['i,0,4', 'i,10,4'] });
    await page.locator('.target').last().tap();
    await page.getByRole('button', { name: /^Play b,/ }).waitFor();
    await inspect(page, 'by-hand-confirm');
    await page.locator('.target').first().tap();
    const confirm = page.getByRole('button', { name: /^Play d,/ });
    const move = (await confirm.textContent()).slice('Play '.length);
    expect(await moves()).toHaveLength(2);
    await confirm.tap();
    await expect.poll(async () => (await moves())[2]).toBe(move);
  });

  test.each([0, 1])('player %i has its own side at the bottom', async (seat) => {
    const { page } = await playing('quoridor', { seat });
    const heightOf = async (each) => (await page.locator(`.paint-seat-${each} ellipse`).boundingBox()).y;
    expect(await heightOf(seat)).toBeGreaterThan(await heightOf(1 - seat));
  });

  test('a promotion is chosen by the name of its piece', async () => {
    const { page, moves } = await playing(
      'chess',
      { seat: 0 },
      { rules: { fen: '8/P7/8/8/8/7k/7p/7K w - - 0 1' } },
    );
    await page.locator('.target').first().tap();
    await page.locator('.target').last().tap();
    await press(page, 'Rook');
    await expect.poll(async () => (await moves())[0]).toBe('a7a8r');
  });

  test('resigning is confirmed, and ends the match with a record that replays', async () => {
    const { page, key, team } = await playing('tictactoe', { seat: 1 });
    await press(page, 'Resign');
    await page.getByRole('dialog').getByRole('button', { name: 'Resign' }).click();
    await see(page, 'Win for random');
    const { record } = await site.get(`/friendlies/${key}`);
    expect(record).toMatchObject({ winner: 0, reason: 'resigned' });
    expect(refusal(await site.call('POST', `/friendlies/${key}/resign`, { token: team.token }))).toEqual([
      409,
      'not-your-turn',
    ]);
    const cwd = scratch({ 'match.json': JSON.stringify(record) });
    expect(await joute(['replay', 'match.json'], { cwd })).toMatchObject({ code: 0 });
  });

  test('taking over a replay at your own move keeps your side', async () => {
    const { teams, start } = await site.contest({ Own: runner(), Rival: runner() }, { matchesPerPairing: 2 });
    const { id } = await site.finished(await start());
    const match = (await site.matches(id)).find(({ players }) => players[1] === 'Own');
    const page = await visitAs(site, teams.Own, `m/${match.id}?turn=4`);
    await press(page, 'Take over by hand');
    await see(page, 'Your turn');
    expect(await site.get(`/friendlies/${page.url().split('/').at(-1)}`)).toMatchObject({
      seat: 1,
      record: { opening: 4 },
    });
  });
});
