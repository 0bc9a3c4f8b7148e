import { relative } from 'node:path';
import type { Command } from 'commander';
import { askExercise } from '#sandbox/exercise.ts';
import { inputError, t, translateText } from '../../language.ts';
import { print } from '../../output.ts';
import { findContender, findFolder, findPath } from '../contenders.ts';
import { gameOfRecord } from '../game-options.ts';
import { indent } from '../narrate.ts';
import { openSandbox } from '../play-matches.ts';
import { ownContest, type SiteOptions, signIn, versionsOf } from '../site.ts';
import { downloadWorkbook, gameOfWorkingFolder, saveWorkbook } from './download.ts';
import { drawExercise, titleOf } from './words.ts';
import { isAsked, readWorkbook, strategyFor, type Workbook } from './workbook.ts';

/** Asks in the sandbox, just as the site does. The exit code is 1 unless every answer is right. */
export async function askExercises(
  file: string | undefined,
  options: SiteOptions,
  command: Command,
): Promise<void> {
  const path = file === undefined ? undefined : (findPath(file) ?? findFolder(file));
  if (path === null) throw inputError('There is no file {file}.', { file: String(file) });
  const found = await findWorkbook(options, command);
  const workbook = path === undefined ? found : { ...found, given: relative('.', path) || '.' };
  const own = await gameOfWorkingFolder(workbook, command);
  const game = own ?? (await gameOfRecord(workbook, t('An exercise'), command));
  // A file that cannot play is refused here, before it is remembered and the tests are turned to it.
  const named = path === undefined ? undefined : await findContender(game, path, workbook.settings);
  if (own !== undefined) await saveWorkbook(own, workbook);
  if (workbook.exercises.length === 0)
    return print(t('Your team has no exercise yet. To make one, keep a mistake from a report on the site.'));

  const given = await strategyFor(workbook);
  const { strategy } = named ?? (await findContender(game, given, workbook.settings));
  await using sandbox = openSandbox();
  let [right, asked] = [0, 0];
  for (const exercise of workbook.exercises) {
    print(`\n${await titleOf(workbook, exercise)}`);
    if (!isAsked(exercise, game)) {
      print(indent(t('The rules have changed since it was kept, so it is not asked.')));
      continue;
    }
    const { isRight, move, detail } = await askExercise(sandbox, game, strategy, exercise, workbook.settings);
    asked++;
    if (isRight) right++;
    if (move === null)
      print(indent(`${t('Not yet: it makes a fault.')}\n${indent(translateText(detail), '| ')}`));
    else if (isRight) print(indent(t('Right: it plays {move}.', { move })));
    else print(indent(`${t('Not yet: it plays {move}.', { move })}\n${drawExercise(game, exercise)}`));
  }
  print(`\n${t('{file} gets {right} of {asked} right.', { file: given, right, asked })}`);
  process.exitCode = right === asked ? 0 : 1;
}

async function findWorkbook(options: SiteOptions, command: Command): Promise<Workbook> {
  const saved = options.token ? undefined : await readWorkbook();
  if (saved !== undefined) return saved;
  const site = signIn(options, command);
  const { contest } = await ownContest(site);
  return downloadWorkbook(site, contest, await versionsOf(site, contest.slug));
}
