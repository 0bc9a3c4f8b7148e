import { existsSync } from 'node:fs';

import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { LANGUAGES } from '#core/languages.ts';
import { LIMITS } from '#core/limits.ts';
import { seatsOf } from '#core/match/settings.ts';
import { entryName } from '#core/text/text.ts';
import { inputError, LANGUAGE_FILE, t } from '../../language.ts';
import { examples, wholeNumber } from '../../options.ts';
import { print } from '../../output.ts';
import { GAME_FILE, readText, writeNewFiles } from '../files.ts';
import { chooseGame, gameOption, isGameFolder } from '../game-options.ts';
import { ENGINES } from './engines.ts';
import { workingFolder } from './folder.ts';
import { TEST_COMMAND } from './tests.ts';

interface Options {
  readonly game: string;
  readonly team?: number;
  readonly python?: true;
  readonly c?: true;
  readonly rust?: true;
}

export function defineInit(program: Command): void {
  program
    .command('init')
    .description(t('make a working folder, with a strategy that already plays'))
    .argument('[dir]', t('the folder'), '.')
    .addOption(gameOption())
    .option(
      '--team <number>',
      t("your team's number, for the file's name"),
      wholeNumber({ min: 0, max: 9999 }),
    )
    .option('--python', t('start in Python, if your contest allows it'))
    .addOption(
      new Option('--c', t('start in C, if your contest allows WebAssembly')).conflicts(['python', 'rust']),
    )
    .addOption(
      new Option('--rust', t('start in Rust, if your contest allows WebAssembly')).conflicts('python'),
    )
    .addHelpText(
      'after',
      examples('joute init my-team --team 7', 'joute init my-team --python --language fr'),
    )
    .action(async (folder: string, options: Options, command: Command) => {
      const loaded = await chooseGame(options.game, command);
      const entry = options.team === undefined ? 'IATeamXX' : entryName(options.team);
      const game = isGameFolder(options.game) ? loaded.folder : options.game;
      const marker = join(folder, GAME_FILE);
      if (existsSync(marker) && (await readText(marker, LIMITS.listBytes)).trim() !== game)
        throw inputError('{folder} is already a working folder for another game. Choose another.', {
          folder,
        });
      const writtenIn = options.python ? 'python' : 'typescript';
      const file = entry + LANGUAGES[writtenIn].extension;
      const engine = options.c ? ENGINES.c : options.rust && ENGINES.rust;
      const { language } = program.opts();
      const hadPackage = existsSync(join(folder, 'package.json'));
      const hasPackage = hadPackage && !existsSync(marker);
      await writeNewFiles(folder, {
        ...(await workingFolder(loaded, entry, writtenIn, engine)),
        [GAME_FILE]: `${game}\n`,
        ...(language && { [LANGUAGE_FILE]: `${language}\n` }),
      });
      print(`\n${t('Open {file} in your editor. To see it play:', { file: engine?.source ?? file })}\n`);
      if (folder !== '.') print(`  cd ${/\s/.test(folder) ? `"${folder}"` : folder}`);
      if (engine) print(`  ${hadPackage ? engine.build : 'npm run build'}`);
      const rivals = Array(seatsOf(loaded.game).default - 1).fill(loaded.game.checkOpponent);
      print(`  joute play ${[file, ...rivals].join(' ')} --matches 1 --board`);
      if (!options.python)
        print(`\n${t('To run its tests: {command}', { command: hasPackage ? TEST_COMMAND : 'npm test' })}`);
    });
}
