import { z } from 'zod';
import { PAIRING_NOTES } from '#core/ranking/formats/format.ts';
import { TOURNAMENT_STATUSES } from '#core/ranking/stages.ts';
import { standingsRow } from '#core/ranking/standings-row.ts';
import { count, FOR_ANYONE, flag, id, language, type Routes, said, time } from './common.ts';
import { matchSummary } from './matches.ts';
import { refusal } from './messages/message.ts';
import { formatName, totals } from './stages.ts';
import { teamView } from './teams.ts';

const names = z.array(z.string());

const teamRows = z.array(standingsRow.extend({ teamId: id }));

export const tournamentSummary = z.object({
  id,
  kind: z.string().describe('The key of its stage'),
  name: z.string().describe('The name of its stage'),
  format: formatName,
  isFinal: z.boolean().describe('Its stage has a weight, so it gives points'),
  status: z.enum(TOURNAMENT_STATUSES),
  matchesDone: count,
  matchesTotal: count,
  startedAt: time,
  reason: z.string().nullable().describe('Why it was cancelled, or cannot go on'),
  said,
  replaced: z.boolean().describe('A later tournament of the same stage has finished'),
  sealed: z.boolean(),
  outOfDate: z
    .object({
      in: names,
      out: names,
      stage: z
        .string()
        .optional()
        .describe('These are the teams of this earlier stage, which its own follow from'),
    })
    .nullable()
    .describe(
      'The stage that its teams came from has since been rejudged or run again, and would now send these teams in place of those',
    ),
});

const pairingSide = z.object({
  team: z.string(),
  teamId: id,
  seed: id,
  score: z
    .number()
    .nullable()
    .describe('Its wins in the pairing, or its total score in a game that is ranked by score'),
});
const pairingView = z.object({
  sides: z.array(pairingSide.nullable()).describe('One is `null` until it is known, or for a bye'),
  through: z.int().nullable().describe('The index of the side that went on'),
  note: z
    .enum(PAIRING_NOTES)
    .nullable()
    .describe(
      '`extended` took more openings, `seed` stayed level, and `rejudged` no longer agrees with who went on. Only a Swiss has `level`',
    ),
});

const swissRounds = z.object({
  rounds: z
    .array(z.array(pairingView))
    .describe(
      '`through` is the side that won the pairing. It is `null` until the last match, and if they are level',
    ),
});

export const tournamentView = tournamentSummary.extend({
  contest: z.string(),
  standings: teamRows,
  seats: count.describe('How many play in each match'),
  rankedBy: z.enum(['wins', 'place', 'score']),
  drawWorth: z.number(),
  from: z
    .object({ name: z.string(), kind: z.string(), top: id })
    .nullable()
    .describe('The stage that its teams come from'),
  listsBySeed: z
    .boolean()
    .describe('Teams that share a rank are listed by their seeds, or by lot, and not by name'),
  swiss: z
    .object({ round: count, rounds: count, byes: names.describe('By round. It is empty while sealed') })
    .optional(),
  bracket: z.array(z.array(pairingView)).optional().describe("A knockout's pairings, by round"),
  showsRanges: z.boolean().describe('The public sees `rankRange`'),
  entries: count.describe('How many rows its standings have'),
  distinctMatches: count
    .nullable()
    .describe(
      'The finished matches that differ in who sat where, or in their moves. It is `null` while sealed',
    ),
  revealed: count.describe('How many rows of the standings the public sees, counted from the last'),
  absent: names.describe('The teams that had signed up by the start, but had no accepted strategy'),
  withdrawn: names.describe('The teams that were left out because they had withdrawn, or were disqualified'),
  waitingFor: names.describe('While it is preparing, the teams whose upload has yet to be checked'),
  unconfirmed: names.describe('While it is preparing, the teams that an organizer must confirm or withdraw'),
});

export const grids = z.object({
  wins: z
    .array(z.array(count))
    .describe(
      "`wins[a][b]` is how often row `a` of the standings finished ahead of row `b`. A gauntlet's opponents follow",
    ),
  draws: z.array(z.array(count)),
});
export const crossTableView = grids.extend({
  teams: names,
  teamIds: z.array(count).describe('A house strategy has 0'),
});

const start = z.strictObject({
  kind: z.string().describe('The key of a stage'),
  after: z
    .int()
    .nullable()
    .optional()
    .describe('The latest tournament of that stage that the caller knows of'),
});

const rejudgeScope = z.union(
  [
    z.strictObject({ match: id }),
    z.strictObject({ teams: z.array(id).min(1).max(2) }),
    z.strictObject({ workerLink: id }),
  ],
  refusal('invalid-request.rejudge-scope'),
);

const rejudgeView = z.object({
  id,
  status: z.enum(['open', 'applied', 'discarded']),
  subject: z.string(),
  createdAt: time,
  matchesDone: count,
  matchesTotal: count,
  changes: z
    .array(z.object({ before: matchSummary, after: matchSummary }))
    .describe('The matches that ended differently'),
  preview: z.object({ before: teamRows, after: teamRows }).nullable(),
  wentThrough: z
    .array(
      z.object({
        kind: z.string().describe('The key of the stage: a later one, or this knockout itself'),
        name: z.string(),
        in: names,
        out: names,
      }),
    )
    .describe(
      'With the preview: the teams that would then deserve to go through, and those that no longer would',
    ),
});

const disqualification = z.object({
  tournaments: z
    .array(tournamentSummary.extend({ before: teamRows, after: teamRows }))
    .describe('Those that the team is in, newest first, without the cancelled and the replaced'),
  totals: z.object({ before: totals, after: totals }).describe('They count the sealed runs too'),
});

export type Disqualification = z.infer<typeof disqualification>;
export type TournamentSummary = z.infer<typeof tournamentSummary>;
export type TournamentView = z.infer<typeof tournamentView>;
export type PairingView = z.infer<typeof pairingView>;
export type CrossTableView = z.infer<typeof crossTableView>;
export type Start = z.infer<typeof start>;
export type RejudgeScope = z.infer<typeof rejudgeScope>;
export type RejudgeView = z.infer<typeof rejudgeView>;

const csv = {
  ...FOR_ANYONE.unlessSealed,
  query: z.object({ separator: z.enum(['comma', 'semicolon']).default('comma'), language, withdrawn: flag }),
  answer: 'text/csv',
} as const;
const control = { who: 'organizer', answer: tournamentView } as const;
const rejudging = { who: 'organizer', answer: rejudgeView } as const;

export const tournamentRoutes = {
  'GET /contests/:slug/tournaments': {
    summary: 'The tournaments, newest first',
    ...FOR_ANYONE.listing,
    answer: z.object({ tournaments: z.array(tournamentSummary) }),
  },
  'POST /contests/:slug/tournaments': {
    summary: 'Starts a tournament, or answers 200 with the one that is already under way',
    who: 'organizer',
    body: start,
    isInOrder: true,
    status: 201,
    answer: z.object({
      id,
      cannotWaitFor: z
        .array(teamView.extend({ deadline: time }))
        .optional()
        .describe('The teams whose extension goes on past its start, if there are any'),
    }),
  },
  'GET /tournaments/:id': {
    summary:
      'A tournament and its standings. Of a sealed one, only organizers see the places not yet revealed',
    ...FOR_ANYONE.asRevealed,
    answer: tournamentView,
  },
  'GET /tournaments/:id/cross-table': {
    summary: 'The score of each pairing',
    ...FOR_ANYONE.unlessSealed,
    answer: crossTableView,
  },
  'GET /tournaments/:id/rounds': {
    summary: 'The pairings of each round of a Swiss that has been drawn. Another format has none',
    ...FOR_ANYONE.unlessSealed,
    answer: swissRounds,
  },
  'GET /tournaments/:id/standings.csv': { summary: 'The standings, for a spreadsheet', ...csv },
  'GET /tournaments/:id/cross-table.csv': {
    summary: "Each row's wins against each column, for a spreadsheet",
    ...csv,
  },
  'GET /tournaments/:id/points.csv': {
    summary: "Each team's points, by team number, for a spreadsheet",
    ...csv,
  },
  'GET /tournaments/:id/grades.csv': {
    summary: "A row for each student, with their team's rank and points, for a gradebook",
    ...csv,
    who: 'organizer',
  },
  'GET /contests/:slug/grades.csv': {
    summary: "A row for each student, with each stage's points and the total, for a gradebook",
    ...csv,
    who: 'organizer',
  },
  'GET /contests/:slug/totals.csv': {
    summary: "A row for each team, with each stage's points and the total, for a spreadsheet",
    ...csv,
    sealed: 'trimmed',
  },
  'POST /tournaments/:id/pause': {
    summary: 'Starts no more of its matches. Those in play finish, and count',
    ...control,
  },
  'POST /tournaments/:id/resume': { summary: 'Goes on with a paused tournament', ...control },
  'POST /tournaments/:id/cancel': { summary: 'Cancels a tournament', ...control },
  'POST /tournaments/:id/reveal': {
    summary: 'Reveals the last `places` of a sealed final, or else the next one. First place ends the seal',
    body: z.strictObject({ places: z.int().min(1).optional() }),
    ...control,
  },
  'PATCH /tournaments/:id': {
    summary: 'Shows the public the range of ranks beside each rank, or stops showing it',
    body: z.strictObject({ showsRanges: z.boolean() }),
    ...control,
  },
  'GET /teams/:id/disqualification': {
    summary: 'What disqualifying a team would change or, if it is disqualified, what undoing that would',
    who: 'organizer',
    answer: disqualification,
  },
  'POST /tournaments/:id/rejudges': {
    summary:
      'Plays again a match, a pairing, or the matches of a team or a worker link. Nothing changes until it is applied',
    body: rejudgeScope,
    status: 201,
    ...rejudging,
  },
  'POST /rejudges/:id/apply': {
    summary: 'Makes the new results count. The old ones stay readable',
    ...rejudging,
  },
  'POST /rejudges/:id/discard': { summary: 'Leaves the results as they are', ...rejudging },
  'GET /tournaments/:id/rejudges': {
    summary:
      "A tournament's rejudges, newest first. An open one that has been played has a preview of the standings",
    who: 'organizer',
    answer: z.object({ rejudges: z.array(rejudgeView) }),
  },
} as const satisfies Routes;
