import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { inspect, visit } from '../support/browser.ts';
import { serve } from '../support/joute.ts';
import { chromium } from '../support/programs.ts';
import { runner } from '../support/strategies.ts';

describe.skipIf(!chromium)("the site's styles", () => {
  let site;
  beforeAll(async () => {
    site = await serve();
  });
  afterAll(() => site.stop());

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

  test("the cross-table's headers stay in view when it scrolls down and sideways", async () => {
    const entries = Object.fromEntries(
      Array.from({ length: 7 }, (_, each) => [`Team ${each}`, runner(each)]),
    );
    const { slug, start } = await site.contest(entries, { matchesPerPairing: 2 });
    await site.finished(await start());
    const page = await visit(site, `/c/${slug}`, { viewport: { width: 340, height: 260 } });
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
    await inspect(page, 'cross-table');
  });
});
