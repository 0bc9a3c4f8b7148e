import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import manifest from 'joute/package.json' with { type: 'json' };
import { classicScript, mixColors } from '../../apps/web/compatibility/plugins.mjs';
import { bundledFiles, chunkFiles, noticesOf } from './notices.mjs';

export const paletteMixer = () => mixColors(readFileSync('apps/web/styles/base.css', 'utf8'));

/**
 * How Vite builds the site into `folder`.
 * @param {string} folder
 * @returns {import('vite').InlineConfig}
 */
export function siteConfig(folder) {
  /**
   * The files of the classic scripts and the editor's worker, which are bundled apart from the site.
   * @type {string[]}
   */
  const apart = [];
  /** @param {string} entry */
  const script = (entry, target = manifest.config.oldestBrowsers) =>
    classicScript(entry, target, (result) => apart.push(...bundledFiles(result)));
  return {
    configFile: false,
    root: 'apps/web',
    logLevel: 'error',
    plugins: [
      paletteMixer(),
      // The check goes first, because the polyfills add a method that it looks for.
      script('apps/web/compatibility/browser-check.js', ['es5']),
      script('apps/web/compatibility/polyfills.ts'),
      script('apps/web/head-start.ts'),
      siteNotices(apart),
    ],
    worker: {
      plugins: () => [
        {
          name: 'worker-files',
          generateBundle: (_, bundle) => void apart.push(...chunkFiles(Object.values(bundle))),
        },
      ],
    },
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

/**
 * Writes the site's notices as an asset, which the page's head names.
 * @param {readonly string[]} apart
 * @returns {import('vite').Plugin}
 */
function siteNotices(apart) {
  let href = '';
  return {
    name: 'notices',
    generateBundle(_, bundle) {
      const source = noticesOf([...chunkFiles(Object.values(bundle)), ...apart]);
      href = `/${this.getFileName(this.emitFile({ type: 'asset', name: 'notices.txt', source }))}`;
    },
    transformIndexHtml: () => [{ tag: 'link', attrs: { rel: 'license', href }, injectTo: 'head' }],
  };
}
