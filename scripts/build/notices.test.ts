import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { parseTarGzip } from 'nanotar';
import { expect, test } from 'vitest';
import { builtPath } from '#core/own-file.ts';
import { packKit } from '../../apps/server/games/kit.ts';
import { scratch } from '../../test/support/scratch.ts';
import { bundledFiles, noticesOf } from './notices.mjs';

const built = (path) => readFileSync(builtPath(path), 'utf8');
const siteNotices = () => built(`web${/<link rel="license" href="(.+?)"/.exec(built('web/index.html'))[1]}`);
const packagesIn = (text) => [...text.matchAll(/={80}\n(?:\/\/ )?(\S+) /g)].map(([, name]) => name);

/** Bundles a program that uses one package, and imports a GPL one of which nothing is left. */
async function noticesWith(license, texts = { 'LICENSE.md': 'Its terms.' }) {
  const files = (name, fields, more) =>
    Object.entries({
      'package.json': JSON.stringify({ name, version: '1.2.3', ...fields }),
      'index.js': 'export const value = 1;',
      ...more,
    }).map(([path, text]) => [`node_modules/${name}/${path}`, text]);
  const folder = scratch({
    'main.js': "import 'unused'; export { value } from '@some/used';",
    ...Object.fromEntries([
      ...files('@some/used', { license }, texts),
      ...files('unused', { license: 'GPL-3.0-only' }),
    ]),
  });
  const entryPoints = [join(folder, 'main.js')];
  return noticesOf(
    bundledFiles(await build({ entryPoints, bundle: true, format: 'esm', write: false, metafile: true })),
  );
}

test.each(['MIT', '(GPL-3.0-only OR MIT)'])(
  'a package under %s is listed with its texts',
  async (license) => {
    const notices = await noticesWith(license, { 'LICENSE.md': 'Its terms.', NOTICE: 'Its makers.' });
    expect(packagesIn(notices)).toEqual(['@some/used']);
    expect(notices).toContain(`@some/used 1.2.3 (${license})\n\nIts terms.\n\nIts makers.\n`);
  },
);

test.each([
  undefined,
  '',
  'UNLICENSED',
  'SEE LICENSE IN x',
  'GPL-2.0',
  'AGPL-3.0-or-later',
  'LGPL-3.0-only',
  'MIT AND GPL-3.0-only',
])('a package whose licence is %j is refused', (license) =>
  expect(noticesWith(license)).rejects.toThrow('@some/used may not be bundled'),
);

test("a package without its licence's text is refused", () =>
  expect(noticesWith('MIT', {})).rejects.toThrow("@some/used comes without its licence's text"));

test('the kit has its notices', async () => {
  const { text } = (await parseTarGzip(await packKit([]))).find(({ name }) => name === 'package/NOTICES.txt');
  expect(packagesIn(text)).toEqual(expect.arrayContaining(['core-js-pure', 'sucrase', 'typescript']));
});

test("the site's notices cover its font, its worker and its polyfills", () => {
  expect(packagesIn(siteNotices())).toEqual(
    expect.arrayContaining([
      'react',
      '@codemirror/view',
      '@fontsource-variable/inter',
      'typescript',
      'core-js',
    ]),
  );
});

test('the site has the same zip library as the rest, since fflate is only what tests check it against', () => {
  const zips = packagesIn(siteNotices()).filter((name) => /zip|flate/.test(name));
  expect(zips).toEqual(['@zip.js/zip.js']);
});

test.each([
  ['archive/index.html', 'react-dom'],
  ['prisma/NOTICES.txt', '@prisma/client'],
  ['judge/hooks.js', 'sucrase'],
  ['judge/testing.js', '@noble/hashes'],
])('%s has the notice of %s, and none of what it lacks', (path, name) => {
  expect(packagesIn(built(path))).toContain(name);
  expect(packagesIn(built(path))).not.toContain('typescript');
});
