import type { ExerciseView } from '#api/exercises.ts';
import { inEnglish } from '#api/messages/message.ts';
import { sayMistake } from '#api/messages/report.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { t } from '../../language.ts';
import { drawMistake } from '../narrate.ts';
import { inOwnWords } from '../site.ts';
import type { Workbook } from './workbook.ts';

/** Exercises count from 1, oldest first, as on the site. */
export async function titleOf({ exercises }: Workbook, exercise: ExerciseView): Promise<string> {
  const said = sayMistake({ ...exercise, moves: exercise.record.moves });
  return t('Exercise {number}: {mistake}', {
    number: exercises.indexOf(exercise) + 1,
    mistake: await inOwnWords(inEnglish(said), said),
  });
}

export function drawExercise(game: LoadedGame, exercise: ExerciseView): string {
  return drawMistake(game, { ...exercise, rules: exercise.record.settings.rules });
}
