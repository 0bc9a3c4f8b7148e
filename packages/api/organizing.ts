// What organizers watch while a contest runs.
import { type ZodType, z } from 'zod';
import type { Storage } from '#core/service.ts';
import { count, cursor, id, type Routes, said, time } from './common.ts';
import { formatName } from './stages.ts';
import { submissionView } from './submissions.ts';
import { extension, member, teamStatus, teamView } from './teams.ts';

const problem = z.object({
  kind: z.enum(['check', 'match', 'friendly']),
  id: id.describe('The id to retry it by'),
  teams: z.array(z.string()),
  cause: z.string(),
  attempts: count,
  stuck: z.boolean().describe('It is no longer retried by itself'),
});

const teamState = teamView.extend({
  members: z.array(member),
  ...teamStatus.shape,
  hasPlayed: z.boolean().describe('It has been in a tournament, so it cannot be deleted'),
  uploads: count,
  entry: submissionView.nullable(),
  latest: submissionView.nullable(),
});

const skippedStart = z.object({ kind: z.string(), at: time, reason: z.string(), said });

const overview = z.object({
  teams: z.array(teamState),
  problems: z.array(problem).describe('What the platform has failed to judge'),
  skippedStarts: z
    .array(skippedStart)
    .describe('Scheduled starts that started nothing, until that stage is started or scheduled again'),
  extensions: z
    .array(extension.extend({ team: teamView }))
    .describe('Of the teams that have one, and are neither withdrawn nor disqualified'),
  toConfirm: z.object({
    teams: z.array(teamView).describe('The unconfirmed teams that have an entry, or an upload in its check'),
    stages: z.array(z.string()).describe('The keys of the stages that cannot begin until there is none'),
  }),
});

const forecast = z.object({
  matches: count,
  pairings: count,
  pairingsTimed: count.describe('How many of them have already played a match, and so have a measured time'),
  coreMs: z.number(),
  worstCoreMs: z
    .number()
    .describe('The time if every match ran to the turn limit, and every decision took its whole budget'),
  cores: count,
  joinedCores: count.describe('Those of `cores` that are on joined machines'),
  durationMs: z
    .number()
    .nullable()
    .describe(
      'It is `null` with no worker, or if its start waits for an upload that no worker present can check',
    ),
  fits: z
    .object({
      format: formatName,
      matchesPerPairing: id.optional().describe('Of a round-robin'),
      matches: id,
      durationMs: z.number(),
    })
    .nullable()
    .optional()
    .describe('With `minutes`: the best tournament that takes no longer, or `null` if none does'),
});

const workerView = z.object({
  name: z.string(),
  jobs: count,
  busy: count,
  judged: count,
  isPresent: z.boolean(),
  problem: z.string().nullable().describe('Why it cannot run strategies. It takes no work until it can'),
  cores: count.nullable().describe('How many cores it may use. `jobs` should be no more'),
  slowdown: z
    .number()
    .nullable()
    .describe("The last minute's decisions: their elapsed time, divided by their CPU time"),
  wall: z.string().nullable().describe("Names the operating system's confinement of its strategies"),
  speed: z
    .number()
    .nullable()
    .describe('Its result in a short test of one core. Compare it only with the others'),
  linkId: id.nullable().describe("The link of a joined machine, which plays only tournaments' matches"),
});

const queueView = z.object({
  workers: z.array(
    workerView.extend({
      timesSlower: z
        .number()
        .nullable()
        .describe('The middle `speed` of the workers that judge, divided by its own, if that is 1.5 or more'),
    }),
  ),
  waiting: z.object({ checks: count, requests: count, matches: count, practice: count }),
  stuck: count,
  isReachable: z.boolean(),
  storage: z.enum(['ok', 'low', 'full']) satisfies ZodType<Storage>,
  miscounts: z
    .array(z.object({ contest: z.string(), tournament: id, counted: count, stored: count }))
    .describe('The tournaments whose stored results are not as many as were counted, after an unclean stop'),
});

const auditAction = z.enum([
  'sign-in',
  'make-link',
  'revoke-links',
  'sign-up',
  'make-contest',
  'copy-contest',
  'change-contest',
  'add-team',
  'change-team',
  'confirm-teams',
  'withdraw-teams',
  'delete-teams',
  'disqualify',
  'undo-disqualification',
  'adjust',
  'remove-adjustment',
  'import-roster',
  'make-cards',
  'reissue-token',
  'collect',
  'read-source',
  'start-stage',
  'add-stage',
  'change-stage',
  'remove-stage',
  'show-ranges',
  'hide-ranges',
  'skip-start',
  'pause',
  'resume',
  'cancel',
  'retry',
  'open-rejudge',
  'apply-rejudge',
  'discard-rejudge',
  'reveal',
  'download-archive',
  'download-grades',
  'restore-upload',
  'set-aside',
  'add-reference',
  'copy-upload',
  'remove-reference',
  'add-organizer',
  'remove-organizer',
  'make-worker-link',
  'end-worker-link',
  'announce',
  'remove-announcement',
  'erase-people',
  'delete-contest',
  // Only stored rows have these.
  'start-friday',
  'start-saturday',
]);

const auditPage = z.object({
  entries: z.array(z.object({ id, action: auditAction, subject: z.string(), actor: z.string(), at: time })),
  nextCursor: z.string().nullable(),
});

export type Problem = z.infer<typeof problem>;
export type TeamState = z.infer<typeof teamState>;
export type SkippedStart = z.infer<typeof skippedStart>;
export type Overview = z.infer<typeof overview>;
export type Forecast = z.infer<typeof forecast>;
export type WorkerView = z.infer<typeof workerView>;
export type QueueView = z.infer<typeof queueView>;
export type AuditAction = z.infer<typeof auditAction>;
export type AuditPage = z.infer<typeof auditPage>;

const retry = {
  summary: 'Tries again what the platform failed to judge',
  who: 'organizer',
  answer: z.object({ id }),
} as const;

export const organizingRoutes = {
  'GET /contests/:slug/overview': {
    summary: "Each team's entry, and what the platform failed to judge",
    who: 'organizer',
    answer: overview,
  },
  'POST /submissions/:id/retry': retry,
  'POST /matches/:id/retry': retry,
  'POST /friendlies/:id/retry': retry,
  'GET /contests/:slug/forecast': {
    summary: 'How long a tournament started now would take, on the workers now present',
    who: 'organizer',
    query: z.object({
      stage: z
        .string()
        .optional()
        .describe("A stage's key. By default it is a round-robin with the contest's settings"),
      minutes: z.coerce.number().positive().optional(),
    }),
    answer: forecast,
  },
  'GET /tournaments/:id/forecast': {
    summary: 'How long the rest of a tournament will take, on the workers now present',
    who: 'organizer',
    answer: forecast,
  },
  'GET /contests/:slug/audit': {
    summary: 'What organizers have done, and each link that was made, newest first',
    who: 'organizer',
    query: z.object({ cursor }),
    answer: auditPage,
  },
  'GET /queue': {
    summary: 'The workers, and what is waiting for them',
    who: 'organizer',
    answer: queueView,
  },
  'GET /metrics': {
    summary: 'Metrics, for Prometheus',
    who: 'organizer',
    answer: 'text/plain',
  },
  'GET /openapi.json': {
    summary: 'This document',
    who: 'anyone',
    hidden: 'open',
    sealed: 'open',
    answer: z.record(z.string(), z.unknown()),
  },
} as const satisfies Routes;
