import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { inspect, press, see, visitAs } from '../support/browser.ts';
import { refusal } from '../support/client.ts';
import { joute, serveOnAnyDatabase } from '../support/joute.ts';
import { chromium } from '../support/programs.ts';
import { scratch } from '../support/scratch.ts';
import { doing, runner } from '../support/strategies.ts';

describe.skipIf(!chromium)('playing by hand', () => {
  let site;
  beforeAll(async () => {
    site = await serveOnAnyDatabase();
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

  test("a snake is taken over in its own seat of a larger stage, after a rival's fault", async () => {
    const worm = readFileSync('packages/games/snakes/house/Worm.ts', 'utf8');
    const faulty = doing('if (state.seats === 4) throw new Error("private words");');
    const { slug, teams, start } = await site.contest(
      { Own: worm, B: worm, C: worm, Faulty: faulty },
      { seats: 2, maxTurns: 5, matchesPerPairing: 4 },
      'snakes',
    );
    await site.patch(`/contests/${slug}/stages/friday`, { settings: { seats: 4 } });
    const { id } = await site.finished(await start());
    const match = (await site.matches(id)).find(({ players }) => players[3] === 'Own');
    const outSeat = match.players.indexOf('Faulty');
    const page = await visitAs(site, teams.Own, `m/${match.id}?turn=2`);
    await press(page, 'Ask my newest upload');
    await see(page, /Version 1 would play (up|down|left|right),/);
    await page.getByLabel('Your seat').selectOption(String(outSeat));
    await see(page, `Player ${outSeat} is out`);
    await page.reload();
    await press(page, 'Take over by hand');
    await see(page, 'Your turn');

    const key = page.url().split('/').at(-1);
    const { seat, view } = await site.get(`/friendlies/${key}`);
    expect([seat, view.position.turn, view.position.snakes[outSeat]]).toEqual([3, 2, null]);
    await site.post(`/friendlies/${key}/resign`, undefined, teams.Own.token);
    const { record } = await site.get(`/friendlies/${key}`);
    expect(JSON.stringify(record)).not.toContain('private words');
    expect(
      await joute(['replay', 'match.json'], { cwd: scratch({ 'match.json': JSON.stringify(record) }) }),
    ).toMatchObject({ code: 0 });
    const body = { opponent: 'Worm', seat: outSeat, from: { match: match.id }, turn: 2 };
    expect(
      refusal(await site.call('POST', `/contests/${slug}/human-matches`, { token: teams.Own.token, body })),
    ).toEqual([400, 'invalid-request']);
  });

  test('a snake at an edge has a button for every move, and the last move is its own', async () => {
    // The rival is in the top left corner, and cannot go up.
    const snakes = [
      {
        body: [
          [0, 2],
          [0, 1],
          [0, 0],
        ],
        health: 100,
      },
      {
        body: [
          [0, 10],
          [0, 9],
          [0, 8],
        ],
        health: 100,
      },
    ];
    const rules = { position: JSON.stringify({ food: [], snakes }) };
    const { page } = await playing('snakes', { opponent: 'Worm' }, { seats: 2, maxTurns: 9, rules });
    expect(await page.locator('.controls button').allTextContents()).toEqual(['up', 'down', 'left', 'right']);
    await press(page, 'up');
    await see(page, '8 turns left');
    expect(await page.getByText('Last move').textContent()).toBe('Last move: up');
    await inspect(page, 'snakes-by-hand');
  });

  test('a match that starts after its player has left does not call them back', async () => {
    const { teams } = await site.contest({ Own: null });
    const page = await visitAs(site, teams.Own, 'team/play');
    const left = Promise.withResolvers();
    await page.route('**/human-matches', (route) => left.promise.then(() => route.continue()));
    await press(page, 'Start the match');
    await page.getByRole('link', { name: 'Uploads', exact: true }).click();
    await page.getByLabel('Strategy file').waitFor({ state: 'attached' });
    // The page reads everything again once the action has ended.
    const reread = page.waitForResponse('**/human-matches').then(() => page.waitForRequest('**/api/**'));
    left.resolve();
    await reread;
    expect(page.url()).toMatch(/\/team$/);
  });

  test("poker's buttons keep their places", async () => {
    const { slug, teams } = await site.contest(
      { Own: 'export const decidePlay = (state) => state.legalMoves().at(-1);' },
      { maxTurns: 50, rules: { hands: 2 } },
      'leduc',
    );
    await site.verdict(teams.Own.submission);
    const page = await visitAs(site, teams.Own, 'team/play', PHONE);
    await page.getByLabel('Opponent').selectOption({ label: 'Your version 1' });
    // Both clicks come before the page can be drawn again.
    await page.getByRole('button', { name: 'Start the match' }).evaluate((button) => {
      button.click();
      button.click();
    });
    await see(page, 'Your turn');
    const { friendlies } = await site.get(`/contests/${slug}/friendlies?purpose=human`, teams.Own.token);
    expect(friendlies).toHaveLength(1);

    const button = (name) => page.getByRole('button', { name, exact: true });
    const places = () => Promise.all(['call', 'raise'].map((name) => button(name).boundingBox()));
    const before = await places();
    await press(page, 'call');
    await see(page, '48 turns left');
    expect(await places()).toEqual(before);
    expect(await button('fold').isEnabled()).toBe(true);
  });

  test("an upload after a stage's deadline says which version plays there", async () => {
    const { slug, teams, start } = await site.contest(
      { Own: doing(''), Rival: doing(''), Late: null },
      { matchesPerPairing: 2 },
      'tictactoe',
    );
    await site.verdict(teams.Own.submission);
    await site.patch(`/contests/${slug}/stages/friday`, { deadline: new Date() });
    for (const team of [teams.Own, teams.Late]) await site.verdict(await site.upload(team, doing('// 2')));
    const page = await visitAs(site, teams.Own, 'team');
    await see(page, 'This version came too late for Friday, where version 1 plays.');
    expect(await page.getByText('Your entry', { exact: true }).count()).toBe(0);
    await inspect(page, 'late-upload');

    const closed = async ({ id }) => (await site.get(`/teams/${id}/submissions`)).closedStages;
    expect(await closed(teams.Late)).toEqual([{ stage: 'friday', entry: null, isOver: false }]);
    await site.finished(await start());
    await site.post(`/submissions/${teams.Own.submission}/set-aside`);
    expect(await closed(teams.Own)).toEqual([{ stage: 'friday', entry: teams.Own.submission, isOver: true }]);
  });

  test('a stage that takes its teams from another is promised to no team', async () => {
    const { slug, teams } = await site.contest({ Own: doing('') }, {}, 'tictactoe');
    const deadline = new Date();
    await site.patch(`/contests/${slug}/stages/friday`, { deadline });
    await site.patch(`/contests/${slug}/stages/saturday`, { deadline, from: { stage: 'friday', top: 2 } });
    const page = await visitAs(site, teams.Own, 'team');
    await see(page, 'This is your entry for Friday.');
    await see(page, 'This is your entry for Saturday, if you go through.');
  });
});
