import type { Command } from 'commander';
import { InputError } from '#core/errors.ts';
import { ALLOWED_IDS } from '#core/languages.ts';
import type { CheckResult } from '#core/match/check.ts';
import { readPublished } from '#games/starter.ts';
import { CHECK_SEED, checkStrategy } from '#sandbox/check.ts';
import { compileProject } from '#sandbox/compile.ts';
import { boundsOf } from '#sandbox/project/bounds.ts';
import { chooseLanguage, t } from '../language.ts';
import { examples } from '../options.ts';
import { warn } from '../output.ts';
import { makeFolder } from './files.ts';
import {
  chooseGame,
  chosenSettings,
  type SettingOptions,
  seatsOption,
  withSettingOptions,
} from './game-options.ts';
import { openSandbox } from './play-matches.ts';
import { readProject } from './project.ts';
import { saveRecords } from './records.ts';
import { announce } from './verdict.ts';

interface CheckOptions extends SettingOptions {
  readonly search: boolean;
  readonly save?: string;
  readonly json?: true;
}

export function defineCheck(program: Command): void {
  withSettingOptions(program.command('check'))
    .description(t('check a strategy as the site does when you upload it'))
    .argument('<file>', t('a strategy: a file, a zip or a folder'))
    .addOption(seatsOption())
    .option('--no-search', t('refuse "joute/search", as a contest may'))
    .option('--save <dir>', t('save the match that caused each warning in this folder, for "joute replay"'))
    .option('--json', t('print {json}', { json: '{ accepted, message, warnings, contents }' }))
    .addHelpText('after', examples('joute check IATeam01.ts'))
    .action(async (path: string, options: CheckOptions, command: Command) => {
      // A file that cannot be read gives a verdict too, and JSON is always in English.
      if (options.json) chooseLanguage('en');
      const game = await chooseGame(options.game, command);
      await using sandbox = openSandbox();
      const check = async (): Promise<CheckResult> => {
        const settings = {
          ...chosenSettings(game, options),
          search: options.search,
          languages: [...ALLOWED_IDS],
        };
        const reading = { bounds: boundsOf(options), published: await readPublished([game]) };
        return checkStrategy(sandbox, game, settings, readProject(path, reading).then(compileProject));
      };
      const result = await check().catch((error): CheckResult => {
        if (error instanceof InputError) return { accepted: false, message: error.message, warnings: [] };
        throw error;
      });
      announce({ ...result, warnings: result.warnings.map(({ text }) => text) }, options.json);

      const records = result.warnings.flatMap(({ match }) => match?.record ?? []);
      if (records.length === 0) return;
      if (options.save !== undefined) {
        await makeFolder(options.save);
        await saveRecords(options.save, records, { seed: CHECK_SEED, game: options.game });
      } else if (!options.json)
        warn(`\n${t('Add --save matches to keep these matches, and watch them with "joute replay".')}`);
    });
}
