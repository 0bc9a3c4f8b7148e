// The files that let a team test its strategy with Node alone.
import { readFile } from 'node:fs/promises';
import type { Game } from '#core/game/game.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { legalMovesOf, outcomeOf } from '#core/game/progress.ts';
import { replayMoves } from '#core/match/replay.ts';
import { secretOfDeal } from '#core/match/secret.ts';
import { makeMatchSettings } from '#core/match/settings.ts';
import { builtPath } from '#core/own-file.ts';
import { makeJson } from '../../json.ts';
import { t } from '../../language.ts';
import { readTemplate } from './template.ts';

export const TEST_COMMAND = 'node --import ./joute/hooks.js --test';
export const TESTING_FILE = 'joute/testing.js';

export async function testingModule({ script }: LoadedGame): Promise<string> {
  return `const JOUTE_GAME = ${script};\n${await readFile(builtPath('judge/testing.js'), 'utf8')}`;
}

export async function testFiles(
  loaded: LoadedGame,
  entry: string,
  build?: string,
): Promise<Record<string, string>> {
  const template = (name: string): Promise<string> => readTemplate(loaded, name);
  const moves = firstMoves(loaded.game);
  const written = moves.every((move) => /^[^\s'"\\]+$/.test(move))
    ? `'${moves.join(' ')}'`
    : JSON.stringify(moves);
  return {
    [`${entry}.test.ts`]: (await template('first-test.ts'))
      .replace('FIRST', t('it starts with a legal move'))
      .replace('LATER', t('it plays a legal move later in a match'))
      .replace('IATeamXX', entry)
      .replace("'MOVES'", () => written),
    [TESTING_FILE]: await testingModule(loaded),
    'joute/testing.d.ts': await template('testing.d.ts'),
    'joute/node.d.ts': await template('node.d.ts'),
    'joute/hooks.js': await readFile(builtPath('judge/hooks.js'), 'utf8'),
    // With this name and these exports, a plain `node --test` finds Joute's modules too. Editors run that.
    'package.json': makeJson({
      name: 'joute',
      private: true,
      type: 'module',
      scripts: { build, test: TEST_COMMAND },
      exports: { './testing': './joute/testing.js', './*': './joute/*.ts' },
    }),
  };
}

/** A move for each seat, unless that would end the match. */
function firstMoves(game: Game): string[] {
  const settings = makeMatchSettings(game);
  const after = (moves: string[]): ReturnType<typeof replayMoves> =>
    replayMoves(game, { settings, moves, secret: secretOfDeal(0, 0) });
  const moves: string[] = [];
  while (moves.length < settings.seats) {
    const { rules, last } = after(moves);
    const legal = legalMovesOf(rules, last);
    const move = legal[legal.length >> 1];
    if (outcomeOf(rules, after([...moves, move]).last) !== null) break;
    moves.push(move);
  }
  return moves;
}
