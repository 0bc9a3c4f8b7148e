import pLimit from 'p-limit';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { digestOf } from '#core/report/digest.ts';
import { sparingMeasures } from '#games/measures.ts';
import { readOwnMatches, saveDigests } from '#store/digests.ts';
import type { Logger } from '#store/service/logger.ts';
import type { Platform } from '../http/platform.ts';
import { replaying } from '../judging/replaying.ts';
import { inBatches } from '../matches/batches.ts';
import type { ListedMatch } from './matches.ts';

/** One reading of a report starts no batch after this long. The next reading goes on from there. */
const READING_MS = 1000;
const BATCH = 20;

/** When a tournament ends, every team reads its report at once. They take turns, and the site answers in between. */
const inTurn = pLimit(1);

export function logMeasure(logger: Logger): (cause: string) => void {
  return (cause) => logger.warn({ cause }, 'a measure failed, and a report left it out');
}

/** Digests as many of these matches as there is time for. */
export async function digestMatches(
  { db, logger }: Platform,
  game: LoadedGame | undefined,
  submissionId: number,
  matches: readonly ListedMatch[],
): Promise<void> {
  const stopsAt = performance.now() + READING_MS;
  for (const ids of inBatches(matches, BATCH)) {
    if (performance.now() > stopsAt) return;
    await inTurn(async () => {
      if (performance.now() > stopsAt) return;
      const digested = [];
      for (const match of await readOwnMatches(db, submissionId, ids)) {
        const { record, ownSeats } = match;
        const digest = await replaying(record.moves.length, () =>
          sparingMeasures(game, (loaded) => digestOf(loaded, record, ownSeats), logMeasure(logger)),
        );
        digested.push({ ...match, digest });
      }
      await saveDigests(db, submissionId, digested);
    });
  }
}
