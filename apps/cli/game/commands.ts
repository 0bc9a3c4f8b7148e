import { readFile } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import type { Command } from 'commander';
import { makeMatchSettings, rulesOf } from '#core/match/settings.ts';
import { ownFile } from '#core/own-file.ts';
import { explainError } from '#games/evaluate.ts';
import { builtInGameIds } from '#games/load.ts';
import { COMPILER_OPTIONS, commonTypes, javaScriptTypes } from '#games/types.ts';
import { makeJson } from '../json.ts';
import { writeNewFiles } from '../kit/files.ts';
import { chooseGame } from '../kit/game-options.ts';
import { indent } from '../kit/narrate.ts';
import { openSandbox } from '../kit/play-matches.ts';
import { examples } from '../options.ts';
import { print, warn } from '../output.ts';
import { SUITE } from './suite.ts';

const TEMPLATE = ['game.ts', 'api.ts', 'picture.ts', 'starter.ts', 'rules.md'];

export function defineGame(program: Command): void {
  const game = program.command('game').description('make a game of your own');

  game
    .command('new')
    .description('write a small working game, which you can change into your own')
    .argument('<dir>', "its folder, whose name becomes the game's id")
    .addHelpText('after', examples('joute game new ../maze'))
    .action(async (folder: string, _options, command: Command) => {
      const id = basename(resolve(folder)).toLowerCase().replace(/[ _]/g, '-');
      if (
        !(await import('#games/shape.ts')).idSchema.safeParse(id).success ||
        builtInGameIds().includes(id)
      ) {
        command.error(
          `error: "${id}" cannot be a game's id. Name the folder with letters, digits and hyphens, and unlike anything in Joute.`,
        );
      }
      await writeNewFiles(folder, await scaffold(id));
      print(`\nIt already plays. Check it after each change:\n\n  joute game check "${resolve(folder)}"`);
    });

  game
    .command('check')
    .description('test that the rules, picture and strategies of a game work')
    .argument('[game]', "a game's folder, or a built-in game's id", '.')
    .addHelpText('after', examples('joute game check ../maze'))
    .action(async (wanted: string, _options, command: Command) => {
      const loaded = await chooseGame(wanted, command);
      await using sandbox = openSandbox();
      for (const [promise, check] of Object.entries(SUITE)) {
        try {
          const skipped = await check(loaded, sandbox);
          print(skipped === undefined ? `ok    ${promise}` : `skip  ${skipped}`);
        } catch (error) {
          print(`FAIL  ${promise}\n${indent(explainError(error), '      ')}`);
          process.exitCode = 1;
        }
      }
      if (rulesOf(loaded.game, makeMatchSettings(loaded.game)).secrets === undefined)
        warn(
          'The rules have no `secrets`, so every strategy is shown the whole position, and each move once its turn is over.',
        );
    });
}

async function scaffold(id: string): Promise<Record<string, string | Uint8Array>> {
  const files: Record<string, string> = {};
  for (const name of TEMPLATE) {
    files[name] = (await readFile(ownFile(`apps/cli/game/template/${name}`), 'utf8'))
      .replace("id: 'sticks'", `id: '${id}'`)
      .replace("name: 'Sticks'", `name: '${id[0].toUpperCase()}${id.slice(1)}'`)
      .replace('joute/sticks', `joute/${id}`);
  }
  const paths = { [`joute/${id}`]: ['./api.ts'], 'joute/*': ['./joute/*'] };
  return {
    ...files,
    'tsconfig.json': makeJson({
      compilerOptions: { ...COMPILER_OPTIONS, paths },
    }),
    'joute/game.ts': await readFile(ownFile('packages/core/game/game.ts')),
    ...(await commonTypes()),
    ...(await javaScriptTypes()),
  };
}
