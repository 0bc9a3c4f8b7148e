import type { LoadedGame } from '#core/game/loaded-game.ts';
import { explainError } from '#games/evaluate.ts';
import type { Logger } from '#store/service/logger.ts';

/** A game's measures are an organizer's code. If one throws, the work is done without them, so that the team keeps the rest of its report. */
export function sparingMeasures<Result>(
  logger: Logger,
  game: LoadedGame | undefined,
  work: (game: LoadedGame | undefined) => Result,
): Result {
  try {
    return work(game);
  } catch (error) {
    if (game?.artist.measures === undefined) throw error;
    const result = work({ ...game, artist: { ...game.artist, measures: undefined } });
    logger.warn(
      { game: game.game.id, cause: explainError(error) },
      'a measure failed, and a report left it out',
    );
    return result;
  }
}
