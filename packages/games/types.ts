// What an editor must know to understand a strategy: in a team's folder, and in the site's page.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ownFile } from '#core/own-file.ts';
import { builtInGameIds, GAMES_FOLDER } from './load.ts';

/** No DOM and no Node: the editor offers only what the judge has. */
export const COMPILER_OPTIONS = {
  strict: true,
  target: 'es2023',
  lib: ['es2023'],
  types: [],
  module: 'esnext',
  moduleResolution: 'bundler',
  moduleDetection: 'force',
  noEmit: true,
};

export const STRATEGY_OPTIONS = { ...COMPILER_OPTIONS, paths: { 'joute/*': ['./joute/*'] } };

const GLOBALS = `// What the judge adds to JavaScript.
declare global {
  /** What you print is kept with the decision, up to 4 KB. */
  const console: Record<'log' | 'info' | 'debug' | 'warn' | 'error' | 'dir' | 'table', (...values: unknown[]) => void>;
  /** Milliseconds of CPU time that your strategy has used in this match. */
  const performance: { now(): number };
}

export {};
`;

/** Joute's modules as files, for a tsconfig that maps `joute/*` to them. */
export async function commonTypes(): Promise<Record<string, string>> {
  return {
    'joute/strategy.ts': await readFile(ownFile('packages/core/strategy.ts'), 'utf8'),
    'joute/search.ts': await readFile(ownFile('packages/sandbox/library/search.ts'), 'utf8'),
    'joute/globals.d.ts': GLOBALS,
  };
}

/** A game's types, with those of any built-in game that they are made from. */
export async function gameTypes(id: string, folder: string): Promise<Record<string, string>> {
  const text = await readFile(join(folder, 'api.ts'), 'utf8');
  const bases = builtInGameIds().filter((base) => base !== id && text.includes(`'joute/${base}'`));
  const inherited = await Promise.all(bases.map((base) => gameTypes(base, join(GAMES_FOLDER, base))));
  return Object.assign({ [`joute/${id}.ts`]: text }, ...inherited);
}
