import { type ZodType, z } from 'zod';
import type { Comparison } from '#core/ranking/comparison.ts';
import { standingsRow } from '#core/ranking/standings-row.ts';
import { count, FOR_ANYONE, type Routes } from './common.ts';
import { friendlySummary } from './matches.ts';
import { refusal } from './messages/message.ts';
import { grids } from './tournaments.ts';

const rowId = z.string().regex(/^(\d{1,9}|house-[\w-]+)$/, refusal('invalid-request.ladder-row'));
const ladderRow = standingsRow.extend({
  id: z.string().describe("A team's id, or `house-` and a name"),
  house: z.boolean(),
});
export const ladderView = grids.extend({
  matchesDone: count,
  matchesTotal: count,
  standings: z.array(ladderRow),
});

const comparison = z.object({
  distinct: count,
  score: z.number(),
  interval: z.tuple([z.number(), z.number()]).readonly(),
  verdict: z.enum(['stronger', 'weaker', 'too-close']),
}) satisfies ZodType<Comparison>;

const practiceReport = z.object({
  comparison: comparison
    .nullable()
    .describe("How it did against the team's previous entry, once those matches are played"),
  matches: z.array(friendlySummary),
});

export type LadderRow = z.infer<typeof ladderRow>;
export type LadderView = z.infer<typeof ladderView>;
export type PracticeReport = z.infer<typeof practiceReport>;

export const practiceRoutes = {
  'GET /contests/:slug/ladder': {
    summary: 'The practice ladder',
    ...FOR_ANYONE.unlessSealed,
    answer: ladderView,
  },
  'GET /contests/:slug/ladder/matches': {
    summary: "A row's matches on the practice ladder, or those between two rows",
    ...FOR_ANYONE.unlessSealed,
    query: z.object({ a: rowId, b: rowId.optional() }),
    answer: z.object({ matches: z.array(friendlySummary) }),
  },
  'GET /submissions/:id/practice': {
    summary: "How an upload did against the team's previous entry and the house strategies",
    ...FOR_ANYONE.afterOpening,
    answer: practiceReport,
  },
} as const satisfies Routes;
