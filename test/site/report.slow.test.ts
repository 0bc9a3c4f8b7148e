import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { inspect, see, visitAs } from '../support/browser.ts';
import { serveOnAnyDatabase } from '../support/joute.ts';
import { chromium } from '../support/programs.ts';

describe.skipIf(!chromium)('a report in a browser', () => {
  let site;
  let own;
  let report;
  beforeAll(async () => {
    site = await serveOnAnyDatabase();
    const starter = await site.get('/games/walle/starter', null);
    // The check has the standard turn cap, so it does not meet this crash.
    const source = starter.replace(
      'const me = state.idInParty;',
      "$& if (me === 1 && state.turnsLeft + state.history.length === 100) throw new Error('<b>seat</b>');",
    );
    const rival = starter.replace(
      '-state.board.shortestPath(me).length',
      '$& + 2 * state.board.shortestPath(1 - me).length',
    );
    const { slug, teams, start } = await site.contest(
      { Own: source, Rival: rival },
      { matchesPerPairing: 12, openings: 'mixed' },
    );
    await site.patch(`/contests/${slug}/stages/friday`, { settings: { maxTurns: 100 } });
    await site.finished(await start());
    own = teams.Own;
    report = await site.until(`/submissions/${own.submission}/report`, { status: 'ready' });
  });
  afterAll(() => site.stop());

  test("leads from the entry's first finding to the turn that shows each", async () => {
    const page = await visitAs(site, own, 'team');
    await see(page, report.findings[0].text);
    await page.getByRole('link', { name: 'Read the report' }).press('Enter');
    const card = page.locator('.card').first();
    await card.getByRole('heading', { name: 'Report on version 1' }).waitFor();
    await see(card, `12 matches: ${report.losses} lost, ${report.draws} drawn.`);
    await see(card, 'Error: <b>seat</b>');
    expect(await card.locator('.findings > li').count()).toBe(report.findings.length);

    for (const fold of await card.locator('summary').all()) await fold.press('Enter');
    await expect.poll(() => card.locator('.mistake-board').count()).toBe(report.mistakes.length);
    const [{ played, better, turn }] = report.mistakes;
    const board = card.locator('.mistake-board').first();
    expect(await board.locator('figcaption code').allInnerTexts()).toEqual([played, better]);
    expect([await board.locator('.refused').count(), await board.locator('.chosen').count()]).toEqual([1, 1]);
    await inspect(page, 'report');

    await board.locator('..').getByRole('link').click();
    await see(page, `Turn ${turn + 1} of`);
    await page.goBack();
    await card.getByRole('link', { name: 'Watch it happen' }).first().click();
    await see(page, 'Turn 2 of 2');
  });

  test('has words for losses with no finding, and for the row of the rarer faults', async () => {
    const page = await visitAs(site, own, 'team', { locale: 'fr-FR' });
    const faults = [{ ...report.faults[0], reason: 'illegal-move', detail: '' }];
    await page.route('**/report', (route) => route.fulfill({ json: { ...report, findings: [], faults } }));
    await page.goto(`${page.url()}/v/${own.submission}`);
    await see(page, 'Rien dans ces défaites ne se distingue du hasard.');
    await page.getByText('Toutes ses fautes').click();
    await see(page, /plus rares de ce type\s: coup illégal/);
  });

  test('is in French, and an organizer reads it too', async () => {
    const page = await visitAs(site, own, `team/v/${own.submission}`, { locale: 'fr-FR' });
    await see(page, 'Bilan de la version 1');
    await see(page, '12 parties');
    expect(await page.locator('.findings').innerText()).not.toMatch(/\b(you|your|the)\b/i);

    const desk = await visitAs(site, { token: site.token, slug: own.slug }, 'organize/teams');
    await desk.getByRole('button', { name: 'Change' }).first().click();
    await desk.getByText('Report on its entry').click();
    await see(desk, report.findings[0].text);
  });
});
