import type { QueueView, WorkerView } from '#api/organizing.ts';
import { canJudge } from '#store/workers.ts';

/** Equal computers differ by far less than this in the short test. */
const MUCH_SLOWER = 1.5;

/**
 * Compares each worker with the middle one of those that judge, so that one fast laptop does not make a whole lab slow.
 * Of two in the middle it takes the faster, so that one of only two workers can be pointed out.
 */
export function compareSpeeds(workers: readonly WorkerView[]): QueueView['workers'] {
  const speedOf = (worker: WorkerView): number => (canJudge(worker) ? (worker.speed ?? 0) : 0);
  const speeds = workers
    .map(speedOf)
    .filter((speed) => speed > 0)
    .sort((a, b) => a - b);
  const usual = speeds[Math.floor(speeds.length / 2)];
  return workers.map((worker) => {
    const ratio = speedOf(worker) > 0 ? usual / speedOf(worker) : 1;
    return { ...worker, timesSlower: ratio >= MUCH_SLOWER ? Math.round(10 * ratio) / 10 : null };
  });
}
