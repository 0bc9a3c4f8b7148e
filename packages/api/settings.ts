import { type ZodType, z } from 'zod';
import { LANGUAGE_IDS } from '#core/languages.ts';
import { LIMITS } from '#core/limits.ts';
import { playedSettingsSchema } from '#core/match/record-schema.ts';
import { type ContestSettings, OPENING_RULES, RANGES } from '#core/match/settings.ts';
import { refusal } from './messages/message.ts';

const within = ({ min, max }: { min: number; max: number }): z.ZodInt => z.int().min(min).max(max);

export const chosenMatchSettings = z
  .strictObject({
    moveMs: within(RANGES.moveMs),
    maxTurns: within(RANGES.maxTurns),
    seats: within(RANGES.seats),
    rules: z.record(z.string(), z.unknown()),
  })
  .partial();

const contestRules = {
  matchesPerPairing: within(RANGES.matchesPerPairing),
  openings: z.enum(OPENING_RULES),
  pairedOpenings: z.boolean().describe('The same as `openings` being `paired`'),
  drawWorth: z
    .number()
    .min(0)
    .max(1)
    .optional()
    .describe('What a draw counts for where wins rank. Left out, it is 0'),
  pointsByRank: z
    .array(z.number().min(0).max(10_000))
    .min(1)
    .max(LIMITS.teamsPerContest)
    .refine(
      (points) => points.every((each, rank) => rank === 0 || each <= points[rank - 1]),
      refusal('invalid-request.points'),
    )
    .nullable(),
  topPoints: z
    .int()
    .min(1)
    .max(10_000)
    .nullable()
    .optional()
    .describe(
      "What first place earns in the formula. Left out, it is 8, times the winner's share of wins in a round-robin",
    ),
  pointsByReference: z
    .array(z.strictObject({ name: z.string(), points: z.number().min(0).max(10_000) }))
    .min(1)
    .max(LIMITS.referencesPerContest)
    .nullable()
    .optional()
    .describe(
      'If it is given, it replaces the ranks: a team earns the highest points among the references that it beats',
    ),
  rankBy: z
    .enum(['score', 'wins'])
    .optional()
    .describe('A game with scores sets it, and it cannot be changed'),
  practice: z.boolean(),
  ladder: z
    .enum(['round-robin', 'rated'])
    .optional()
    .describe('On a `rated` ladder, a new entry plays only a few of the others'),
  search: z.boolean(),
  languages: z
    .array(z.enum(LANGUAGE_IDS))
    .min(1)
    .overwrite((chosen) => LANGUAGE_IDS.filter((id) => chosen.includes(id)))
    .describe('What strategies may be written in'),
  languageMoveMs: z
    .partialRecord(z.enum(LANGUAGE_IDS), within(RANGES.moveMs))
    .optional()
    .describe('It replaces `moveMs` for strategies in these languages'),
};
export const chosenSettings = chosenMatchSettings.extend(contestRules).partial();
export const settingsView = playedSettingsSchema.extend(contestRules) satisfies ZodType<ContestSettings>;

/** The settings that a stage may have of its own. */
export const stageSettings = chosenSettings.omit({
  practice: true,
  ladder: true,
  search: true,
  languages: true,
  rankBy: true,
});

export type ChosenSettings = z.infer<typeof chosenSettings>;
export type StageSettings = z.infer<typeof stageSettings>;
export type SettingsView = z.infer<typeof settingsView>;
