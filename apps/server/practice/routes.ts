import { z } from 'zod';
import type { Contest, Prisma } from '#store/database.ts';
import { contestIn } from '../contests/contests.ts';
import { settingsOf } from '../contests/settings.ts';
import { HEAVY, summarize, WITH_TEAMS } from '../friendlies/friendlies.ts';
import { HttpError } from '../http/errors.ts';
import { type Call, type Route, route } from '../http/route.ts';
import { readableSubmission } from '../submissions/submissions.ts';
import { requireVisiblePractice } from '../tournaments/seal.ts';
import { ladderEntries, ladderMatches, readLadder } from './ladder.ts';
import { reportOn } from './report.ts';

const player = z
  .string()
  .regex(/^(\d{1,9}|house-[\w-]+)$/, "A player is the id of one of the ladder's rows.");

export const practiceRoutes: Route[] = [
  route({
    method: 'get',
    path: '/contests/:slug/ladder',
    summary: 'The practice ladder',
    who: 'anyone',
    handle: async (call) => readLadder(call, await ladderIn(call)),
  }),

  route({
    method: 'get',
    path: '/contests/:slug/ladder/matches',
    summary: "A row's matches on the practice ladder, or those between two rows",
    who: 'anyone',
    query: z.object({ a: player, b: player.optional() }),
    async handle(call) {
      const { db, query } = call;
      const entries = await ladderEntries(db, (await ladderIn(call)).id);
      const matches = await db.friendly.findMany({
        where: { AND: [ladderMatches(entries), involving(query.a), involving(query.b ?? query.a)] },
        orderBy: { id: 'asc' },
        include: WITH_TEAMS,
        omit: HEAVY,
      });
      return { matches: await summarize(db, matches) };
    },
  }),

  route({
    method: 'get',
    path: '/submissions/:id/practice',
    summary: "How an upload did against the team's previous entry and the house strategies",
    who: 'anyone',
    handle: async (call) => reportOn(call.db, (await readableSubmission(call)).id),
  }),
];

async function ladderIn(call: Call): Promise<Contest> {
  const contest = await contestIn(call);
  if (!settingsOf(contest).practice)
    throw new HttpError(404, 'no-practice', 'This contest has no practice ladder.');
  await requireVisiblePractice(call, contest.id);
  return contest;
}

function involving(id: string): Prisma.FriendlyWhereInput {
  if (id.startsWith('house-')) return { house: id.slice('house-'.length) };
  return { OR: [{ teamId: Number(id) }, { rival: { teamId: Number(id) } }] };
}
