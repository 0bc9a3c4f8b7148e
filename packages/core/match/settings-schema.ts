import { z } from 'zod';
import { ALLOWED_IDS, LANGUAGE_IDS } from '../languages.ts';
import { LIMITS } from '../limits.ts';
import { CONTEST_DEFAULTS, type ContestSettings, OPENING_RULES, RANGES } from './settings.ts';

const within = ({ min, max }: { min: number; max: number }): z.ZodInt => z.int().min(min).max(max);
const points = z.number().min(0).max(10_000);

export const settingsSchema = z.object({
  moveMs: within(RANGES.moveMs),
  languageMoveMs: z
    .partialRecord(z.enum(LANGUAGE_IDS), within(RANGES.moveMs))
    .describe('It replaces `moveMs` for strategies in these languages'),
  maxTurns: within(RANGES.maxTurns),
  seats: within(RANGES.seats),
  rules: z.record(z.string(), z.union([z.number(), z.boolean(), z.string()])),
  matchesPerPairing: within(RANGES.matchesPerPairing),
  openings: z.enum(OPENING_RULES),
  drawWorth: z.number().min(0).max(1).describe('What a draw counts for where wins rank'),
  pointsByRank: z.array(points).min(1).max(LIMITS.teamsPerContest).nullable(),
  topPoints: within({ min: 1, max: 10_000 })
    .nullable()
    .describe(
      "What first place earns in the formula. With `null`, it is 8, times the winner's share of wins in a round-robin",
    ),
  pointsByReference: z
    .array(z.strictObject({ name: z.string(), points }))
    .min(1)
    .max(LIMITS.referencesPerContest)
    .nullable()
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
    .describe('On a `rated` ladder, a new entry plays only a few of the others'),
  search: z.boolean(),
  coach: z.boolean().describe('Whether reports point out mistakes, with a better move for each'),
  uploadMb: within(RANGES.uploadMb).describe('The size limit of a strategy, in MB'),
  languages: z
    .array(z.enum(ALLOWED_IDS))
    .min(1)
    .overwrite((chosen) => ALLOWED_IDS.filter((id) => chosen.includes(id)))
    .describe('What strategies may be written in. `webassembly` needs `typescript`, which imports it'),
}) satisfies z.ZodType<ContestSettings>;

/** Gives complete settings from those that any release stored, in a database or in an archive. */
export const storedSettingsSchema = z
  .looseObject({})
  .transform((stored): unknown => ({
    ...CONTEST_DEFAULTS,
    seats: 2,
    openings: stored.pairedOpenings ? 'paired' : 'none',
    ...stored,
  }))
  .pipe(settingsSchema);

/** The settings of a contest's row, or of a series'. */
export function settingsOf(row: { settings: unknown }): ContestSettings {
  return storedSettingsSchema.parse(row.settings);
}
