import { expect, onTestFinished, test } from 'vitest';
import { newTab, see, visit } from '../support/browser.ts';
import { serveOnAnyDatabase } from '../support/joute.ts';
import { chromium } from '../support/programs.ts';
import { runner } from '../support/strategies.ts';

test.runIf(chromium)(
  'the leaderboard asks for each thing once, compressed, and for nothing of the editor',
  async () => {
    const site = await serveOnAnyDatabase();
    onTestFinished(() => site.stop());
    const { slug, start } = await site.contest(
      { Alpha: runner(), Beta: runner(1) },
      { matchesPerPairing: 2, languages: ['typescript', 'python'] },
    );
    await site.finished(await start());

    const page = await newTab(await visit(site, '/healthz', { locale: 'fr-FR' }), 'about:blank');
    const answers = [];
    page.on('response', (answer) => answers.push(answer));
    await page.goto(`/c/${slug}`);
    await see(page, 'Alpha');
    await page.locator('table.cross').waitFor();

    const scripts = answers.filter((answer) => answer.url().endsWith('.js'));
    const nameOf = (answer) => /([^/]+)-[\w-]{8}\.js$/.exec(answer.url())[1];
    expect(scripts.map(nameOf).sort()).toEqual([
      'browser-check',
      'french',
      'head-start',
      'index',
      'polyfills',
      'rolldown-runtime',
    ]);
    const sizes = await Promise.all(scripts.map((answer) => answer.request().sizes()));
    expect(sizes.reduce((sum, { responseBodySize }) => sum + responseBodySize, 0)).toBeLessThan(210_000);
    const paths = answers.map((answer) => new URL(answer.url()).pathname);
    for (const path of [`/contests/${slug}`, `/contests/${slug}/events`, '/phrases/fr'])
      expect(
        paths.filter((each) => each === `/api/v1${path}`),
        path,
      ).toHaveLength(1);
  },
);
