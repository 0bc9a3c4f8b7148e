import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, parse, resolve } from 'node:path';
import { InputError } from '#core/errors.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { compileStrategy } from '#sandbox/compile/compile.ts';
import type { Contender } from '#sandbox/player.ts';
import { readStrategyFile, refuseHiddenSuffix } from './files.ts';

/** A file in `folder`, or else a house strategy. It plays under its base name. */
export async function findContender({ house }: LoadedGame, wanted: string, folder = '.'): Promise<Contender> {
  const path = findPath(wanted, folder);
  const file =
    path === null
      ? [...house].find(([name]) => bare(name) === bare(wanted))?.[1]
      : await readStrategyFile(path);
  if (file === undefined) {
    refuseHiddenSuffix(resolve(folder, wanted));
    throw new InputError(
      `There is no file or house strategy "${wanted}". The house strategies are ${[...house.keys()].join(', ')}.`,
    );
  }
  return { name: parse(file.fileName).name, strategy: await compileStrategy(file) };
}

/** People leave out `.ts`, and Windows has taught them that letter case does not matter. */
export function findPath(wanted: string, folder = '.'): string | null {
  const isFile = (path: string): boolean => existsSync(path) && !statSync(path).isDirectory();
  const exact = resolve(folder, wanted);
  const literal = [exact, `${exact}.ts`].find(isFile);
  if (literal !== undefined) return literal;

  const parent = dirname(exact);
  if (!existsSync(parent) || isFile(parent)) return null;
  const alike = readdirSync(parent).filter(
    (name) => bare(name) === bare(basename(exact)) && isFile(join(parent, name)),
  );
  if (alike.length > 1)
    throw new InputError(`"${wanted}" could be ${alike.join(' or ')}. Write its name exactly.`);
  return alike.length === 1 ? join(parent, alike[0]) : null;
}

/** A strategy's name without its suffix, its case, or the system's way of writing accents. */
export function bare(name: string): string {
  return name.normalize().toLowerCase().replace(/\.ts$/, '');
}
