import type { Command } from 'commander';
import { t } from '../../language.ts';
import { examples } from '../../options.ts';
import { type SiteOptions, withSiteOptions } from '../site.ts';

export function defineExercises(program: Command): void {
  withSiteOptions(program.command('exercises'))
    .description(t("download your team's exercises as tests, and ask your strategy each one"))
    .argument('[file]', t('a strategy (default: the one that you last gave, or else your entry)'))
    .option('--game <path>', t("the folder of an organizer's own game"))
    .addHelpText(
      'after',
      examples(
        'joute exercises --token "http://192.168.1.20:3000/sign-in#4f9c…"',
        'joute exercises IATeam01.py',
      ),
    )
    .action(async (file: string | undefined, options: SiteOptions, command: Command) =>
      // It is imported only here, so that the other commands start faster.
      (await import('./ask.ts')).askExercises(file, options, command),
    );
}
