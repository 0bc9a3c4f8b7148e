// A team's night: upload, watch, understand, improve.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { inspect, press, see, visit, visitAs } from '../support/browser.ts';
import { serveOnAnyDatabase } from '../support/joute.ts';
import { chromium } from '../support/programs.ts';
import { doing, runner } from '../support/strategies.ts';
import { hurry } from './polls.ts';

const SLY = '<b>{x}</b> $t(a) <img src=x>';

const DAWDLER =
  doing(`const steps = (move: string) => state.play(move).board.shortestPath(state.idInParty).length;
  return state.legalMoves().slice(0, 3).sort((a: string, b: string) => steps(b) - steps(a))[0];`);

describe.skipIf(!chromium)("the team's site", () => {
  let site;
  beforeAll(async () => {
    site = await serveOnAnyDatabase();
  });
  afterAll(() => site.stop());

  const follow = (page, name) => page.getByRole('link', { name }).first().click();

  test('from the leaderboard to the move that lost, and on from there', async () => {
    const talker = runner(0, `console.log(${JSON.stringify(SLY)}, state.numTurn);`);
    const builder = runner(
      0,
      'if (state.numTurn === 3 && state.idInParty === 1 && state.history[0] === "i,0,0") return "b,3,0,S";',
    );
    const { slug, teams, start } = await site.contest(
      { [SLY]: talker, Builders: builder },
      { matchesPerPairing: 2 },
    );
    await site.finished(await start());

    const page = await visitAs(site, teams[SLY], '');
    await follow(page, '0–2');
    await see(page, 'illegal-move');
    await inspect(page, 'pairing');
    await follow(page, /illegal-move/);
    await see(page, 'lost by a fault on turn 9');
    await see(page, `${SLY} 4`);
    await see(page, 'Steps to the goal');
    await see(page, 'd,4,0: a wall');
    expect(await page.locator('.mark.refused').count()).toBe(1);
    expect(await page.locator('.chart rect[style*=seat]').count()).toBe(9);
    await inspect(page, 'replay-fault');

    await press(page, 'Ask my newest upload');
    await see(page, 'Version 1 would lose by a fault here');
    await page.keyboard.press('ArrowLeft');
    await page.getByLabel('Turn', { exact: true }).fill('4');
    await press(page, 'Ask my newest upload');
    await see(page, 'Version 1 would play d,2,0');
    await page.waitForURL(/turn=4/);

    const stranger = await visit(site, page.url(), { locale: 'fr-FR' });
    await see(stranger, 'Tour 4 sur 9');
    await see(stranger, 'La version 1 jouerait d,2,0');
    expect(await stranger.locator('.moves pre').count()).toBe(0);
    await inspect(stranger, 'replay-french');

    await press(page, 'Take over by hand');
    await see(page, 'Your turn');
    await page.getByLabel('type a move').fill('d,7,7');
    await page.keyboard.press('Enter');
    await page.getByRole('alert').getByText('d,7,7').waitFor();
    await page.getByLabel('type a move').fill('b,5,5,N');
    await page.keyboard.press('Enter');
    await see(page, '106 turns left');
    await page.reload();
    await see(page, '106 turns left');
    await page.goto(`/c/${slug}/team/play`);
    await see(page, 'Not finished');
    await inspect(page, 'play');
  });

  test('a crash shows its line to its team, and a timeout its receipt', async () => {
    const { teams } = await site.contest({ Own: null }, { moveMs: 50 });
    const page = await visitAs(site, teams.Own, 'team/editor');
    for (const [body, shown] of [
      ['state.nothing.here;', 'IATeam01.ts:3:'],
      ['for (;;);', 'Peak memory'],
    ]) {
      await page.getByLabel('Your strategy').fill(doing(body));
      await press(page, 'Try');
      await see(page, shown);
    }
    await inspect(page, 'editor-timeout');
  });

  test('fast typing on a slow computer loses nothing, and other tabs and files replace the draft', async () => {
    const { teams } = await site.contest({ Own: null });
    const page = await visitAs(site, teams.Own, 'team/editor');
    const editor = page.getByLabel('Your strategy');
    await editor.waitFor();
    const other = await page.context().newPage();
    await other.goto(page.url());
    await other.getByLabel('Your strategy').waitFor();
    await page.bringToFront();
    await editor.fill('// ');
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Emulation.setCPUThrottlingRate', { rate: 4 });
    const typed = Array.from({ length: 60 }, (_, index) => index).join(' ');
    // One key a task, so that keys fall between any two steps of the page's rendering.
    await page.evaluate(async (keys) => {
      for (const key of keys) {
        document.execCommand('insertText', false, key);
        await scheduler.postTask(() => {});
      }
    }, typed);
    await devtools.send('Emulation.setCPUThrottlingRate', { rate: 1 });
    expect(await editor.textContent()).toBe(`// ${typed}`);

    await see(other, typed);
    await other.getByLabel('Your strategy').fill('// from the other tab');
    await see(page, 'from the other tab');
    for (const _twice of [1, 2]) {
      await press(page, 'Replace the draft');
      await press(page, 'Replace it');
      await see(other, 'Your strategy. The judge');
      await editor.press('Control+z');
      await see(other, 'from the other tab');
    }
  });

  test("a draft warns of a teammate's newer entry, and not of its own", async () => {
    const { teams } = await site.contest({ Own: runner() });
    await site.verdict(teams.Own.submission);
    const page = await hurry(await visitAs(site, teams.Own, 'team/editor'));
    const warning = page.getByText('became your entry after you began this draft');
    await page.getByLabel('Your strategy').fill(runner(1));
    await press(page, 'Submit');
    await page.getByText('Your entry', { exact: true }).waitFor();
    await page.reload();
    await page.getByLabel('Your strategy').waitFor();
    expect(await warning.count()).toBe(0);

    await site.upload(teams.Own, runner(2));
    await see(page, 'Version 3 became your entry');
    await page.reload();
    await warning.waitFor();
    await press(page, 'Keep my draft');
    await warning.waitFor({ state: 'detached' });

    await site.upload(teams.Own, runner(3));
    await see(page, 'Version 4 became your entry');
    await press(page, 'Replace the draft');
    await press(page, 'Replace it');
    await warning.waitFor({ state: 'detached' });
    await page.reload();
    await page.getByLabel('Your strategy').waitFor();
    expect(await warning.count()).toBe(0);
  });

  test('on a phone, a try comes into view, names its players and branches against the same opponent', async () => {
    const { teams } = await site.contest({ Own: null });
    const page = await visitAs(site, teams.Own, 'team/editor', { viewport: { width: 375, height: 667 } });
    await page.getByLabel('Your strategy').waitFor();
    await page.getByLabel('Opponent').selectOption('BasicIA');
    await press(page, 'Try');
    const result = page.getByText('Win for');
    await result.waitFor();
    const { y, height } = await result.boundingBox();
    expect(y).toBeGreaterThanOrEqual(0);
    expect(y + height).toBeLessThan(667);
    await see(page, 'Own (draft) against BasicIA');
    expect(await page.locator('.branch').getByLabel('Opponent').inputValue()).toBe('BasicIA');
  });

  test.each([
    ['quoridor', 0, 1],
    ['tictactoe', 1, 1],
    ['dobutsu', 0, 2],
    ['chess', 1, 2],
  ])('%s is played by touching the board, as player %i', async (game, seat, touches) => {
    const { teams } = await site.contest({ Own: null }, {}, game);
    const page = await visitAs(site, teams.Own, 'team/play', {
      viewport: { width: 390, height: 800 },
      hasTouch: true,
    });
    await page.getByLabel('Opponent').selectOption('random');
    await page.getByLabel('Your seat').selectOption(String(seat));
    await press(page, 'Start the match');
    await see(page, 'Your turn');
    for (let touch = 0; touch < touches; touch++) {
      await page.locator('.target').last().tap();
      if (touch === 0 && game === 'dobutsu') await inspect(page, `by-hand-${game}`);
    }
    await page.getByRole('button', { name: /^Play (?!the move)/ }).tap();
    await expect.poll(() => page.locator('.moves li').count()).toBe(seat + 2);
  });

  test('a team with only a browser writes, tries, submits, compares and goes back', async () => {
    const settings = { practice: true, moveMs: 60, rules: { walls: 2 } };
    const { slug, teams } = await site.contest({ Own: null }, settings);
    const loaded = [];
    const room = await visit(site, '/nowhere');
    room.on('response', async (response) => loaded.push(await response.text().catch(() => '')));
    await room.goto(`/c/${slug}`);
    await see(room, 'Practice: it earns no points');
    await see(room, 'MasterIA');
    expect(loaded.filter((text) => text.includes('Practice: it earns no points'))).toHaveLength(1);
    expect(loaded.filter((text) => /cm-editor|cm-content|createLanguageService/.test(text))).toEqual([]);

    const page = await visitAs(site, teams.Own, 'team', { hasTypeScript: true });
    await see(page, 'None yet');
    await inspect(page, 'uploads-empty');
    await follow(page, 'Editor');
    const editor = page.getByLabel('Your strategy');
    await editor.getByText('Take the middle one').waitFor();
    await editor.press('Control+End');
    for (const [seat, key] of ['Enter', 'Tab'].entries()) {
      await page.keyboard.type(`\nconst far${seat} = (state: State) => state.board.wallsL`);
      await page.getByRole('option', { name: 'wallsLeft' }).waitFor();
      await see(page, 'How many walls a player may still build');
      await page.locator('.cm-lintRange-warning', { hasText: 'wallsL' }).waitFor();
      await page.keyboard.press(key);
      await page.keyboard.type(`(${seat});`);
      await editor.getByText(`state.board.wallsLeft(${seat});`).waitFor();
      await page.locator('.cm-lintRange').waitFor({ state: 'detached' });
    }
    await page.reload();
    await editor.press('Control+End');
    await editor.getByText('state.board.wallsLeft(0);').waitFor();

    await press(page, 'Try');
    await see(page, 'Win for');
    await inspect(page, 'editor');
    expect((await site.get(`/contests/${slug}/submissions`, teams.Own.token)).submissions).toEqual([]);
    await press(page, 'Submit');
    await see(page, 'Your entry');
    await see(page, /DumbIA \d–\d/);
    await room.getByRole('row', { name: /Own/ }).first().waitFor();

    await editor.press('Control+A');
    await page.keyboard.insertText(DAWDLER);
    await press(page, 'Submit');
    await see(page, 'Worse than version 1');
    await follow(page, 'Version 2');
    await page.locator('del', { hasText: 'Take the middle one' }).waitFor();
    await page.locator('ins', { hasText: 'steps(b) - steps(a)' }).waitFor();
    await inspect(page, 'version');
    await follow(page, 'Uploads');
    await press(page, 'Make it the entry again');
    await see(page, 'Same as version 1');
    await see(page, 'Better than version 2');
    await inspect(page, 'uploads');

    await site.until(`/contests/${slug}/ladder`, { matchesDone: 6 });
    await inspect(room, 'ladder');
    await follow(room, /^\d–\d$/);
    await follow(room, /Win for/);
    await see(room, 'Decision times');
    await press(room, 'Français');
    await see(room, 'Temps de décision');
    await room.goto(`/c/${slug}/f/0000`);
    await see(room, 'Cette partie n’existe pas');
    await inspect(room, 'error');
  });
});
