import { mkdir, writeFile } from 'node:fs/promises';
import * as vite from 'vite';
import { chunkFiles, noticesOf } from './notices.mjs';
import { paletteMixer, siteConfig } from './site.mjs';

/**
 * Builds the page that archives carry. It is one file, since a page on disk may not import another.
 * @param {string} folder
 */
export async function buildArchivePage(folder) {
  const site = siteConfig(folder);
  const { output } = /** @type {vite.Rolldown.RolldownOutput} */ (
    await vite.build({
      ...site,
      plugins: [paletteMixer()],
      build: {
        ...site.build,
        write: false,
        cssCodeSplit: false,
        modulePreload: false,
        rolldownOptions: { input: 'apps/web/archive/main.tsx', output: { codeSplitting: false } },
      },
    })
  );
  const [script, ...styles] = output;
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>${styles.map((style) => style.type === 'asset' && style.source).join('')}</style>
<div id="root"></div>
<noscript>This page needs JavaScript.</noscript>
<script src="site/contest.js"></script>
<script type="module">${script.code.replace(/<(\/?script|!--)/gi, '\\x3C$1')}</script>
<!--
${noticesOf(chunkFiles(output)).replace(/--(!?)>/g, '--$1 >')}-->
</html>
`;
  await mkdir(`${folder}/archive`, { recursive: true });
  await writeFile(`${folder}/archive/index.html`, page);
}
