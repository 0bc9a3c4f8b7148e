import { isOutdated } from '#core/report/exercise.ts';
import type { Strategy } from '#sandbox/compile.ts';
import { askExercise } from '#sandbox/exercise.ts';
import { saveAnswer, unansweredExercises } from '#store/exercises.ts';
import type { TaskContext } from './context.ts';

/**
 * Asks a task's upload or draft the exercises of its team. Each answer is saved as it comes, so a task that is done again
 * goes on from there. `compile` is called only if there is something to ask.
 */
export async function answerExercises(
  { db, sandbox, game, claim: { id, settings }, beforeDecision }: TaskContext,
  compile: () => Promise<Strategy>,
): Promise<void> {
  if (!settings.coach) return;
  for (const exercise of await unansweredExercises(db, id)) {
    if (isOutdated(exercise, game.game)) continue;
    const answer = await askExercise(sandbox, game, await compile(), exercise, {
      ...settings,
      beforeDecision,
    });
    await saveAnswer(db, id, exercise.id, answer);
  }
}
