// Each exercise is a test in a file of its own. Node then runs it in a process of its own, where the strategy starts afresh.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, readFile, rm } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import type { ExerciseView } from '#api/exercises.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { isZipName, languageOf } from '#core/languages.ts';
import { printable } from '#core/text/text.ts';
import { t } from '../../language.ts';
import { print, warn } from '../../output.ts';
import { explainFileError, writeText } from '../files.ts';
import { readTemplate } from '../init/template.ts';
import { TESTING_FILE, testingModule } from '../init/tests.ts';
import { drawExercise, titleOf } from './words.ts';
import { EXERCISES_FOLDER, entryIn, isAsked, strategyFor, type Workbook } from './workbook.ts';

const TEST_FILE = /^exercise-\d+\.test\.mjs$/;

/** A file's first line has the checksum of the rest. Once they disagree, the team has made that file its own. */
function signed(text: string): string {
  return `// ${createHash('sha256').update(text).digest('hex').slice(0, 16)}\n${text}`;
}

async function isUntouched(path: string): Promise<boolean> {
  // Git may have changed its line endings.
  const text = (await readFile(path, 'utf8').catch(() => '')).replaceAll('\r\n', '\n');
  return text === signed(text.slice(text.indexOf('\n') + 1));
}

/** Gives true if there are now tests. Node can run none for a strategy in Python, or in a zip. */
export async function writeTests(game: LoadedGame, workbook: Workbook): Promise<boolean> {
  const asked = workbook.exercises.filter((exercise) => isAsked(exercise, game));
  const names = new Map(asked.map((exercise) => [`exercise-${exercise.id}.test.mjs`, exercise]));
  await removeTests((name) => !names.has(name));
  if (asked.length === 0 || !existsSync(TESTING_FILE)) return false;
  const file = await entryIn(await strategyFor(workbook));
  if (isZipName(file) || languageOf(file) !== 'typescript') {
    await removeTests(() => true);
    return false;
  }

  // An earlier kit may have made this folder, or the rules may have changed since.
  await writeText(TESTING_FILE, await testingModule(game));
  for (const [name, exercise] of names) {
    const path = join(EXERCISES_FOLDER, name);
    if (existsSync(path) && !(await isUntouched(path))) warnOfOwn(path);
    else await writeText(path, signed(await testOf(game, workbook, exercise, file)));
  }
  print(
    t(
      '{count, plural, one {# exercise is a test} other {# exercises are tests}} of {file}. To run the tests: npm test',
      {
        count: asked.length,
        file: relative('.', file),
      },
    ),
  );
  return true;
}

async function removeTests(isUnwanted: (name: string) => boolean): Promise<void> {
  for (const name of await readdir(EXERCISES_FOLDER)) {
    if (!TEST_FILE.test(name) || !isUnwanted(name)) continue;
    const path = join(EXERCISES_FOLDER, name);
    if (await isUntouched(path)) await explainFileError(t('write {path}', { path }), rm(path));
    else warnOfOwn(path);
  }
}

function warnOfOwn(path: string): void {
  warn(t('{path} has changes of your own, so it is kept as it is.', { path }));
}

async function testOf(
  game: LoadedGame,
  workbook: Workbook,
  exercise: ExerciseView,
  file: string,
): Promise<string> {
  const { record, seat, good } = exercise;
  const { moveMs, languageMoveMs } = workbook.settings;
  const values: Record<string, unknown> = {
    EXERCISE: { record, seat, good, moveMs: languageMoveMs.typescript ?? moveMs },
    TITLE: printable(await titleOf(workbook, exercise)),
    STRATEGY: `../../${relative('.', file).split(sep).join('/')}`,
    WRONG: printable(`${t('It now plays {move}.', { move: '{move}' })}\n${drawExercise(game, exercise)}`),
  };
  const template = (await readTemplate(game, 'exercise.mjs')).replaceAll('\r\n', '\n');
  return template.replace(/'(?:\.\/)?([A-Z]+)'/g, (_, name) => JSON.stringify(values[name]));
}
