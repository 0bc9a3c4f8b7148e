import type { StrategyFile } from '#core/game/loaded-game.ts';
import type { Database } from './database.ts';

export async function readSubmission(db: Database, submissionId: number): Promise<StrategyFile> {
  const { fileName, source } = await db.submission.findUniqueOrThrow({ where: { id: submissionId } });
  return { fileName, bytes: source };
}
