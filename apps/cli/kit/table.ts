// What every command that plays matches sets up first.
import { type Command, Option } from 'commander';
import { InputError } from '#core/errors.ts';
import type { LoadedGame } from '#core/loaded-game.ts';
import { loadGame } from '#games/load.ts';
import { Sandbox } from '#sandbox/sandbox.ts';
import { warn } from '../output.ts';

export function gameOption(): Option {
  return new Option('--game <id>', 'the game').default('walle');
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
