import { z } from 'zod';
import type { SettingsView } from '#core/api.ts';
import { InputError } from '#core/errors.ts';
import type { Game } from '#core/game/game.ts';
import { LIMITS } from '#core/limits.ts';
import {
  CONTEST_DEFAULTS,
  type ContestSettings,
  makeMatchSettings,
  OPENING_RULES,
  type OpeningRule,
  RANGES,
} from '#core/match/settings.ts';

const within = ({ min, max }: { min: number; max: number }): z.ZodInt => z.int().min(min).max(max);

export const matchSettingsSchema = z
  .strictObject({
    moveMs: within(RANGES.moveMs),
    maxTurns: within(RANGES.maxTurns),
    rules: z.record(z.string(), z.unknown()),
  })
  .partial();

export const settingsSchema = matchSettingsSchema
  .extend({
    matchesPerPairing: within(RANGES.matchesPerPairing),
    openings: z.enum(OPENING_RULES),
    pairedOpenings: z.boolean(),
    pointsByRank: z
      .array(z.number().min(0).max(10_000))
      .min(1)
      .max(LIMITS.teamsPerContest)
      .refine(
        (points) => points.every((each, rank) => rank === 0 || each <= points[rank - 1]),
        'Give the points from first place down: no rank may earn more than the one above it.',
      )
      .nullable(),
    practice: z.boolean(),
    search: z.boolean(),
  })
  .partial();

/** What is not chosen stays as it was, or else is the challenge's default. */
export function makeContestSettings(
  game: Game,
  { pairedOpenings, ...chosen }: z.infer<typeof settingsSchema>,
  current?: ContestSettings,
): ContestSettings {
  const merged = {
    ...CONTEST_DEFAULTS,
    ...current,
    ...chosen,
    openings: chooseOpenings(current?.openings ?? CONTEST_DEFAULTS.openings, chosen.openings, pairedOpenings),
    rules: { ...current?.rules, ...chosen.rules },
  };
  if (merged.openings === 'paired' && merged.matchesPerPairing % 2 === 1) {
    throw new InputError(
      'Each paired opening is played from both seats, so a pairing needs an even number of matches.',
    );
  }
  return { ...merged, ...makeMatchSettings(game, merged) };
}

/**
 * `pairedOpenings` is the older name for `openings: 'paired'`. A script may read both, change one and
 * send both back, so the one that differs from the present setting decides.
 */
function chooseOpenings(current: OpeningRule, chosen = current, isPaired?: boolean): OpeningRule {
  if (isPaired === undefined || isPaired === (current === 'paired') || isPaired === (chosen === 'paired'))
    return chosen;
  if (chosen === current) return isPaired ? 'paired' : 'none';
  throw new InputError('"openings" and "pairedOpenings" disagree. Give only "openings".');
}

export function viewSettings(row: { settings: unknown }): SettingsView {
  const settings = settingsOf(row);
  return { ...settings, pairedOpenings: settings.openings === 'paired' };
}

/** Only this server writes that column, from validated input. */
export function settingsOf(row: { settings: unknown }): ContestSettings {
  return row.settings as ContestSettings;
}
