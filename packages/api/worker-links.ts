// The links with which other computers join as workers.
import { z } from 'zod';
import { count, id, type Routes, time } from './common.ts';
import { nameSchema } from './names.ts';
import { tournamentSummary } from './tournaments.ts';

const played = tournamentSummary.pick({ id: true, kind: true, name: true, status: true }).extend({
  contest: z.string().describe("Its contest's slug"),
  contestName: z.string(),
  matches: count.describe('How many of the results that now stand in it came from this link'),
  finishedAt: time.nullable(),
  hasOpenRejudge: z.boolean(),
});

const workerLinkView = z.object({
  id,
  name: z.string(),
  createdAt: time,
  endedAt: time.nullable(),
  played: z.array(played).describe('The tournaments, newest first, without the cancelled'),
});

export type PlayedByLink = z.infer<typeof played>;
export type WorkerLinkView = z.infer<typeof workerLinkView>;

export const workerLinkRoutes = {
  'GET /worker-links': {
    summary:
      'The worker links, and what their machines played. An ended one is listed while a result of it stands',
    who: 'organizer',
    answer: z.object({
      links: z.array(workerLinkView),
      origins: z
        .array(z.string())
        .describe(
          "The server's own addresses on a network. It has none if it listens only to its own machine",
        ),
    }),
  },
  'POST /worker-links': {
    summary: "Makes a link with which any number of machines can join, to play tournaments' matches",
    who: 'organizer',
    body: z.strictObject({ name: nameSchema }),
    status: 201,
    answer: workerLinkView.extend({
      token: z.string(),
      kit: z.string().describe('The path on this site of the kit that a machine installs'),
    }),
  },
  'DELETE /worker-links/:id': {
    summary:
      'Ends a worker link, and stops its machines. What they played still counts, until it is rejudged',
    who: 'organizer',
    answer: workerLinkView,
  },
} as const satisfies Routes;
