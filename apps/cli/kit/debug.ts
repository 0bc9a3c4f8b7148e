import * as inspector from 'node:inspector';
import { type Command, Option } from 'commander';
import { isZipName } from '#core/languages.ts';
import { inSeatOrder } from '#core/match/record.ts';
import { unsandboxedPlayer } from '#sandbox/unsandboxed.ts';
import { inputError, t } from '../language.ts';
import { examples, wholeNumber } from '../options.ts';
import { print, warn } from '../output.ts';
import { findContender, findPath } from './contenders.ts';
import { seatsOption, withMatchOptions } from './game-options.ts';
import { describeEnding } from './narrate.ts';
import { chooseGameAndStart, type OpeningOptions, planMatch, withStartOptions } from './openings.ts';
import { openSandbox } from './play-matches.ts';
import { readProject } from './project.ts';

interface DebugOptions extends OpeningOptions {
  readonly match: number;
  readonly port: number;
  readonly wait: boolean;
}

export function defineDebug(program: Command): void {
  withStartOptions(withMatchOptions(program.command('debug')))
    .description(t("run your own strategy under Node's debugger, NOT sandboxed"))
    .argument('<file>', t('your strategy'))
    .argument(
      '[opponent]',
      t('a file or a house strategy (default: the one that "joute check" plays against)'),
    )
    .option(
      '--match <n>',
      t('with the same --seed, repeat this match of "joute play"; you are player 1 in even matches'),
      wholeNumber({ min: 1, max: 100_000 }),
      1,
    )
    .addOption(seatsOption())
    .addOption(
      new Option('--port <n>', t("the debugger's port"))
        .argParser(wholeNumber({ min: 0, max: 65_535 }))
        .default(9229),
    )
    .option('--no-wait', t('play at once, with no debugger'))
    .addHelpText(
      'after',
      examples('joute debug IATeam01.ts', 'joute debug IATeam01.ts BasicIA --seed 7 --match 4'),
    )
    .action(debug);
}

async function debug(
  file: string,
  opponentName: string | undefined,
  options: DebugOptions,
  command: Command,
): Promise<void> {
  const { game, startsFor } = await chooseGameAndStart(options, command);
  const starts = await startsFor(options.seats);
  const path = findPath(file);
  if (path === null) throw inputError('Cannot read {file}: there is no such file.', { file });
  const project = await readProject(path);
  if (project.language !== 'typescript' || isZipName(path))
    throw inputError(
      'The debugger takes only a TypeScript file. To follow any other strategy, use "joute play --logs".',
    );
  const [own, opponent] = await Promise.all(
    [path, opponentName ?? game.game.checkOpponent].map((name) => findContender(game, name, options)),
  );

  warn(
    t(
      '{file} is NOT sandboxed here: it can do whatever you can, and has no time or memory limit. Debug only your own code.',
      { file: own.strategy.fileName },
    ),
  );
  // An editor that started this command is attached already, and knows its breakpoints.
  const pausesFirst = options.wait && inspector.url() === undefined;
  if (pausesFirst) {
    inspector.open(options.port, '127.0.0.1');
    if (inspector.url() === undefined)
      throw inputError('The debugger could not start. Choose another port with --port.');
    warn(
      t(
        'Waiting for a debugger: open chrome://inspect in Chrome and click "inspect", or attach your editor.',
      ),
    );
    inspector.waitForDebugger();
  }

  const { settings } = starts;
  const { seats } = settings;
  const index = options.match - 1;
  const [seat, deal] = [index % seats, Math.floor(index / seats)];
  const plan = planMatch(starts.first(deal + 1)[deal], options, index);
  const player = unsandboxedPlayer(game.game, own, plan, seat, {
    project,
    folder: project.folder,
    pausesFirst,
  });
  await using sandbox = openSandbox();
  const record = await sandbox.play(game, inSeatOrder(settings, seat, player, opponent), plan);
  print(describeEnding(game, record));
  if (pausesFirst) inspector.close();
}
