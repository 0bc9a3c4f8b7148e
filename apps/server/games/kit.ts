// The teams' kit as an npm package: the built command line and this platform's games, without
// the server, the sample entries, or what teams may not read of the house strategies.

import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { transform } from 'esbuild';
import type { HouseStrategy } from '#core/game/game.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { builtPath, ownFile } from '#core/own-file.ts';
import { asModule } from '#games/bundle.ts';
import { type Files, pack, readFolder } from './package.ts';

const FOLDERS = ['packages/games/house', 'apps/cli/kit/init/template'];
const FILES = [
  ...['strategy', 'strategy-shapes', 'strategy-python', 'strategy-webassembly', 'tutorial'].flatMap(
    (page) => [`docs/teams/${page}.md`, `docs/teams/${page}.fr.md`],
  ),
  'packages/games/comments.fr.json',
  'packages/core/game/strategy.ts',
  'packages/sandbox/library/globals.d.ts',
  'packages/sandbox/library/search.ts',
  'packages/sandbox/library/wasi.d.ts',
  'packages/sandbox/library/imports.d.ts',
];
const GAME_FILES = [
  'api.ts',
  'starter.ts',
  'starter.py',
  'rules.md',
  'rules.fr.md',
  'fr.json',
  'comments.fr.json',
];
const DEPENDENCIES = [
  '@exodus/bytes',
  '@jridgewell/trace-mapping',
  '@noble/hashes',
  '@sveltejs/acorn-typescript',
  '@zip.js/zip.js',
  'acorn',
  'acorn-walk',
  'cli-progress',
  'commander',
  'esbuild',
  'eslint-scope',
  'fastest-levenshtein',
  'intl-messageformat',
  'isolated-vm',
  'node-gyp-build',
  'p-limit',
  'papaparse',
  'pyodide',
  'resolve.exports',
  'strip-json-comments',
  'zod',
] as const;

export async function packKit(games: Iterable<LoadedGame>): Promise<Buffer> {
  const files = await readFolder(builtPath('judge/types'), 'dist/kit/judge/types');
  for (const path of FILES) files[path] = await readFile(ownFile(path));
  for (const folder of FOLDERS) Object.assign(files, await readFolder(ownFile(folder), folder));
  for (const loaded of games) {
    for (const [path, content] of Object.entries(await gameFolder(loaded)))
      files[`packages/games/${loaded.game.id}/${path}`] = content;
  }
  return pack({ cli: 'cli', dependencies: DEPENDENCIES, files });
}

async function gameFolder({ game, folder, house, script, pictureScript }: LoadedGame): Promise<Files> {
  const files: Files = {
    'rules.js': asModule(script),
    'picture.ts': asModule(pictureScript),
  };
  for (const file of GAME_FILES)
    if (existsSync(join(folder, file))) files[file] = await readFile(join(folder, file));

  const given: Record<string, HouseStrategy> = {};
  for (const [name, { bytes, kit }] of house) {
    if (kit === 'nothing' || !Object.hasOwn(game.house, name)) continue;
    given[name] = { ...game.house[name], file: `house/${name}.ts` };
    files[given[name].file] =
      kit === 'source' ? bytes : (await transform(bytes, { loader: 'ts', minify: true, format: 'esm' })).code;
  }
  files['game.ts'] =
    `import game from './rules.js';\nexport default { ...game, house: ${JSON.stringify(given)} };\n`;
  return files;
}
