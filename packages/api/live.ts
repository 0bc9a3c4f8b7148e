import { z } from 'zod';
import { FOR_ANYONE, flag, id, type Routes } from './common.ts';
import { publicContest } from './contests.ts';
import { matchSummary } from './matches.ts';
import { ladderView } from './practice.ts';
import { teamView } from './teams.ts';
import { crossTableView, tournamentSummary, tournamentView } from './tournaments.ts';

/** The data of each event of the leaderboard page. At most one of `tournament` and `ladder` is shown. */
export const leaderboardEvents = z.object({
  contest: publicContest.and(
    z.object({
      hasLadder: z.boolean(),
      hasAdjustments: z
        .literal(true)
        .optional()
        .describe('An organizer has added points, or taken some away'),
      tournaments: z.array(tournamentSummary),
      teams: z.array(teamView),
    }),
  ),
  tournament: tournamentView.nullable(),
  crossTable: crossTableView.nullable(),
  ladder: ladderView.nullable(),
  closeMatches: z.array(matchSummary),
});

export type LeaderboardEvents = z.infer<typeof leaderboardEvents>;

export const liveRoutes = {
  'GET /tournaments/:id/events': {
    summary: 'Server-sent events, each the tournament: one on connecting, then as it changes',
    ...FOR_ANYONE.asRevealed,
    answer: 'text/event-stream',
  },
  'GET /contests/:slug/events': {
    summary: 'Server-sent events for the leaderboard page, as the schema LeaderboardEvents names them',
    who: 'anyone',
    hidden: 'trimmed',
    sealed: 'trimmed',
    query: z.object({
      show: z
        .union([z.enum(['headline', 'ladder', 'ceremony']), z.coerce.number().pipe(id)])
        .default('headline'),
      close: flag.describe('Also sends the close matches, as `ceremony` always does'),
      changes: flag.describe(
        "After an event's first body, `NAME-change` may bring a jsondiffpatch delta instead. A large field then has no cross-table",
      ),
    }),
    answer: 'text/event-stream',
  },
} as const satisfies Routes;
