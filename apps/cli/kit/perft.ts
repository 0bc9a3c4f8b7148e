import type { Command } from 'commander';
import { perft } from '#core/game/perft.ts';
import type { PlainRules } from '#core/game/progress.ts';
import { isPlainGame, makeMatchSettings, makeRuleSettings, rulesOf } from '#core/match/settings.ts';
import { inputError, t, translateText } from '../language.ts';
import { examples, wholeNumber } from '../options.ts';
import { print } from '../output.ts';
import { chooseGame, chosenRules, type RuleOptions, withRuleOptions } from './game-options.ts';

export function definePerft(program: Command): void {
  withRuleOptions(program.command('perft'))
    .description(t('count the sequences of legal moves, to compare with another engine'))
    .argument(
      '<depth>',
      t('the number of moves in each sequence; the turn limit and draws such as repetition are ignored'),
      wholeNumber({ min: 0, max: 100 }),
    )
    .addHelpText(
      'after',
      examples('joute perft 3', 'joute perft 2 --game chess --position "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"'),
    )
    .action(async (depth: number, options: RuleOptions, command: Command) => {
      const { game } = await chooseGame(options.game, command);
      if (!isPlainGame(game, makeMatchSettings(game)))
        throw inputError(
          'perft counts only games for two who take turns, with no chance, secrets or scores. {game} is not one.',
          { game: translateText(game.name) },
        );
      const rules = rulesOf(game, {
        rules: makeRuleSettings(game, chosenRules(game, options)),
        seats: 2,
      }) as PlainRules;
      print(String(perft(rules, rules.start, depth)));
    });
}
