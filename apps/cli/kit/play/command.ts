import { type Command, Option } from 'commander';
import type { Seat } from '#core/game/game.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { DEFAULT_MATCHES_PER_PAIRING } from '#core/match/settings.ts';
import { deriveSeed } from '#core/random.ts';
import { examples, jobsOption, wholeNumber } from '../../options.ts';
import { print, printJson } from '../../output.ts';
import { findContender, findPath } from '../contenders.ts';
import { makeFolder } from '../files.ts';
import { chooseGame, chosenSettings, type MatchOptions, withMatchOptions } from '../game-options.ts';
import { describeEnding, narrate } from '../narrate.ts';
import { chosenOpenings, type OpeningOptions, openingsOption } from '../openings.ts';
import { type PlannedMatch, playAll } from '../play-matches.ts';
import { saveRecords } from '../records.ts';
import { HUMAN, playByHand } from './human.ts';
import { summarize } from './summary.ts';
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
    .description('play two strategies against each other, as the judge would')
    .argument('<a>', 'a file or a house strategy such as random; it is player 0 in the first match')
    .argument('<b>', `its opponent; write "${HUMAN}" for either one to play a match yourself`)
    .option(
      '--matches <n>',
      `how many matches (default: ${DEFAULT_MATCHES_PER_PAIRING}, or two for each opening)`,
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
        'joute play new.ts old.ts --openings 50 --move-ms 100',
        'joute play IATeam01.ts BasicIA --watch --save matches',
      ),
    )
    .action(async (a: string, b: string, options: PlayOptions, command: Command) => {
      const game = await chooseGame(options.game, command);
      if (options.onIllegal === 'pass' && !game.game.rules(chosenSettings(game, options).rules).pass) {
        command.error(
          `error: a turn cannot be skipped in ${game.game.name}, so --on-illegal pass does not apply.`,
        );
      }
      if (a === HUMAN || b === HUMAN) {
        if (a === b || options.watch || options.openings !== undefined || (options.matches ?? 1) > 1) {
          command.error(
            `error: "${HUMAN}" plays one match against a strategy, with no --matches, --openings or --watch.`,
          );
        }
        return a === HUMAN ? playHuman(game, 0, b, options) : playHuman(game, 1, a, options);
      }
      const run = (): Promise<void> => play(game, [a, b], options);
      if (!options.watch) return run();
      const paths = [a, b].flatMap((name) => findPath(name) ?? []);
      if (paths.length === 0)
        command.error(`error: --watch needs a file, and neither "${a}" nor "${b}" is one.`);
      return runOnEveryChange(paths, run);
    });
}

async function play(game: LoadedGame, names: [string, string], options: PlayOptions): Promise<void> {
  const { seed, onIllegal, save } = options;
  const settings = chosenSettings(game, options);
  const [a, b] = await Promise.all(names.map((name) => findContender(game, name)));
  if (save !== undefined) await makeFolder(save);

  const planned = chosenOpenings(game.game, settings, options).map(
    (opening, index): PlannedMatch => ({
      contenders: index % 2 === 0 ? [a, b] : [b, a],
      opening,
      seed: deriveSeed(seed, index),
      settings,
      onIllegal,
    }),
  );
  const matches = await playAll(game, planned, options.jobs);

  if (options.json) printJson({ matches });
  else report(game, matches, options);
  if (save !== undefined) await saveRecords(save, matches, options);
}

async function playHuman(
  game: LoadedGame,
  seat: Seat,
  opponent: string,
  options: PlayOptions,
): Promise<void> {
  const { seed, onIllegal, save } = options;
  const plan = { settings: chosenSettings(game, options), seed: deriveSeed(seed, 0), onIllegal };
  if (save !== undefined) await makeFolder(save);
  const record = await playByHand(game, seat, await findContender(game, opponent), plan);
  if (options.json) printJson({ matches: [record] });
  else
    print(
      [
        ...(options.logs || options.board ? narrate(game, record, options.board === true) : []),
        describeEnding(record),
      ].join('\n'),
    );
  if (save !== undefined) await saveRecords(save, [record], options);
}

function report(game: LoadedGame, matches: MatchRecord[], { board, logs, seed }: PlayOptions): void {
  for (const [index, record] of matches.entries()) {
    if (board || logs) print(narrate(game, record, board === true).join('\n'));
    print(`Match ${index + 1}: ${describeEnding(record)}${board || logs ? '\n' : ''}`);
  }
  print(`\n${summarize(matches, seed)}`);
  if (!board && !logs && matches.some((record) => record.logs.some(Boolean)))
    print('Add --logs to see what console.log printed.');
}
