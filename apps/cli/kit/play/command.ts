import { type Command, Option } from 'commander';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { DEFAULT_MATCHES_PER_PAIRING, type MatchSettings, rulesOf, seatsOf } from '#core/match/settings.ts';
import { plural } from '#core/text/text.ts';
import { examples, jobsOption, wholeNumber } from '../../options.ts';
import { print, printJson } from '../../output.ts';
import { findContender, findPath } from '../contenders.ts';
import { makeFolder } from '../files.ts';
import {
  chanceOfMatch,
  chooseGame,
  chosenSettings,
  type MatchOptions,
  withMatchOptions,
} from '../game-options.ts';
import { describeEnding, narrate } from '../narrate.ts';
import { chosenOpenings, countMatches, type OpeningOptions, openingsOption } from '../openings.ts';
import { type PlannedMatch, playAll } from '../play-matches.ts';
import { saveRecords } from '../records.ts';
import { HUMAN, playByHand } from './human.ts';
import { sidesOf, summarize } from './summary.ts';
import { runOnEveryChange } from './watch.ts';

interface PlayOptions extends MatchOptions, OpeningOptions {
  readonly onIllegal: 'lose' | 'pass';
  readonly jobs: number;
  readonly board?: true;
  readonly logs?: true;
  readonly save?: string;
  readonly watch?: true;
  readonly json?: true;
}

const count = wholeNumber({ min: 1, max: 100_000 });

export function definePlay(program: Command): void {
  withMatchOptions(program.command('play'))
    .description('play strategies against each other, as the judge would')
    .argument('<a>', 'a file or a house strategy such as random; it is player 0 in the first match')
    .argument(
      '[others...]',
      `its opponents, one for each other seat; write "${HUMAN}" for any one to play a match yourself`,
    )
    .option(
      '--matches <n>',
      `how many matches (default: ${DEFAULT_MATCHES_PER_PAIRING}, or one from each seat for each opening)`,
      count,
    )
    .addOption(openingsOption(100_000))
    .addOption(
      new Option('--on-illegal <what>', 'whether an illegal move loses the match or skips the turn')
        .choices(['lose', 'pass'])
        .default('lose'),
    )
    .addOption(jobsOption())
    .option('--board', 'draw the board turn by turn, with the logs')
    .option('--logs', 'list each turn, with what console.log printed')
    .option('--save <dir>', 'save each match in this folder, for "joute replay"')
    .option('--watch', 'play again whenever a file is saved')
    .addOption(new Option('--json', 'print { matches: [record] }').conflicts(['board', 'logs']))
    .addHelpText(
      'after',
      examples(
        'joute play IATeam01.ts BasicIA --openings mixed',
        'joute play IATeam01.ts DumbIA --matches 1 --board',
        'joute play human IATeam01.ts',
        'joute play IATeam01.ts random random random --game snakes',
        'joute play new.ts old.ts --openings 50 --move-ms 100',
        'joute play IATeam01.ts BasicIA --watch --save matches',
      ),
    )
    .action(async (first: string, others: string[], options: PlayOptions, command: Command) => {
      const game = await chooseGame(options.game, command);
      const { name } = game.game;
      const names = [first, ...others];
      const { min, max } = seatsOf(game.game);
      if (names.length < min || names.length > max)
        command.error(
          `error: ${name} takes ${min === max ? plural(min, 'strategy', 'strategies') : `${min} to ${max} strategies`}, one for each seat, and was given ${names.length}.`,
        );
      const settings = chosenSettings(game, { ...options, seats: names.length });
      if (
        options.onIllegal === 'pass' &&
        (settings.seats !== undefined || !rulesOf(game.game, settings).pass)
      )
        command.error(`error: a turn cannot be skipped in ${name}, so --on-illegal pass does not apply.`);
      if (names.includes(HUMAN)) {
        const isTwice = names.indexOf(HUMAN) !== names.lastIndexOf(HUMAN);
        if (isTwice || options.watch || options.openings !== undefined || (options.matches ?? 1) > 1) {
          command.error(
            `error: "${HUMAN}" plays one match against a strategy, with no --matches, --openings or --watch.`,
          );
        }
        return playHuman(game, names, settings, options);
      }
      const run = (): Promise<void> => play(game, names, settings, options);
      if (!options.watch) return run();
      const paths = names.flatMap((each) => findPath(each) ?? []);
      if (paths.length === 0)
        command.error(`error: --watch needs a file, and none of ${names.join(', ')} is one.`);
      return runOnEveryChange(paths, run);
    });
}

async function play(
  game: LoadedGame,
  names: string[],
  settings: MatchSettings,
  options: PlayOptions,
): Promise<void> {
  const { onIllegal, save } = options;
  const contenders = await Promise.all(names.map((name) => findContender(game, name)));
  if (save !== undefined) await makeFolder(save);

  const seats = names.length;
  const length = countMatches(settings, options);
  const openings = chosenOpenings(game.game, settings, options, Math.ceil(length / seats));
  const planned = Array.from({ length }, (_, index): PlannedMatch => {
    const deal = Math.floor(index / seats);
    return {
      contenders: sidesOf(seats, index).map((side) => contenders[side]),
      opening: openings[deal],
      ...chanceOfMatch(game, options, index, deal),
      settings,
      onIllegal,
    };
  });
  const matches = await playAll(game, planned, options.jobs);

  if (options.json) printJson({ matches });
  else report(game, matches, options);
  if (save !== undefined) await saveRecords(save, matches, options);
}

async function playHuman(
  game: LoadedGame,
  names: string[],
  settings: MatchSettings,
  options: PlayOptions,
): Promise<void> {
  const { onIllegal, save, logs, board } = options;
  if (save !== undefined) await makeFolder(save);
  const seated = await Promise.all(names.map((name) => (name === HUMAN ? HUMAN : findContender(game, name))));
  const record = await playByHand(game, seated, {
    settings,
    ...chanceOfMatch(game, options, 0, 0),
    onIllegal,
  });
  if (options.json) printJson({ matches: [record] });
  else
    print(
      [...(logs || board ? narrate(game, record, board === true) : []), describeEnding(game, record)].join(
        '\n',
      ),
    );
  if (save !== undefined) await saveRecords(save, [record], options);
}

function report(game: LoadedGame, matches: MatchRecord[], { board, logs, seed }: PlayOptions): void {
  for (const [index, record] of matches.entries()) {
    if (board || logs) print(narrate(game, record, board === true).join('\n'));
    print(`Match ${index + 1}: ${describeEnding(game, record)}${board || logs ? '\n' : ''}`);
  }
  print(`\n${summarize(game.game, matches, seed)}`);
  if (!board && !logs && matches.some((record) => record.logs.some(Boolean)))
    print('Add --logs to see what console.log printed.');
}
