import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, parse, resolve } from 'node:path';
import { InputError } from '#core/errors.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { compileStrategy } from '#sandbox/compile/compile.ts';
import type { Contender } from '#sandbox/player.ts';
import { readStrategyFile, refuseHiddenSuffix } from './files.ts';

/** Finds and compiles a file in `folder`, or else a house strategy. Its name is the file's, without `.ts`. */
export async function findContender({ house }: LoadedGame, wanted: string, folder = '.'): Promise<Contender> {
  const path = findPath(wanted, folder);
  const file =
    path === null
      ? [...house].find(([name]) => normalizeName(name) === normalizeName(wanted))?.[1]
      : await readStrategyFile(path);
  if (file === undefined) {
    refuseHiddenSuffix(resolve(folder, wanted));
    throw new InputError(
      `There is no file or house strategy "${wanted}". The house strategies are ${[...house.keys()].join(', ')}.`,
    );
  }
  return { name: parse(file.fileName).name, strategy: await compileStrategy(file) };
}

/** Finds a strategy's file, even if the person left out `.ts` or used the wrong capitals. */
export function findPath(wanted: string, folder = '.'): string | null {
  const isFile = (path: string): boolean => existsSync(path) && !statSync(path).isDirectory();
  const exact = resolve(folder, wanted);
  const literal = [exact, `${exact}.ts`].find(isFile);
  if (literal !== undefined) return literal;

  const parent = dirname(exact);
  if (!existsSync(parent) || isFile(parent)) return null;
  const alike = readdirSync(parent).filter(
    (name) => normalizeName(name) === normalizeName(basename(exact)) && isFile(join(parent, name)),
  );
  if (alike.length > 1)
    throw new InputError(`"${wanted}" could be ${alike.join(' or ')}. Write its name exactly.`);
  return alike.length === 1 ? join(parent, alike[0]) : null;
}

/** Normalizes a name for comparison: no `.ts`, lower case, and one Unicode form for accents. */
export function normalizeName(name: string): string {
  return name.normalize().toLowerCase().replace(/\.ts$/, '');
}
