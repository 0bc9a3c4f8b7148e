import { z } from 'zod';
import { LIMITS } from '#core/limits.ts';
import { FORMAT_NAMES } from '#core/ranking/stages.ts';
import { chosenTime, FOR_ANYONE, id, language, type Routes, SLUG, time } from './common.ts';
import { refusal } from './messages/message.ts';
import { nameSchema } from './names.ts';
import { stageSettings } from './settings.ts';

export const PRESETS = ['hackathon', 'league', 'cup'] as const;

export const formatName = z.enum(FORMAT_NAMES);
const upToEveryTeam = z.int().min(1).max(LIMITS.teamsPerContest);

const fields = {
  name: nameSchema,
  format: formatName,
  rounds: upToEveryTeam.nullable().describe('Of a Swiss. By default it has two more than a knockout would'),
  matches: z
    .int()
    .min(1)
    .max(LIMITS.matchesPerTournament)
    .nullable()
    .describe('The whole budget of a rated stage'),
  from: z
    .strictObject({ stage: z.string(), top: upToEveryTeam })
    .nullable()
    .describe("It takes only the first teams of that stage's latest finished run, seeded in that order"),
  weight: z.number().min(0).max(1000).describe('Its points count this many times. With 0, it gives none'),
  sealed: z.boolean(),
  startsAt: chosenTime,
  deadline: chosenTime.describe("A team's later uploads do not play in it"),
  settings: stageSettings.describe('Those in which it differs from the contest. A change replaces them all'),
};

export const stageView = z.object({
  key: z.string(),
  ...fields,
  name: z.string(),
  startsAt: time.nullable(),
  deadline: time.nullable(),
});
const stageChange = z.strictObject(fields).partial();
const newStage = stageChange.extend({
  key: z.string().regex(SLUG, refusal('invalid-request.stage-key')),
  name: fields.name,
  format: formatName,
});
const stages = z.object({ stages: z.array(stageView) });

const presetChoice = z.strictObject({
  preset: z.enum(PRESETS),
  weeks: z.int().min(1).max(52).default(6).describe('Of a league'),
  startsAt: chosenTime
    .optional()
    .describe("The start of a league's first week. The others follow at the same hour"),
  top: upToEveryTeam.min(2).default(8).describe('How many teams reach the cup'),
  language: language.describe("Of the stages' names"),
});

export const totals = z.object({
  stages: z
    .array(
      z.object({
        key: z.string(),
        tournament: id.nullable().describe('The run that counts, if there is one'),
        outOfDate: z.boolean().describe('The stage that it took its teams from would now send others'),
      }),
    )
    .describe('The stages that have a weight'),
  rows: z.array(
    z.object({
      rank: id.nullable().describe('A disqualified team has none'),
      team: z.string(),
      teamId: id,
      disqualified: z.literal(true).optional(),
      points: z.array(z.number().nullable()).describe('By stage, before its weight'),
      adjustment: z.number().optional().describe('The sum of its adjustments, if it has any that count'),
      total: z.number(),
    }),
  ),
});

export type StageView = z.infer<typeof stageView>;
export type StageChange = z.infer<typeof stageChange>;
export type NewStage = z.infer<typeof newStage>;
export type PresetChoice = z.infer<typeof presetChoice>;
export type Totals = z.infer<typeof totals>;

export const stageRoutes = {
  'GET /contests/:slug/stages': {
    summary: 'The stages, in their order',
    ...FOR_ANYONE.listing,
    answer: stages,
  },
  'POST /contests/:slug/stages': {
    summary: 'Adds a stage. Its weight is 1 unless another is given',
    who: 'organizer',
    body: newStage,
    status: 201,
    answer: stageView,
  },
  'PATCH /contests/:slug/stages/:key': {
    summary: 'Changes a stage. Its earlier runs keep their format and their settings',
    who: 'organizer',
    body: stageChange,
    answer: stageView,
  },
  'DELETE /contests/:slug/stages/:key': {
    summary: 'Removes a stage that has never been run',
    who: 'organizer',
    answer: stages,
  },
  'POST /contests/:slug/preset': {
    summary: 'Replaces the stages that have never been run by those of a preset',
    who: 'organizer',
    body: presetChoice,
    answer: stages,
  },
  'GET /contests/:slug/totals': {
    summary: "Each team's weighted points and adjustments. A sealed run does not count until it is revealed",
    ...FOR_ANYONE.asRevealed,
    answer: totals,
  },
} as const satisfies Routes;
