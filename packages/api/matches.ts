import { z } from 'zod';
import { MATCH_STATUSES, PURPOSES, REQUESTED } from '#core/match/friendly.ts';
import { recordSchema, resultFields } from '#core/match/record-schema.ts';
import { count, cursor, DOWNLOAD, FOR_ANYONE, id, type Routes, said, seat, time } from './common.ts';
import { chosenSettings } from './settings.ts';

const teamIds = z.array(count).describe('By seat. A house strategy has 0');

export const matchSummary = z.object({
  id,
  round: id,
  players: z.array(z.string()),
  teamIds,
  ...resultFields,
});

const matchView = recordSchema.extend({
  contest: z.string(),
  tournament: id,
  teamIds,
  countsInstead: id.optional().describe('This result does not count. The result of that match does'),
  earlierResults: z
    .array(id)
    .optional()
    .describe('The matches that hold the results which rejudges replaced'),
  worker: z.string().optional().describe('For organizers: the worker that played it'),
  workerLink: z
    .object({ id, name: z.string() })
    .optional()
    .describe('For organizers: the link of that worker, if it was a joined machine'),
});

const side = z.object({
  kind: z.enum(['upload', 'draft', 'human', 'house']),
  name: z.string().describe('The name of the team, or of the house strategy'),
  version: id.optional().describe("A team's uploads count from 1"),
});

export const friendlySummary = z.object({
  key: z.string(),
  purpose: z.enum(PURPOSES),
  status: z.enum(MATCH_STATUSES),
  seat: seat.describe('The seat of the team that it is played for'),
  sides: z.array(side).describe('By seat. One strategy may have several'),
  ...resultFields,
  changedAt: time,
});

const friendlyView = friendlySummary.extend({
  contest: z.string(),
  isOwn: z.boolean(),
  record: recordSchema.describe(
    'Until a match in format 2 is over, it has no secret, and only the moves that `seat` may know',
  ),
  view: z
    .object({
      position: z.unknown(),
      turnsLeft: count,
      legalMoves: z.array(z.string()),
      lastMove: z.string().nullable().describe("Where seats move together, it is the person's own"),
    })
    .optional()
    .describe('What the person sees of such a match, if it is played by hand'),
  message: z.string().describe('Why it was refused'),
  said,
  place: count.nullable().describe('Its place in the line: 1 is next, and 0 is being played'),
  stuck: z.boolean().describe('The platform failed to play it, and has given up'),
  forgotten: count.describe(
    'How many earlier turns the strategy was not shown again before its last decision',
  ),
});

export const earlierMatch = z.union([
  z.strictObject({ match: id }),
  z.strictObject({ friendly: z.string() }),
]);

/** Where a friendly starts. With nothing given, it starts as one of the contest's matches does. */
const branch = z.strictObject({
  moves: z.array(z.string()).default([]),
  settings: chosenSettings.pick({ maxTurns: true, seats: true, rules: true }).optional(),
  seed: z.int().min(0).optional(),
  secret: recordSchema.shape.secret.describe("A finished record's, to continue with the same chance"),
  from: earlierMatch
    .optional()
    .describe(
      "A finished match that the team may watch, by its id or a friendly's key. It replaces the four fields above",
    ),
  turn: count.optional().describe('How many of the turns of `from` to keep'),
});

export type MatchSummary = z.infer<typeof matchSummary>;
export type MatchView = z.infer<typeof matchView>;
export type Side = z.infer<typeof side>;
export type FriendlySummary = z.infer<typeof friendlySummary>;
export type FriendlyView = z.infer<typeof friendlyView>;
export type EarlierMatch = z.infer<typeof earlierMatch>;
export type Branch = z.infer<typeof branch>;

export const matchRoutes = {
  'GET /tournaments/:id/matches': {
    summary: "Finished matches, in the order they finished. `team` is a team's id, or two for their pairing",
    ...FOR_ANYONE.unlessSealed,
    query: z.object({
      team: z.preprocess((ids) => [ids].flat(), z.array(z.coerce.number().pipe(id)).max(2)).optional(),
      cursor,
    }),
    answer: z.object({ matches: z.array(matchSummary), nextCursor: z.string().nullable() }),
  },
  'GET /matches/:id': {
    summary: 'A match record. Logs and stack traces are for their own team and organizers',
    ...FOR_ANYONE.unlessSealed,
    answer: matchView,
  },
  'GET /matches/:id/export': {
    summary: "A match in its game's customary format",
    ...FOR_ANYONE.unlessSealed,
    answer: DOWNLOAD,
  },
} as const satisfies Routes;

const playing = {
  who: 'team',
  hidden: 'refused',
  sealed: 'open',
  limit: 'requests',
  answer: friendlyView,
} as const;

export const friendlyRoutes = {
  'POST /contests/:slug/tries': {
    summary: 'Plays a draft against a house strategy or a reference, without submitting it',
    upload: 'file',
    query: z.object({
      house: z.string().default('').describe('A game for one needs none'),
      seat: z.coerce.number().pipe(seat).default(0),
    }),
    status: 202,
    ...playing,
  },
  'POST /contests/:slug/advice': {
    summary:
      "Asks what the team's newest accepted upload would play after these moves, or at a turn of an earlier match",
    body: branch.extend({ seat: seat.optional().describe('Which of the seats that move together') }),
    status: 202,
    ...playing,
  },
  'POST /contests/:slug/human-matches': {
    summary:
      "Starts a match by hand against a house strategy or a reference, by name, or one of the team's uploads, by id",
    body: branch.extend({ opponent: z.union([z.string(), id]).default(''), seat: seat.default(0) }),
    status: 202,
    ...playing,
  },
  'POST /friendlies/:key/moves': {
    summary: "Plays a human's move. `turn` is the number of moves in the record that it answers",
    body: z.strictObject({ move: z.string().max(200), turn: count }),
    ...playing,
  },
  'POST /friendlies/:key/resign': {
    summary: 'Gives up a match by hand, on your turn',
    ...playing,
  },
  'GET /contests/:slug/friendlies': {
    summary: "The team's latest tries or matches by hand",
    who: 'team',
    hidden: 'refused',
    sealed: 'open',
    query: z.object({ purpose: z.enum(REQUESTED) }),
    answer: z.object({ friendlies: z.array(friendlySummary) }),
  },
  'GET /friendlies/:key': {
    summary: 'A match outside any tournament, as far as it has been played',
    ...FOR_ANYONE.unlessSealed,
    answer: friendlyView,
  },
} as const satisfies Routes;
