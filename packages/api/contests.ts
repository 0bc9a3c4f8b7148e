import { type ZodType, z } from 'zod';
import { LIMITS } from '#core/limits.ts';
import { playedSettingsSchema } from '#core/match/record-schema.ts';
import { type ContestSettings, OPENING_RULES, RANGES } from '#core/match/settings.ts';
import { STAGE_KEYS } from '#core/ranking/stages.ts';
import { type Routes, time } from './common.ts';
import { refusal } from './messages/message.ts';
import { nameSchema } from './names.ts';

export const SLUG = /^[a-z0-9][a-z0-9-]{0,39}$/;

const within = ({ min, max }: { min: number; max: number }): z.ZodInt => z.int().min(min).max(max);

export const chosenMatchSettings = z
  .strictObject({
    moveMs: within(RANGES.moveMs),
    maxTurns: within(RANGES.maxTurns),
    rules: z.record(z.string(), z.unknown()),
  })
  .partial();

const contestRules = {
  matchesPerPairing: within(RANGES.matchesPerPairing),
  openings: z.enum(OPENING_RULES),
  pairedOpenings: z.boolean().describe('The same as `openings` being `paired`'),
  pointsByRank: z
    .array(z.number().min(0).max(10_000))
    .min(1)
    .max(LIMITS.teamsPerContest)
    .refine(
      (points) => points.every((each, rank) => rank === 0 || each <= points[rank - 1]),
      refusal('invalid-request.points'),
    )
    .nullable(),
  practice: z.boolean(),
  search: z.boolean(),
};
const chosenSettings = chosenMatchSettings.extend(contestRules).partial();
const settingsView = playedSettingsSchema.extend(contestRules) satisfies ZodType<ContestSettings>;

const timeZone = z.string().refine(isTimeZone, refusal('invalid-request.time-zone'));
const chosenTime = z
  .string()
  .regex(/^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d{1,3})?)?(Z|[+-]\d\d:\d\d)?$/, refusal('invalid-request.time'))
  .nullable()
  .describe("With no offset, it is read in the contest's time zone. `null` clears it");

/** The deadline, and the start of each stage under the stage's key. */
function times<Time extends ZodType>(schema: Time): Record<'deadline' | (typeof STAGE_KEYS)[number], Time> {
  return Object.fromEntries(['deadline', ...STAGE_KEYS].map((key) => [key, schema])) as ReturnType<
    typeof times<Time>
  >;
}

function isTimeZone(name: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone: name }));
  } catch {
    return false;
  }
}

export const contestView = z.object({
  slug: z.string(),
  name: z.string(),
  game: z.string(),
  settings: settingsView,
  registrationOpen: z.boolean(),
  sealed: z.boolean().describe('Its finals start sealed'),
  schedule: z.object({ timeZone: z.string(), ...times(time.nullable()) }),
});

const newContest = z.strictObject({
  slug: z.string().regex(SLUG, refusal('invalid-request.slug')),
  name: nameSchema,
  game: z.string(),
  settings: chosenSettings.optional(),
  sealed: z.boolean().optional(),
  timeZone: timeZone.optional(),
});

const contestChange = z
  .strictObject({
    name: nameSchema,
    registrationOpen: z.boolean(),
    sealed: z.boolean(),
    settings: chosenSettings,
    schedule: z.strictObject({ timeZone, ...times(chosenTime) }).partial(),
  })
  .partial();

export type ChosenSettings = z.infer<typeof chosenSettings>;
export type SettingsView = z.infer<typeof settingsView>;
export type ContestView = z.infer<typeof contestView>;
export type NewContest = z.infer<typeof newContest>;
export type ContestChange = z.infer<typeof contestChange>;

export const contestRoutes = {
  'GET /contests': {
    summary: 'The contests',
    who: 'anyone',
    answer: z.object({ contests: z.array(contestView) }),
  },
  'POST /contests': {
    summary: 'Makes a contest',
    who: 'organizer',
    body: newContest,
    status: 201,
    answer: contestView,
  },
  'GET /contests/:slug': {
    summary: 'A contest',
    who: 'anyone',
    answer: contestView,
  },
  'PATCH /contests/:slug': {
    summary: 'Changes a contest. Matches already played keep their settings',
    who: 'organizer',
    body: contestChange,
    answer: contestView,
  },
  'GET /contests/:slug/archive.zip': {
    summary:
      "The contest's settings, teams, standings, entries and match records, which `joute verify` checks",
    who: 'organizer',
    answer: 'application/zip',
  },
} as const satisfies Routes;
