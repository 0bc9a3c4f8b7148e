import { askForCoaching } from '#store/digests.ts';
import type { Platform } from '../http/platform.ts';
import type { ListedSubmission } from '../submissions/submissions.ts';

/** Open pages ask again every few seconds, for hours during a tournament. So an upload that has its task costs nothing. */
export async function startCoaching(
  { db, dispatcher }: Platform,
  { id, task }: Pick<ListedSubmission, 'id' | 'task'>,
): Promise<void> {
  if (task !== null) return;
  await askForCoaching(db, id);
  dispatcher.wake();
}
