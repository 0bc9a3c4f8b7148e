import type { ChosenSettings, SettingsView } from '#api/settings.ts';
import type { Game } from '#core/game/game.ts';
import {
  CONTEST_DEFAULTS,
  type ContestSettings,
  languagesOf,
  makeMatchSettings,
  type OpeningRule,
} from '#core/match/settings.ts';
import { httpError } from '../http/errors.ts';

/** A setting that is not given keeps its present value, or takes the default in a new contest. */
export function makeContestSettings(
  game: Game,
  { pairedOpenings, ...chosen }: ChosenSettings,
  current?: ContestSettings,
): ContestSettings {
  const merged = {
    ...CONTEST_DEFAULTS,
    ...current,
    ...chosen,
    openings: chooseOpenings(current?.openings ?? CONTEST_DEFAULTS.openings, chosen.openings, pairedOpenings),
    rules: { ...current?.rules, ...chosen.rules },
  };
  if (merged.openings === 'paired' && merged.matchesPerPairing % 2 === 1)
    throw httpError(400, 'invalid-request.odd-pairing');
  const { seats: _, rankBy: __, ...rest } = merged;
  return { ...rest, ...makeMatchSettings(game, merged), ...(game.rankBy && { rankBy: game.rankBy }) };
}

/**
 * `pairedOpenings` is the older name for `openings: 'paired'`. A script may read both, change one and
 * send both back, so the one that differs from the present setting decides.
 */
function chooseOpenings(current: OpeningRule, chosen = current, isPaired?: boolean): OpeningRule {
  if (isPaired === undefined || isPaired === (current === 'paired') || isPaired === (chosen === 'paired'))
    return chosen;
  if (chosen === current) return isPaired ? 'paired' : 'none';
  throw httpError(400, 'invalid-request.openings');
}

export function viewSettings(row: { settings: unknown }): SettingsView {
  const settings = settingsOf(row);
  return { ...settings, languages: languagesOf(settings), pairedOpenings: settings.openings === 'paired' };
}

/** Only this server writes that column, from validated input. */
export function settingsOf(row: { settings: unknown }): ContestSettings {
  return row.settings as ContestSettings;
}
