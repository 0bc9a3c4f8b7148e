import type { Command } from 'commander';
import { t } from '../../language.ts';
import { examples, wholeNumber } from '../../options.ts';
import { printJson } from '../../output.ts';
import { signIn, withSiteOptions } from '../site.ts';
import type { ReportOptions } from './reading.ts';

export function defineReport(program: Command): void {
  withSiteOptions(program.command('report'))
    .description(t('say why a strategy loses, and what to fix first'))
    .argument('[files...]', t('saved matches, or folders of them; with none, the report comes from the site'))
    .option(
      '--upload <n>',
      t("which of your team's versions (default: the entry, or the newest in the saved matches)"),
      wholeNumber({ min: 1, max: 1e9 }),
    )
    .option('--player <name>', t('whose saved matches they are, if that is not clear'))
    .option('--game <id>', t("the game, if the matches are of several, or the folder of an organizer's own"))
    .option(
      '--json',
      t('print {json}', { json: '{ status, matches, losses, findings, faults, mistakes, … }' }),
    )
    .addHelpText(
      'after',
      examples(
        'joute report --token "http://192.168.1.20:3000/sign-in#4f9c…"',
        'joute report matches',
        'joute report matches --upload 3',
        'joute report all.json --player new',
      ),
    )
    .action(async (paths: string[], options: ReportOptions, command: Command) => {
      if (paths.length === 0 && options.player !== undefined)
        command.error(t('error: --player is for saved matches. Give their files, or their folder.'));
      const ifNoToken = t(
        "error: give saved matches or their folder, or else your team's secret link, with --token or JOUTE_TOKEN.",
      );
      // These are imported only here, so that the other commands start faster.
      const reading =
        paths.length === 0
          ? await (await import('./from-site.ts')).askSite(
              signIn(options, command, ifNoToken),
              options,
              command,
            )
          : await (await import('./from-files.ts')).readFiles(paths, options, command);
      if (options.json) printJson(reading.report);
      else await (await import('./print.ts')).printReport(reading);
    });
}
