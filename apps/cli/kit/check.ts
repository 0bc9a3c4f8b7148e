import type { Command } from 'commander';
import { InputError } from '#core/errors.ts';
import { checkStrategy, type Verdict } from '#sandbox/check.ts';
import { compileStrategy } from '#sandbox/compile/compile.ts';
import { examples } from '../options.ts';
import { readStrategyFile } from './files.ts';
import { chooseGame, chosenSettings, type SettingOptions, withSettingOptions } from './game-options.ts';
import { withSandbox } from './table.ts';
import { announce } from './verdict.ts';

export function defineCheck(program: Command): void {
  withSettingOptions(program.command('check'))
    .description('run the upload check on a strategy')
    .argument('<file>', 'a strategy')

    .option('--no-search', 'refuse "joute/search", as a contest may')
    .option('--json', 'print { accepted, message }')
    .addHelpText('after', examples('joute check IATeam01.ts'))
    .action(
      async (path: string, options: SettingOptions & { search: boolean; json?: true }, command: Command) => {
        const game = await chooseGame(options.game, command);
        const verdict = await withSandbox(1, (sandbox) =>
          checkStrategy(
            sandbox,
            game,
            { ...chosenSettings(game, options), search: options.search },
            readStrategyFile(path).then(compileStrategy),
          ),
        ).catch((error): Verdict => {
          if (error instanceof InputError) return { accepted: false, message: error.message };
          throw error;
        });
        announce(verdict, options.json);
      },
    );
}
