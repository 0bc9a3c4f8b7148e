// Every task is retried alike: a few times by themselves, then at an organizer's word.
import { printable } from '#core/text/text.ts';
import type { Database } from './database.ts';
import type { Task } from './queue.ts';

export const MAX_ATTEMPTS = 5;

interface Change {
  readonly attempts?: number | { decrement: number };
  readonly problem?: string | null;
  readonly stuck?: boolean;
}

async function change(db: Database, { kind, id, turn }: Task, data: Change): Promise<boolean> {
  const updates = {
    check: () => db.submission.updateMany({ where: { id, status: 'checking' }, data }),
    match: () => db.match.updateMany({ where: { id, finished: false }, data }),
    friendly: () => db.friendly.updateMany({ where: { id, turn, status: 'waiting' }, data }),
  };
  return (await updates[kind]()).count > 0;
}

/** `attempts` counts the one that has just failed. */
export async function noteFailure(db: Database, task: Task, attempts: number, cause: string): Promise<void> {
  await change(db, task, {
    problem: printable(cause.trim().replace(/\n+/g, '\n').slice(0, 2000)),
    stuck: attempts >= MAX_ATTEMPTS,
  });
}

/** Leaves the task to another worker. The attempt does not count. */
export async function handBack(db: Database, task: Task, cause: string | null): Promise<void> {
  await change(db, task, { attempts: { decrement: 1 }, problem: cause });
}

/** False if there is no such task, or it has been judged. */
export function retry(db: Database, task: Task): Promise<boolean> {
  return change(db, task, { attempts: 0, problem: null, stuck: false });
}
