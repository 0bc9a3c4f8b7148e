// What every command that plays matches sets up first.
import { randomInt } from 'node:crypto';
import { SingleBar } from 'cli-progress';
import { type Command, Option } from 'commander';
import pLimit from 'p-limit';
import { InputError } from '#core/errors.ts';
import type { LoadedGame } from '#core/loaded-game.ts';
import type { MatchRecord } from '#core/record.ts';
import type { MatchPlan } from '#core/referee.ts';
import { DEFAULT_MOVE_MS, RANGES } from '#core/settings.ts';
import { loadGame } from '#games/load.ts';
import type { Contender } from '#sandbox/player.ts';
import { Sandbox } from '#sandbox/sandbox.ts';
import { wholeNumber } from '../options.ts';
import { warn } from '../output.ts';

export interface MatchOptions {
  readonly game: string;
  readonly moveMs: number;
  readonly maxTurns?: number;
  readonly seed: number;
}

export function gameOption(): Option {
  return new Option('--game <id>', 'the game').default('walle');
}

/** Adds the flags of MatchOptions. */
export function withMatchOptions(command: Command): Command {
  return command
    .addOption(gameOption())
    .option('--move-ms <ms>', 'the budget of a decision', wholeNumber(RANGES.moveMs), DEFAULT_MOVE_MS)
    .option('--max-turns <n>', "the turn cap (default: the game's)", wholeNumber(RANGES.maxTurns))
    .addOption(
      new Option('--seed <n>', 'makes Math.random repeat')
        .argParser(wholeNumber({ min: 0, max: Number.MAX_SAFE_INTEGER }))
        .default(randomInt(1_000_000), 'a new one'),
    );
}

/** An unknown game is wrong usage, not a refused file. */
export async function chooseGame(id: string, command: Command): Promise<LoadedGame> {
  try {
    return await loadGame(id);
  } catch (error) {
    if (error instanceof InputError) command.error(`error: ${error.message}`);
    throw error;
  }
}

export async function withSandbox<Result>(
  jobs: number,
  use: (sandbox: Sandbox) => Promise<Result>,
): Promise<Result> {
  const sandbox = new Sandbox({ jobs, onReplay: (cause) => warn(`${cause}. Playing that match again.`) });
  try {
    return await use(sandbox);
  } finally {
    await sandbox.close();
  }
}

export interface Fixture extends MatchPlan {
  readonly contenders: readonly [Contender, Contender];
}

/** The records come in the fixtures' order, however many are played at once. */
export async function playAll(
  game: LoadedGame,
  fixtures: readonly Fixture[],
  jobs: number,
): Promise<MatchRecord[]> {
  // It draws on standard error, and only if that is a terminal.
  const bar = new SingleBar({
    format: '{bar} {value} of {total} matches',
    clearOnComplete: true,
    linewrap: true,
    barCompleteChar: '█',
    barIncompleteChar: '░',
  });
  bar.start(fixtures.length, 0);
  try {
    return await withSandbox(jobs, (sandbox) =>
      pLimit(jobs).map(fixtures, async (fixture) => {
        const record = await sandbox.play(game, fixture.contenders, fixture);
        bar.increment();
        return record;
      }),
    );
  } finally {
    bar.stop();
  }
}
