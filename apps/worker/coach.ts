import { findMistake } from '#sandbox/coach/coach.ts';
import { nextForCoach, saveMistake } from '#store/digests.ts';
import type { ClaimedSubmission } from '#store/tasks.ts';
import type { TaskContext } from './context.ts';
import { answerExercises } from './exercises.ts';
import { submittedStrategy } from './play.ts';

/** Each match is saved as it is done, so a task that gives way to a tournament loses little. */
export async function coachUpload(context: TaskContext, upload: ClaimedSubmission): Promise<void> {
  const { db, sandbox, game, claim, beforeDecision } = context;
  if (!claim.settings.coach) return;
  await answerExercises(context, () => submittedStrategy(context, claim.settings, upload));
  for (let match = await nextForCoach(db, upload.id); match; match = await nextForCoach(db, upload.id)) {
    const mistake = await findMistake(sandbox, game, match.record, match.ownSeats, { beforeDecision });
    await saveMistake(db, upload.id, match, mistake);
  }
}
