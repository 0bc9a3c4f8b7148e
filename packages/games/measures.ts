import type { LoadedGame } from '#core/game/loaded-game.ts';
import { explainError } from './evaluate.ts';

/** A game's measures are an organizer's code. If one throws, the work is done without them, so that the team keeps the rest of its report. */
export function sparingMeasures<Loaded extends LoadedGame | undefined, Result>(
  game: Loaded,
  work: (game: Loaded) => Result,
  onFailure: (cause: string) => void,
): Result {
  try {
    return work(game);
  } catch (error) {
    if (game?.artist.measures === undefined) throw error;
    const result = work({ ...game, artist: { ...game.artist, measures: undefined } });
    onFailure(explainError(error));
    return result;
  }
}
