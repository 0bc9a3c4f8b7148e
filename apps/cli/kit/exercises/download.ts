import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { InputError } from '#core/errors.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { isZipName } from '#core/languages.ts';
import { t, translateText } from '../../language.ts';
import { print, warn } from '../../output.ts';
import { GAME_FILE, makeFolder, writeText } from '../files.ts';
import { chooseGame, gameOfFolder } from '../game-options.ts';
import type { OpenContest, Site, Version } from '../site.ts';
import { writeTests } from './tests.ts';
import { EXERCISES_FOLDER, readWorkbook, WORKBOOK_FILE, type Workbook } from './workbook.ts';

export async function downloadWorkbook(
  { ask }: Site,
  { slug, game, settings }: OpenContest,
  versions: readonly Version[],
): Promise<Workbook> {
  const { exercises } = await ask('GET /contests/:slug/exercises', { slug });
  const { moveMs, languageMoveMs, uploadMb } = settings;
  const upload = versions.find(({ isEntry }) => isEntry);
  const entry = upload?.contents?.entry ?? upload?.fileName;
  return {
    game,
    settings: { moveMs, languageMoveMs, uploadMb },
    // A damaged one is about to be replaced.
    given: (await readWorkbook().catch(() => undefined))?.given,
    // The name comes from the site, and may lead only to a file in this folder.
    entry: entry === undefined || isZipName(entry) || /^[/\\]|:|\.\.[/\\]/.test(entry) ? undefined : entry,
    exercises,
  };
}

/** The working folder's game, if this is one, and is for that game. */
export async function gameOfWorkingFolder(
  { game: id }: Workbook,
  command: Command,
): Promise<LoadedGame | undefined> {
  if (!existsSync(GAME_FILE)) return undefined;
  const game = await chooseGame(String(gameOfFolder()), command);
  return game.game.id === id ? game : undefined;
}

/** Keeps the exercises in the working folder. Gives true if they are now tests too. */
export async function saveWorkbook(game: LoadedGame, workbook: Workbook): Promise<boolean> {
  if (workbook.exercises.length === 0 && !existsSync(EXERCISES_FOLDER)) return false;
  await makeFolder(EXERCISES_FOLDER);
  await writeText(WORKBOOK_FILE, `${JSON.stringify(workbook)}\n`);
  return writeTests(game, workbook);
}

/** The part of `joute fetch`. The matches are saved by now, so a problem here is only a warning. */
export async function fetchExercises(
  site: Site,
  contest: OpenContest,
  versions: readonly Version[],
  command: Command,
): Promise<void> {
  const workbook = await downloadWorkbook(site, contest, versions);
  const count = workbook.exercises.filter(({ isOutdated }) => !isOutdated).length;
  try {
    const game = await gameOfWorkingFolder(workbook, command);
    if (game !== undefined && (await saveWorkbook(game, workbook))) return;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warn(translateText(error.message));
  }
  if (count > 0)
    print(
      t('Your team has {count, plural, one {# exercise} other {# exercises}}. To try them: joute exercises', {
        count,
      }),
    );
}
