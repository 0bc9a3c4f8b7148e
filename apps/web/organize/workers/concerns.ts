import type { QueueView } from '#api/organizing.ts';
import { STRAINED_SLOWDOWN } from '#core/service.ts';
import { t, translateText } from '../../language/language.ts';

export type ListedWorker = QueueView['workers'][number];

export const isJoined = ({ linkId }: ListedWorker): boolean => linkId !== null;
export const isCrowded = ({ jobs, cores }: ListedWorker): boolean => cores !== null && jobs > cores;
export const isStrained = ({ slowdown }: ListedWorker): boolean => (slowdown ?? 0) >= STRAINED_SLOWDOWN;

/**
 * What an organizer should know of a worker, if it has no alarm of its own. The words hold no name or figure,
 * so that a whole lab can share one notice. A machine that is switched off is no concern.
 */
export function concernOf(worker: ListedWorker): string | null {
  if (!worker.isPresent) return null;
  if (isJoined(worker) && worker.problem !== null) return translateText(worker.problem);
  if (worker.timesSlower !== null) {
    const slow = t('It is much slower than the others, so a strategy gets less done there in the same time.');
    // The server's own worker may be the only one that checks uploads.
    return isJoined(worker) ? `${slow} ${t('For a ranking that counts, stop it.')}` : slow;
  }
  if (!isJoined(worker)) return null;
  if (isCrowded(worker))
    return t('It plays more matches at once than it has cores. Start it again without --jobs.');
  return isStrained(worker)
    ? t('It is busy with something else, so a strategy may get less done there. Close its other programs.')
    : null;
}

/** Says what is not being done with these workers. */
export function describeLack(workers: readonly ListedWorker[]): string | null {
  const present = workers.filter(({ isPresent }) => isPresent);
  if (present.length === 0) return t('No worker is present, so nothing is being judged.');
  return present.every(isJoined)
    ? t(
        'Only joined machines are present, and they play nothing but tournaments’ matches. No upload is being checked, and a tournament cannot start until its uploads are. Start Joute without --jobs 0, or start a worker that has the database.',
      )
    : null;
}
