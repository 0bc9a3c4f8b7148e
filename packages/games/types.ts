// The type files that an editor needs for a strategy, both in a team's folder and in the site's editor.
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { builtPath, ownFile } from '#core/own-file.ts';
import type { Language } from '#core/text/phrasebook.ts';
import { commentTranslator } from './french.ts';
import { builtInGameIds, GAMES_FOLDER } from './load.ts';

/** `noLib` turns off TypeScript's own libraries, because the files below describe exactly what the judge has. */
export const COMPILER_OPTIONS = {
  strict: true,
  target: 'esnext',
  noLib: true,
  skipLibCheck: true,
  types: [],
  module: 'esnext',
  moduleResolution: 'bundler',
  moduleDetection: 'force',
  noEmit: true,
  allowImportingTsExtensions: true,
};

export const STRATEGY_OPTIONS = { ...COMPILER_OPTIONS, paths: { 'joute/*': ['./joute/*'] } };

/** Joute's modules as files, for a tsconfig that maps `joute/*` to them. */
export async function commonTypes(): Promise<Record<string, string>> {
  return {
    'joute/strategy.ts': await readFile(ownFile('packages/core/game/strategy.ts'), 'utf8'),
    'joute/search.ts': await readFile(ownFile('packages/sandbox/library/search.ts'), 'utf8'),
    'joute/globals.d.ts': await readFile(ownFile('packages/sandbox/library/globals.d.ts'), 'utf8'),
  };
}

/** The types of what only a project can use: binary files and WebAssembly. */
export async function binaryTypes(): Promise<Record<string, string>> {
  return {
    'joute/imports.d.ts': await readFile(ownFile('packages/sandbox/library/imports.d.ts'), 'utf8'),
    'joute/wasi.d.ts': await readFile(ownFile('packages/sandbox/library/wasi.d.ts'), 'utf8'),
  };
}

/** The types of the JavaScript built-ins that the sandbox has. The build makes these files. */
export async function javaScriptTypes(): Promise<Record<string, string>> {
  const files: Record<string, string> = {};
  for (const name of await readdir(builtPath('judge/types')))
    files[`joute/${name}`] = await readFile(builtPath(`judge/types/${name}`), 'utf8');
  return files;
}

/** A game's types, with those of any built-in game that they are made from. */
export async function gameTypes(id: string, folder: string): Promise<Record<string, string>> {
  const text = await readFile(join(folder, 'api.ts'), 'utf8');
  const bases = builtInGameIds().filter((base) => base !== id && text.includes(`'joute/${base}'`));
  const inherited = await Promise.all(bases.map((base) => gameTypes(base, join(GAMES_FOLDER, base))));
  return Object.assign({ [`joute/${id}.ts`]: text }, ...inherited);
}

/** Joute's modules and the game's, with their comments in that language. */
export async function strategyTypes(loaded: LoadedGame, language: Language): Promise<Record<string, string>> {
  const files = {
    ...(await commonTypes()),
    ...(await binaryTypes()),
    ...(await gameTypes(loaded.game.id, loaded.folder)),
  };
  const translate = await commentTranslator(loaded, language);
  return Object.fromEntries(Object.entries(files).map(([path, source]) => [path, translate(source)]));
}
