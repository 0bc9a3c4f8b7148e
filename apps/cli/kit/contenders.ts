import { existsSync } from 'node:fs';
import { parse } from 'node:path';
import { InputError } from '#core/errors.ts';
import type { LoadedGame, StrategyFile } from '#core/loaded-game.ts';
import { compileStrategy } from '#sandbox/compile/compile.ts';
import type { Contender } from '#sandbox/player.ts';
import { readStrategyFile } from './files.ts';

/** A file, or else a house strategy. It plays under its base name. */
export async function findContender(game: LoadedGame, wanted: string): Promise<Contender> {
  const file = await findFile(game, wanted);
  return { name: parse(file.fileName).name, strategy: await compileStrategy(file) };
}

async function findFile({ house }: LoadedGame, wanted: string): Promise<StrategyFile> {
  if (existsSync(wanted)) return readStrategyFile(wanted);
  const file = house.get(wanted);
  if (file !== undefined) return file;
  throw new InputError(
    `There is no file or house strategy "${wanted}". The house strategies are ${[...house.keys()].join(', ')}.`,
  );
}
