// The exercises that a working folder keeps, so that they can be asked with no site.
import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { z } from 'zod';
import { type ExerciseView, exerciseRoutes } from '#api/exercises.ts';
import { InputError, messageOf } from '#core/errors.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { isOutdated } from '#core/report/exercise.ts';
import { loadGames } from '#games/load.ts';
import { readPublished } from '#games/starter.ts';
import { parseJson, validate } from '../../json.ts';
import { inputError } from '../../language.ts';
import { readText } from '../files.ts';
import { isFolder, readProject } from '../project.ts';

/** Nothing under `joute/` goes with a strategy. */
export const EXERCISES_FOLDER = 'joute/exercises';
export const WORKBOOK_FILE = `${EXERCISES_FOLDER}/workbook.json`;
const LARGEST_FILE = 64 * 2 ** 20;

const workbookSchema = exerciseRoutes['GET /contests/:slug/exercises'].answer.extend({
  game: z.string(),
  /** The contest's. */
  settings: z.object({
    moveMs: z.number(),
    languageMoveMs: z.record(z.string(), z.number()),
    uploadMb: z.number(),
  }),
  /** The file that the person last gave, and the name of the one that plays on the site. */
  given: z.string().optional(),
  entry: z.string().optional(),
});

export type Workbook = z.infer<typeof workbookSchema>;

export async function readWorkbook(): Promise<Workbook | undefined> {
  if (!existsSync(WORKBOOK_FILE)) return undefined;
  try {
    return validate(workbookSchema, parseJson(await readText(WORKBOOK_FILE, LARGEST_FILE)));
  } catch (error) {
    throw inputError('{file} is damaged. Delete it, and download the exercises again. {why}', {
      file: WORKBOOK_FILE,
      why: messageOf(error),
    });
  }
}

/** The kit's rules may be of another version than the site's. */
export function isAsked(exercise: ExerciseView, { game }: LoadedGame): boolean {
  return !exercise.isOutdated && !isOutdated(exercise, game);
}

/** The strategy that the exercises are for. */
export async function strategyFor({ given, entry }: Workbook): Promise<string> {
  const known = [given, entry].find((path) => path !== undefined && existsSync(path));
  if (known !== undefined) return known;
  try {
    return relative('.', await entryIn('.'));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw inputError('Say which strategy the exercises are for, as in "joute exercises IATeam01.ts".');
  }
}

/** The file that plays, of a strategy that may be a folder. */
export async function entryIn(path: string): Promise<string> {
  if (!isFolder(path)) return path;
  const { folder, entry } = await readProject(path, {
    published: await readPublished((await loadGames()).values()),
  });
  return join(folder, entry);
}
