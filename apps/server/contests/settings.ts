import { z } from 'zod';
import { InputError } from '#core/errors.ts';
import type { Game } from '#core/game.ts';
import { LIMITS } from '#core/limits.ts';
import { CONTEST_DEFAULTS, type ContestSettings, makeMatchSettings, RANGES } from '#core/settings.ts';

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
  chosen: z.infer<typeof settingsSchema>,
  current?: ContestSettings,
): ContestSettings {
  const merged = {
    ...CONTEST_DEFAULTS,
    ...current,
    ...chosen,
    rules: { ...current?.rules, ...chosen.rules },
  };
  if (merged.pairedOpenings && merged.matchesPerPairing % 2 === 1) {
    throw new InputError(
      'Each paired opening is played from both seats, so a pairing needs an even number of matches.',
    );
  }
  return { ...merged, ...makeMatchSettings(game, merged) };
}

/** Only this server writes that column, from validated input. */
export function settingsOf(row: { settings: unknown }): ContestSettings {
  return row.settings as ContestSettings;
}
