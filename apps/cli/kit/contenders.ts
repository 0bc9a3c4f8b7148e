import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, parse, resolve } from 'node:path';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { LANGUAGES } from '#core/languages.ts';
import { compileProject, compileStrategy } from '#sandbox/compile.ts';
import type { Contender } from '#sandbox/player.ts';
import { inputError, t } from '../language.ts';
import { refuseHiddenSuffix } from './files.ts';
import { type Fence, readProject } from './project.ts';

/** Finds and compiles a file in `folder`, or else a house strategy. Its name is the file's, without the extension. */
export async function findContender(
  { house }: LoadedGame,
  wanted: string,
  folder = '.',
  fence?: Fence,
): Promise<Contender> {
  const path = findPath(wanted, folder);
  if (path !== null)
    return { name: parse(path).name, strategy: await compileProject(await readProject(path, fence)) };
  const [name, file] = [...house].find(([each]) => normalizeName(each) === normalizeName(wanted)) ?? [];
  if (name !== undefined && file !== undefined) return { name, strategy: await compileStrategy(file) };
  refuseHiddenSuffix(resolve(folder, wanted));
  throw inputError('There is no file or house strategy "{name}". The house strategies are {names}.', {
    name: wanted,
    names: [...house.keys()].join(', '),
  });
}

/** Finds a strategy's file, even if the person left out the extension or used the wrong capitals. */
export function findPath(wanted: string, folder = '.'): string | null {
  const isFile = (path: string): boolean => existsSync(path) && !statSync(path).isDirectory();
  const exact = resolve(folder, wanted);
  const literal = [exact, ...Object.values(LANGUAGES).map(({ extension }) => exact + extension)].find(isFile);
  if (literal !== undefined) return literal;

  const parent = dirname(exact);
  if (!existsSync(parent) || isFile(parent)) return null;
  const alike = readdirSync(parent).filter(
    (name) => normalizeName(name) === normalizeName(basename(exact)) && isFile(join(parent, name)),
  );
  if (alike.length > 1)
    throw inputError('"{name}" could be {names}. Write its name exactly.', {
      name: wanted,
      names: alike.join(` ${t('or')} `),
    });
  return alike.length === 1 ? join(parent, alike[0]) : null;
}

/** Normalizes a name for comparison: no `.ts`, lower case, and one Unicode form for accents. */
export function normalizeName(name: string): string {
  return name.normalize().toLowerCase().replace(/\.ts$/, '');
}
