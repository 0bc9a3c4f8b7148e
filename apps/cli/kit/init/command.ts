import { existsSync } from 'node:fs';

import { join } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '#core/errors.ts';
import { LIMITS } from '#core/limits.ts';
import { entryName } from '#core/text/text.ts';
import { examples, wholeNumber } from '../../options.ts';
import { print } from '../../output.ts';
import { readText, writeNewFiles } from '../files.ts';
import { chooseGame, GAME_FILE, gameOption, isGameFolder } from '../game-options.ts';
import { workingFolder } from './folder.ts';

export function defineInit(program: Command): void {
  program
    .command('init')
    .description('make a working folder, with a strategy that already plays')
    .argument('[dir]', 'the folder', '.')
    .addOption(gameOption())
    .option('--team <number>', "your team's number, for the file's name", wholeNumber({ min: 0, max: 9999 }))
    .addHelpText('after', examples('joute init my-team', 'joute init my-team --team 7'))
    .action(async (folder: string, options: { game: string; team?: number }, command: Command) => {
      const loaded = await chooseGame(options.game, command);
      const entry = options.team === undefined ? 'IATeamXX' : entryName(options.team);
      const game = isGameFolder(options.game) ? loaded.folder : options.game;
      const marker = join(folder, GAME_FILE);
      if (existsSync(marker) && (await readText(marker, LIMITS.fileBytes)).trim() !== game) {
        throw new InputError(`${folder} is already a working folder for another game. Choose another.`);
      }
      await writeNewFiles(folder, { ...(await workingFolder(loaded, entry)), [GAME_FILE]: `${game}\n` });
      print(`\nOpen ${entry}.ts in your editor. To see it play:\n`);
      if (folder !== '.') print(`  cd ${/\s/.test(folder) ? `"${folder}"` : folder}`);
      print(`  joute play ${entry}.ts ${loaded.game.checkOpponent} --matches 1 --board`);
    });
}
