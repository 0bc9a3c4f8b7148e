import { sumOf } from '#core/sum.ts';
import type { Database, Prisma } from '#store/database.ts';
import { canJudge, listWorkers } from '#store/workers.ts';

/** What there is to play a tournament on. */
export interface Capacity {
  readonly cores: number;
  readonly joinedCores: number;
  /** It cannot go on with the workers that are present. */
  readonly isHeld: boolean;
}

/** `awaited` selects the checks that the tournament's start waits for. A joined machine does none of them. */
export async function readCapacity(db: Database, awaited: Prisma.TaskWhereInput | null): Promise<Capacity> {
  const workers = (await listWorkers(db)).filter(canJudge);
  const cores = sumOf(workers, ({ jobs }) => jobs);
  const joinedCores = sumOf(workers, ({ jobs, linkId }) => (linkId === null ? 0 : jobs));
  const lacksChecks =
    joinedCores === cores &&
    awaited !== null &&
    (await db.task.count({ where: { ...awaited, kind: 'check' } })) > 0;
  return { cores, joinedCores, isHeld: cores === 0 || lacksChecks };
}
