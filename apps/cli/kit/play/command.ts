import { type Command, Option } from 'commander';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { faultsOf, type MatchRecord } from '#core/match/record.ts';
import { DEFAULT_MATCHES_PER_PAIRING, isPlainGame, rulesOf, seatsOf } from '#core/match/settings.ts';
import { readPublished } from '#games/starter.ts';
import { t, translateText } from '../../language.ts';
import { examples, jobsOption, wholeNumber } from '../../options.ts';
import { print, printJson } from '../../output.ts';
import { findContender, findFolder, findPath } from '../contenders.ts';
import { makeFolder } from '../files.ts';
import { withMatchOptions } from '../game-options.ts';
import { describeEnding, narrate } from '../narrate.ts';
import {
  chooseGameAndStart,
  countMatches,
  type OpeningOptions,
  planMatch,
  type Starts,
  withStartOptions,
} from '../openings.ts';
import { type PlannedMatch, playAll } from '../play-matches.ts';
import { saveRecords } from '../records.ts';
import { HUMAN, playByHand } from './human.ts';
import { compared, sidesOf, summarize } from './summary.ts';
import { Duel, MOST_PAIRS } from './until-sure.ts';
import { runOnEveryChange } from './watch.ts';

interface PlayOptions extends OpeningOptions {
  readonly matches?: number;
  readonly untilSure?: true;
  readonly onIllegal: 'lose' | 'pass';
  readonly jobs: number;
  readonly board?: true;
  readonly logs?: true;
  readonly save?: string;
  readonly watch?: true;
  readonly json?: true;
}

const FAULTS_SHOWN = 4;

export function definePlay(program: Command): void {
  withStartOptions(withMatchOptions(program.command('play')))
    .description(t('play strategies against each other, as the judge would'))
    .argument('<a>', t('a file or a house strategy such as random; it is player 0 in the first match'))
    .argument(
      '[others...]',
      t('its opponents, one for each other seat; write "{word}" for any one to play a match yourself', {
        word: HUMAN,
      }),
    )
    .option(
      '--matches <n>',
      t('how many matches (default: {count}, or one from each seat for each opening)', {
        count: DEFAULT_MATCHES_PER_PAIRING,
      }),
      wholeNumber({ min: 1, max: 100_000 }),
    )
    .addOption(
      new Option(
        '--until-sure',
        t(
          'play pairs of matches until one of two strategies is shown to be stronger, or they are shown to be close',
        ),
      ).conflicts(['after', 'from']),
    )
    .addOption(
      new Option('--on-illegal <what>', t('whether an illegal move loses the match or skips the turn'))
        .choices(['lose', 'pass'])
        .default('lose'),
    )
    .addOption(jobsOption())
    .option('--board', t('draw the board turn by turn, with the logs'))
    .option('--logs', t('list each turn, with what console.log printed'))
    .option('--save <dir>', t('save each match in this folder, for "joute replay"'))
    .option('--watch', t('play again whenever a file is saved'))
    .addOption(
      new Option('--json', t('print {json}', { json: '{ matches: [record] }' })).conflicts(['board', 'logs']),
    )
    .addHelpText(
      'after',
      examples(
        'joute play IATeam01.ts BasicIA --openings mixed',
        'joute play IATeam01.ts DumbIA --matches 1 --board',
        'joute play human IATeam01.ts',
        'joute play IATeam01.ts random random random --game snakes',
        'joute play new.ts old.ts --until-sure --move-ms 100',
        'joute play IATeam01.ts BasicIA --from lost.json --turn 12 --board',
        'joute play IATeam01.ts BasicIA --watch --save matches',
      ),
    )
    .action(async (first: string, others: string[], options: PlayOptions, command: Command) => {
      const { game, startsFor } = await chooseGameAndStart(options, command);
      const name = translateText(game.game.name);
      const names = [first, ...others];
      const { min, max } = seatsOf(game.game);
      if (names.length < min || names.length > max) {
        const needed =
          min === max
            ? t('{min, plural, one {# strategy} other {# strategies}}', { min })
            : t('{min} to {max} strategies', { min, max });
        command.error(
          t('error: {game} takes {strategies}, one for each seat, and was given {count}.', {
            game: name,
            strategies: needed,
            count: names.length,
          }),
        );
      }
      if (
        options.untilSure &&
        (names.length !== 2 || names.includes(HUMAN) || (options.matches ?? 0) % 2 === 1)
      )
        command.error(t('error: --until-sure compares two strategies, in an even number of matches.'));
      const isDrawn = options.untilSure && options.openings === undefined && !game.game.hasChance;
      const starts = await startsFor(
        names.length,
        isDrawn ? (options.matches ?? 2 * MOST_PAIRS) / 2 : options.openings,
      );
      const { settings } = starts;
      if (
        options.onIllegal === 'pass' &&
        (!isPlainGame(game.game, settings) || !rulesOf(game.game, settings).pass)
      )
        command.error(
          t('error: a turn cannot be skipped in {game}, so --on-illegal pass does not apply.', {
            game: name,
          }),
        );
      if (names.includes(HUMAN)) {
        const isTwice = names.indexOf(HUMAN) !== names.lastIndexOf(HUMAN);
        if (isTwice || options.watch || options.openings !== undefined || (options.matches ?? 1) > 1) {
          command.error(
            t(
              'error: "{word}" plays one match against a strategy, with no --matches, --openings or --watch.',
              { word: HUMAN },
            ),
          );
        }
        return playHuman(game, names, starts, options);
      }
      const run = (): Promise<void> => play(game, names, starts, options);
      if (!options.watch) return run();
      const paths = names.flatMap((each) => findPath(each) ?? findFolder(each) ?? []);
      if (paths.length === 0)
        command.error(
          t('error: --watch needs a file, and none of {names} is one.', { names: names.join(', ') }),
        );
      return runOnEveryChange(paths, await readPublished([game]), run);
    });
}

async function play(game: LoadedGame, names: string[], starts: Starts, options: PlayOptions): Promise<void> {
  const { onIllegal, save } = options;
  const contenders = await Promise.all(names.map((name) => findContender(game, name, options)));
  if (save !== undefined) await makeFolder(save);

  const seats = names.length;
  const length = options.untilSure
    ? (options.matches ?? 2 * Math.min(starts.count ?? MOST_PAIRS, MOST_PAIRS))
    : countMatches(seats, starts, options.matches);
  const deals = starts.first(Math.ceil(length / seats));
  const planned = Array.from(
    { length },
    (_, index): PlannedMatch => ({
      ...planMatch(deals[Math.floor(index / seats)], options, index),
      contenders: sidesOf(seats, index).map((side) => contenders[side]),
      onIllegal,
    }),
  );
  const duel = options.untilSure && new Duel(game.game, deals);
  const matches = await playAll(
    game,
    planned,
    options.jobs,
    duel && ((record, index) => duel.add(compared(record, index))),
  );

  if (options.json) printJson({ matches, ...duel?.toJson(matches[0].players) });
  else report(game, matches, options, duel);
  if (save !== undefined) await saveRecords(save, matches, options);
}

async function playHuman(
  game: LoadedGame,
  names: string[],
  starts: Starts,
  options: PlayOptions,
): Promise<void> {
  const { onIllegal, save, logs, board } = options;
  if (save !== undefined) await makeFolder(save);
  const seated = await Promise.all(
    names.map((name) => (name === HUMAN ? HUMAN : findContender(game, name, options))),
  );
  const record = await playByHand(game, seated, {
    ...planMatch(starts.first(1)[0], options, 0),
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

function report(
  game: LoadedGame,
  matches: MatchRecord[],
  { board, logs, seed }: PlayOptions,
  duel?: Duel,
): void {
  // Of a long test, only the first matches with a fault are worth reading.
  const shown = [...matches.entries()].filter(
    ([, record]) => !duel || board || logs || faultsOf(record).length > 0,
  );
  for (const [index, record] of duel && !board && !logs ? shown.slice(0, FAULTS_SHOWN) : shown) {
    if (board || logs) print(narrate(game, record, board === true).join('\n'));
    print(
      `${t('Match {number}:', { number: index + 1 })} ${describeEnding(game, record)}${board || logs ? '\n' : ''}`,
    );
  }
  print(`\n${summarize(game.game, matches, seed, duel)}`);
  if (!board && !logs && matches.some((record) => record.logs.some(Boolean)))
    print(t('Add --logs to see what console.log printed.'));
}
