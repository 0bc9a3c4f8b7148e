import { z } from 'zod';
import { FAULTS } from '#core/match/faults.ts';
import { PRACTICE } from '#core/match/friendly.ts';
import { recordSchema } from '#core/match/record-schema.ts';
import { mistakeSchema } from '#core/report/mistake.ts';
import { count, FOR_ANYONE, id, type Routes, said } from './common.ts';
import { earlierMatch, friendlySummary } from './matches.ts';

const replay = z.object({
  from: earlierMatch,
  turn: count.nullable().describe('How many turns to show. With `null`, it opens where it would'),
});

const finding = z.object({
  kind: z.string(),
  text: z.string(),
  said,
  cost: z.number().describe('About how many matches it has cost'),
  replay,
  detail: z.string().optional().describe("A fault's own message"),
  mistake: count.optional().describe('The index in `mistakes` of the one that shows it'),
});

const mistakeView = mistakeSchema.extend({
  text: z.string(),
  said,
  opponent: z.string(),
  rules: recordSchema.shape.settings.shape.rules.describe("The game's settings in that match"),
  replay,
});

const reportView = z.object({
  status: z.enum(['working', 'ready']).describe('While it is `working`, the rest is what is known so far'),
  matches: count,
  losses: count,
  draws: count,
  bySeat: z.array(z.object({ matches: count, losses: count })),
  findings: z.array(finding).describe('At most three, the most costly first'),
  faults: z.array(z.object({ reason: z.enum(FAULTS), detail: z.string(), count, replay })),
  mistakes: z.array(mistakeView),
});

const playedMatch = z.object({
  id: id.describe("It orders the matches. Only a tournament's opens by it"),
  purpose: z.enum(['tournament', ...PRACTICE]),
  key: z.string().optional().describe('A practice match opens by it'),
  tournament: id.optional(),
  sides: friendlySummary.shape.sides.describe(
    "By seat. In a tournament, only the team's own have a `version`",
  ),
  rejudges: count.describe('How many times a rejudge has replaced its record'),
});

export type PlayedMatch = z.infer<typeof playedMatch>;
export type ReplayLink = z.infer<typeof replay>;
export type FindingView = z.infer<typeof finding>;
export type MistakeView = z.infer<typeof mistakeView>;
export type ReportView = z.infer<typeof reportView>;

export const reportRoutes = {
  'GET /submissions/:id/report': {
    summary: 'Why an upload loses its practice and tournament matches, for its team and organizers',
    ...FOR_ANYONE.asRevealed,
    answer: reportView,
  },
  'GET /submissions/:id/matches': {
    summary:
      "The finished matches that an upload's report is made of, oldest first, for its team and organizers",
    ...FOR_ANYONE.asRevealed,
    answer: z.object({ matches: z.array(playedMatch) }),
  },
} as const satisfies Routes;
