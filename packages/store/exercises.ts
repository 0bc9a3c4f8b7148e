// A team's exercises, and what its uploads and tries answer.
import type { Exercise, ExerciseAnswer } from '#core/report/exercise.ts';
import { printable } from '#core/text/text.ts';
import type { Database, Transaction } from './database.ts';

export interface StoredExercise extends Exercise {
  readonly id: number;
}

export function parseExercise({ id, content }: { id: number; content: string }): StoredExercise {
  return { id, ...JSON.parse(content) };
}

/** Oldest first. */
export async function readExercises(db: Transaction, teamId: number): Promise<StoredExercise[]> {
  return (await db.exercise.findMany({ where: { teamId }, orderBy: { id: 'asc' } })).map(parseExercise);
}

/** Those of a task's team that its upload or its try has yet to answer. */
export async function unansweredExercises(db: Database, taskId: number): Promise<StoredExercise[]> {
  const rows = await db.$queryRaw<{ id: number; content: string }[]>`
    SELECT e.id, e.content FROM "Task" task JOIN "Exercise" e ON e."teamId" = task."teamId"
    WHERE task.id = ${taskId}
      AND NOT EXISTS (SELECT 1 FROM "Answer" WHERE "submissionId" = task."submissionId" AND "exerciseId" = e.id)
      AND NOT EXISTS (SELECT 1 FROM "Answer" WHERE "matchId" = task."matchId" AND "exerciseId" = e.id)
    ORDER BY e.id`;
  return rows.map(parseExercise);
}

/**
 * The first answer stands, and counts only while its task exists. A row that is being deleted is passed over, and not
 * waited for, so this cannot deadlock with the removal of a team, a try or an exercise.
 */
export async function saveAnswer(
  db: Database,
  taskId: number,
  exerciseId: number,
  { isRight, move, fault, detail }: ExerciseAnswer,
): Promise<void> {
  await db.$executeRaw`
    INSERT INTO "Answer" ("exerciseId", "submissionId", "matchId", "isRight", move, fault, detail)
    SELECT e.id, task."submissionId", task."matchId", ${isRight}::boolean, ${move && printable(move)}::text,
      ${fault}::text, ${printable(detail)}::text
    FROM "Task" task, "Exercise" e
    WHERE task.id = ${taskId} AND e.id = ${exerciseId} AND (
      EXISTS (SELECT 1 FROM "Submission" WHERE id = task."submissionId" FOR KEY SHARE SKIP LOCKED)
      OR EXISTS (SELECT 1 FROM "Match" WHERE id = task."matchId" FOR KEY SHARE SKIP LOCKED))
    FOR KEY SHARE OF task, e SKIP LOCKED
    ON CONFLICT DO NOTHING`;
}
