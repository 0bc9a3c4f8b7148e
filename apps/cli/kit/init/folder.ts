import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { strategyGuide } from '#core/game/guide.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { LANGUAGES, type LanguageId } from '#core/languages.ts';
import { isPlainGame, makeMatchSettings, seatsOf } from '#core/match/settings.ts';
import { ownFile } from '#core/own-file.ts';
import { pythonStub } from '#games/python-stub.ts';
import { readStarter } from '#games/starter.ts';
import { javaScriptTypes, STRATEGY_OPTIONS, strategyTypes } from '#games/types.ts';
import { makeJson } from '../../json.ts';
import { language, t, translateText } from '../../language.ts';
import { type Engine, engineFiles } from './engines.ts';
import { testFiles } from './tests.ts';

/** A page in the person's language, if it has been translated. In the folder, it keeps its English name. */
async function readPage(path: string): Promise<string> {
  const translated = path.replace(/\.md$/, `.${language()}.md`);
  const text = await readFile(existsSync(translated) ? translated : path, 'utf8');
  return text.replaceAll(`.${language()}.md`, '.md');
}

const readDoc = (name: string): Promise<string> => readPage(ownFile(`docs/teams/${name}.md`));

/** A team's files, by path. */
export async function workingFolder(
  loaded: LoadedGame,
  entry: string,
  writtenIn: LanguageId,
  engine?: Engine,
): Promise<Record<string, string | Uint8Array>> {
  const { game, folder, house } = loaded;
  const opponent = game.checkOpponent;
  const manager = `${game.id[0].toUpperCase()}${game.id.slice(1)}PartyManager`;
  const lineup = [...Array(Math.max(1, seatsOf(game).default - 1)).fill(opponent), entry];
  const debugging = {
    name: t('Debug my strategy (not sandboxed)'),
    type: 'node',
    request: 'launch',
    runtimeExecutable: process.execPath,
    program: ownFile('scripts/joute.mjs'),
    args: ['debug', `\${file}`],
    cwd: `\${workspaceFolder}`,
    console: 'integratedTerminal',
    autoAttachChildProcesses: false,
    resolveSourceMapLocations: null,
    pauseForSourceMap: true,
  };
  const isPlain = isPlainGame(game, makeMatchSettings(game));
  const [plain, shapes, python, webassembly] = await Promise.all(
    ['strategy', 'strategy-shapes', 'strategy-python', 'strategy-webassembly'].map(readDoc),
  );
  const types = await strategyTypes(loaded, language());
  return {
    [entry + LANGUAGES[writtenIn].extension]: await readStarter(loaded, writtenIn, language()),
    ...(engine && (await engineFiles(loaded, entry, engine))),
    [`${opponent}.ts`]: house.get(opponent)?.bytes ?? '',
    'players.txt': `${manager}\n${lineup.map((name, index) => `player${index + 1},${name}\n`).join('')}`,
    'rules.md': `# ${translateText(game.name)}\n\n${await readPage(join(folder, 'rules.md'))}`,
    'strategy.md': strategyGuide({ plain, shapes, python, webassembly }, game.id, {
      isPlain,
      languages: [engine ? 'webassembly' : writtenIn],
    }),
    // The tutorial is about a race with walls, and would mislead the teams of a game that is not even plain.
    ...(isPlain && { 'tutorial.md': await readDoc('tutorial') }),
    'tsconfig.json': makeJson({ compilerOptions: STRATEGY_OPTIONS }),
    ...types,
    ...(await javaScriptTypes()),
    ...(writtenIn === 'python'
      ? {
          'joute/__init__.pyi': await pythonStub(types),
          'pyrightconfig.json': makeJson({ reportMissingModuleSource: false }),
        }
      : {
          ...(await testFiles(loaded, entry, engine?.build)),
          '.vscode/launch.json': makeJson({ version: '0.2.0', configurations: [debugging] }),
        }),
  };
}
