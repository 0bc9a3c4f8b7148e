import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, parse, resolve } from 'node:path';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { LANGUAGES } from '#core/languages.ts';
import { readPublished } from '#games/starter.ts';
import { compileProject, compileStrategy } from '#sandbox/compile.ts';
import type { Contender } from '#sandbox/player.ts';
import { boundsOf } from '#sandbox/project/bounds.ts';
import { inputError, t, translateText } from '../language.ts';
import { warn } from '../output.ts';
import { refuseHiddenSuffix } from './files.ts';
import { type Fence, isFolder, readProject } from './project.ts';

/** Finds and compiles a file or a folder in `folder`, or else a house strategy. Its name is the file's, without the extension. */
export async function findContender(
  game: LoadedGame,
  wanted: string,
  limit: { readonly uploadMb: number },
  folder = '.',
  fence?: Fence,
): Promise<Contender> {
  const { house } = game;
  const [name, file] = [...house].find(([each]) => normalizeName(each) === normalizeName(wanted)) ?? [];
  const path = findPath(wanted, folder) ?? (name === undefined ? findFolder(wanted, folder) : null);
  if (path !== null) {
    const project = await readProject(path, {
      ...fence,
      bounds: boundsOf(limit),
      published: await readPublished([game]),
    });
    for (const text of project.warnings ?? []) warn(`${t('WARNING.')} ${translateText(text)}`);
    return { name: parse(path).name, strategy: await compileProject(project) };
  }
  if (name !== undefined && file !== undefined) return { name, strategy: await compileStrategy(file) };
  refuseHiddenSuffix(resolve(folder, wanted));
  throw inputError('There is no file or house strategy "{name}". The house strategies are {names}.', {
    name: wanted,
    names: [...house.keys()].join(', '),
  });
}

export function findFolder(wanted: string, folder = '.'): string | null {
  return wanted !== '' && isFolder(resolve(folder, wanted)) ? resolve(folder, wanted) : null;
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
