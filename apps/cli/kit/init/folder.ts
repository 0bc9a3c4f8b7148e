import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { LoadedGame } from '#core/loaded-game.ts';

import { builtInGameIds, GAMES_FOLDER } from '#games/load.ts';

const ROOT = fileURLToPath(new URL('.', import.meta.resolve('joute/package.json')));

export const ownFile = (path: string): Promise<Buffer> => readFile(join(ROOT, path));
export const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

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
export async function typeFiles(): Promise<Record<string, string | Buffer>> {
  return {
    'joute/strategy.ts': await ownFile('packages/core/strategy.ts'),
    'joute/search.ts': await ownFile('packages/sandbox/library/search.ts'),
    'joute/globals.d.ts': GLOBALS,
  };
}

/** A game's types, with those of any built-in game that they are made from. */
async function gameTypes(id: string, folder: string): Promise<Record<string, string>> {
  const text = await readFile(join(folder, 'api.ts'), 'utf8');
  const bases = builtInGameIds().filter((base) => base !== id && text.includes(`'joute/${base}'`));
  const inherited = await Promise.all(bases.map((base) => gameTypes(base, join(GAMES_FOLDER, base))));
  return Object.assign({ [`joute/${id}.ts`]: text }, ...inherited);
}

/** A team's files, by path.  */
export async function workingFolder(
  { game, folder, house }: LoadedGame,
  entry: string,
): Promise<Record<string, string | Uint8Array>> {
  const opponent = game.checkOpponent;
  const manager = `${game.id[0].toUpperCase()}${game.id.slice(1)}PartyManager`;
  const debugging = {
    name: 'Debug my strategy (not sandboxed)',
    type: 'node',
    request: 'launch',
    runtimeExecutable: process.execPath,
    program: join(ROOT, 'scripts', 'joute.mjs'),
    args: ['debug', `\${file}`],
    cwd: `\${workspaceFolder}`,
    console: 'integratedTerminal',
    autoAttachChildProcesses: false,
    resolveSourceMapLocations: null,
    pauseForSourceMap: true,
  };
  return {
    [`${entry}.ts`]: await readFile(join(folder, 'starter.ts')),
    [`${opponent}.ts`]: house.get(opponent)?.bytes ?? '',
    'players.txt': `${manager}\nplayer1,${opponent}\nplayer2,${entry}\n`,
    'rules.md': `# ${game.name}\n\n${await readFile(join(folder, 'rules.md'), 'utf8')}`,
    'strategy.md': String(await ownFile('docs/strategy.md')).replace('joute/walle', `joute/${game.id}`),
    'tutorial.md': await ownFile('docs/tutorial.md'),
    'tsconfig.json': json({ compilerOptions: { ...COMPILER_OPTIONS, paths: { 'joute/*': ['./joute/*'] } } }),
    ...(await gameTypes(game.id, folder)),
    ...(await typeFiles()),
    '.vscode/launch.json': json({ version: '0.2.0', configurations: [debugging] }),
  };
}
