// One short pass through the whole product. room.slow.test.ts makes the long one.
import { expect, onTestFinished, test } from 'vitest';
import { press, see, visit, visitAs } from '../support/browser.ts';
import { serve } from '../support/joute.ts';
import { chromium } from '../support/programs.ts';
import { IDLER, runner } from '../support/strategies.ts';

test.runIf(chromium)('a team signs up and uploads, and the final ranks it', async () => {
  const site = await serve();
  onTestFinished(() => site.stop());
  const { slug } = await site.contest({ Idlers: IDLER }, { matchesPerPairing: 2 });

  const page = await visit(site, `/c/${slug}/team`);
  await page.getByLabel('Team name').fill('Runners');
  await press(page, 'Sign up');
  await page
    .getByLabel('Strategy file')
    .setInputFiles({ name: 'IATeam02.ts', mimeType: 'text/plain', buffer: Buffer.from(runner()) });
  await press(page, 'Upload');
  await see(page, 'Your entry');

  await page.getByRole('link', { name: 'Leaderboard' }).click();
  const desk = await visitAs(site, { token: site.token, slug }, 'organize');
  await press(desk, 'Start Saturday');
  await press(desk, 'Confirm 1 team and start');
  await see(page, 'Official result');
  await expect.poll(() => page.locator('.standings tbody tr').first().textContent()).toMatch(/^1Runners200/);
});
