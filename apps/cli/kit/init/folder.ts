import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { strategyGuide } from '#core/game/guide.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { makeMatchSettings, seatsOf } from '#core/match/settings.ts';
import { ownFile } from '#core/own-file.ts';
import { commonTypes, gameTypes, javaScriptTypes, STRATEGY_OPTIONS } from '#games/types.ts';
import { makeJson } from '../../json.ts';

/** A team's files, by path. */
export async function workingFolder(
  { game, folder, house }: LoadedGame,
  entry: string,
): Promise<Record<string, string | Uint8Array>> {
  const opponent = game.checkOpponent;
  const manager = `${game.id[0].toUpperCase()}${game.id.slice(1)}PartyManager`;
  const lineup = [...Array(Math.max(1, seatsOf(game).default - 1)).fill(opponent), entry];
  const debugging = {
    name: 'Debug my strategy (not sandboxed)',
    type: 'node',
    request: 'launch',
    runtimeExecutable: process.execPath,
    program: fileURLToPath(ownFile('scripts/joute.mjs')),
    args: ['debug', `\${file}`],
    cwd: `\${workspaceFolder}`,
    console: 'integratedTerminal',
    autoAttachChildProcesses: false,
    resolveSourceMapLocations: null,
    pauseForSourceMap: true,
  };
  const settings = makeMatchSettings(game);
  const pages = {
    plain: await readFile(ownFile('docs/strategy.md'), 'utf8'),
    shapes: await readFile(ownFile('docs/strategy-shapes.md'), 'utf8'),
  };
  return {
    [`${entry}.ts`]: await readFile(join(folder, 'starter.ts')),
    [`${opponent}.ts`]: house.get(opponent)?.bytes ?? '',
    'players.txt': `${manager}\n${lineup.map((name, index) => `player${index + 1},${name}\n`).join('')}`,
    'rules.md': `# ${game.name}\n\n${await readFile(join(folder, 'rules.md'), 'utf8')}`,
    'strategy.md': strategyGuide(pages, game.id, settings),
    // The tutorial is about a race with walls, and would mislead the teams of a game that is not even plain.
    ...(settings.seats === undefined && { 'tutorial.md': await readFile(ownFile('docs/tutorial.md')) }),
    'tsconfig.json': makeJson({ compilerOptions: STRATEGY_OPTIONS }),
    ...(await gameTypes(game.id, folder)),
    ...(await commonTypes()),
    ...(await javaScriptTypes()),
    '.vscode/launch.json': makeJson({ version: '0.2.0', configurations: [debugging] }),
  };
}
