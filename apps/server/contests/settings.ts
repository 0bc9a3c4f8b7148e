import type { ChosenSettings } from '#api/settings.ts';
import type { Game } from '#core/game/game.ts';
import { CONTEST_DEFAULTS, type ContestSettings, makeMatchSettings } from '#core/match/settings.ts';
import { httpError } from '../http/errors.ts';

/** A setting that is not given keeps its present value, or takes the default in a new contest. */
export function makeContestSettings(
  game: Game,
  chosen: ChosenSettings,
  current?: ContestSettings,
): ContestSettings {
  const { rankBy: _, ...merged } = {
    ...CONTEST_DEFAULTS,
    ...current,
    ...chosen,
    rules: { ...current?.rules, ...chosen.rules },
  };
  if (merged.openings === 'paired' && merged.matchesPerPairing % 2 === 1)
    throw httpError(400, 'invalid-request.odd-pairing');
  return { ...merged, ...makeMatchSettings(game, merged), ...(game.rankBy && { rankBy: game.rankBy }) };
}
