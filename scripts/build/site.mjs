import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import manifest from 'joute/package.json' with { type: 'json' };
import { classicScript, mixColors } from '../../apps/web/compatibility/plugins.mjs';

export const paletteMixer = () => mixColors(readFileSync('apps/web/styles/base.css', 'utf8'));

/**
 * How Vite builds the site into `folder`.
 * @param {string} folder
 * @returns {import('vite').InlineConfig}
 */
export function siteConfig(folder) {
  return {
    configFile: false,
    root: 'apps/web',
    logLevel: 'error',
    plugins: [
      paletteMixer(),
      // The check goes first, because the polyfills add a method that it looks for.
      classicScript('apps/web/compatibility/browser-check.js', ['es5']),
      classicScript('apps/web/compatibility/polyfills.ts', manifest.config.oldestBrowsers),
      classicScript('apps/web/head-start.ts', manifest.config.oldestBrowsers),
    ],
    build: {
      outDir: resolve(folder, 'web'),
      // The site's security policy allows no inlined fonts.
      assetsInlineLimit: 0,
      target: manifest.config.oldestBrowsers,
      // A browser makes six requests at a time, so many small files would take several round trips.
      rolldownOptions: { output: { codeSplitting: { groups: [{ name: 'index', tags: ['$initial'] }] } } },
    },
  };
}
