// What a joined machine and the server say to each other. Only `joute worker` calls these.
import { z } from 'zod';
import { LANGUAGE_IDS } from '#core/languages.ts';
import { LIMITS } from '#core/limits.ts';
import { recordSchema } from '#core/match/record-schema.ts';
import { MOST_JOBS } from '#core/service.ts';
import { count, type Routes } from './common.ts';

const key = z.string().max(64);
const cause = z.string().max(2000);

/** A machine of any version must be able to learn that it is outdated. So a new field needs a default. */
const beat = z.object({
  edition: key.describe('The fingerprint of its judge'),
  host: z.string().max(64),
  jobs: count.max(MOST_JOBS),
  cores: count.max(100_000),
  problem: cause.nullable(),
  wall: z.string().max(100).nullable(),
  speed: z.number().positive().nullable(),
  slowdown: z.number().nonnegative().nullable(),
  playing: z.array(key).max(1000).describe('The assignments that it holds'),
  isLeaving: z.boolean().describe('It is finishing those, and wants no more'),
});

const assignment = z.object({
  key,
  rules: key.describe('Matches with the same have the same rules'),
  seats: z.array(key).describe('Seats with the same have the same strategy'),
  plan: z.object({
    settings: z.object({
      moveMs: z.number(),
      languageMoveMs: z.record(z.string(), z.number()),
      maxTurns: z.int(),
      seats: z.int(),
      rules: z.record(z.string(), z.union([z.number(), z.boolean(), z.string()])),
    }),
    seed: z.number(),
    secret: z.string().optional(),
    opening: z.array(z.string()).readonly().optional(),
  }),
});

const strategy = z.object({
  language: z.enum(LANGUAGE_IDS),
  fileName: z.string(),
  code: z.string(),
  map: z.string(),
  scriptMaps: z.record(z.string(), z.object({ map: z.string(), keepsColumns: z.boolean() })).optional(),
  entries: z.array(z.string()).readonly(),
  importsSearch: z.boolean(),
  files: z.array(z.tuple([z.string(), z.base64()])),
});

const result = z.union([
  z.object({ record: recordSchema, setupMs: z.number().nonnegative() }),
  z.object({ failure: cause.describe('Why it could not play, through no fault of the strategies') }),
]);

export type Beat = z.infer<typeof beat>;
export type AssignmentView = z.infer<typeof assignment>;
export type AssignmentResult = z.infer<typeof result>;

export const machineRoutes = {
  'POST /machines/:key/beats': {
    summary: 'Says that a machine is present, and waits up to 2 s for matches that it does not hold yet',
    who: 'machine',
    body: beat,
    answer: z.object({
      edition: key,
      kit: z.string().describe("The path of the kit that has the server's edition"),
      name: z.string(),
      problem: z.string().nullable(),
      given: z.array(assignment),
      dropped: z.array(key).describe('The assignments that it holds, and that are no longer its own'),
    }),
  },
  'DELETE /machines/:key': {
    summary: 'Says that a machine leaves, and gives its matches back',
    who: 'machine',
    answer: z.object({}),
  },
  'GET /assignments/:key/rules': {
    summary: "The script of an assignment's game",
    who: 'machine',
    answer: z.object({ script: z.string() }),
  },
  'GET /assignments/:key/seats/:seat': {
    summary: 'The compiled strategy in a seat of an assignment',
    who: 'machine',
    answer: strategy,
  },
  'POST /assignments/:key/result': {
    summary: 'Ends an assignment. A record counts only once the server has replayed it',
    who: 'machine',
    body: result,
    largeBodyBytes: LIMITS.recordBytes,
    answer: z.object({}),
  },
} as const satisfies Routes;
