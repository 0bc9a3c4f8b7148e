import { z } from 'zod';
import type { MatchSummary, MatchView } from '#core/api.ts';
import { type MatchRecord, redact } from '#core/match/record.ts';
import { found, notFound } from '../http/errors.ts';
import { type Call, cursorSchema, idIn, idSchema, type Route, route } from '../http/route.ts';
import { sendSource } from '../http/source.ts';
import { requireUnsealed } from '../tournaments/seal.ts';
import { playedBy, SUMMARY, summarizeMatch, TEAM } from './matches.ts';

const PAGE = 200;

export const matchRoutes: Route[] = [
  route({
    method: 'get',
    path: '/tournaments/:id/matches',
    summary: "Finished matches, in the order they finished. `team` is a team's id, or two for their pairing",
    who: 'anyone',
    query: z.object({
      team: z.preprocess((ids) => [ids].flat(), z.array(z.coerce.number().pipe(idSchema)).max(2)).optional(),
      cursor: cursorSchema,
    }),
    async handle(call): Promise<{ matches: MatchSummary[]; nextCursor: string | null }> {
      const { db, caller, query } = call;
      const tournamentId = idIn(call, 'tournament');
      requireUnsealed(
        caller,
        found(await db.tournament.findUnique({ where: { id: tournamentId } }), 'tournament'),
      );
      // In the order they finished, so that paging through a running tournament misses none.
      const rows = await db.match.findMany({
        where: { tournamentId, finishOrder: { gt: Number(query.cursor) }, ...playedBy(query.team ?? []) },
        orderBy: { finishOrder: 'asc' },
        take: PAGE + 1,
        select: SUMMARY,
      });
      return {
        matches: rows.slice(0, PAGE).map(summarizeMatch),
        nextCursor: rows.length > PAGE ? String(rows[PAGE - 1].finishOrder) : null,
      };
    },
  }),

  route({
    method: 'get',
    path: '/matches/:id',
    summary: 'A match record. Logs and stack traces are for their own team and organizers',
    who: 'anyone',
    handle: recordIn,
  }),

  route({
    method: 'get',
    path: '/matches/:id/export',
    summary: "A match in its game's customary format",
    who: 'anyone',
    async handle(call): Promise<undefined> {
      const record = await recordIn(call);
      const { extension, write } = found(
        call.games.get(record.game)?.artist.transcript,
        'export for this game',
      );
      const fileName = `match-${call.params.id}.${extension}`;
      return sendSource(call.response, { fileName, bytes: Buffer.from(write(record)) });
    },
  }),
];

/** The record as this caller may see it. */
async function recordIn(call: Call): Promise<MatchView> {
  const { caller, db } = call;
  const include = {
    first: TEAM,
    second: TEAM,
    tournament: { include: { contest: { select: { slug: true } } } },
    rejudge: true,
  } as const;
  const match = found(await db.match.findUnique({ where: { id: idIn(call, 'match') }, include }), 'match');
  requireUnsealed(caller, match.tournament);
  // A result that was only proposed is no result.
  if (match.rejudge !== null && match.rejudge.status !== 'applied' && !caller.isOrganizer)
    throw notFound('match');

  const record: MatchRecord = JSON.parse(found(match.record, 'finished match'));
  const teams = [match.first.team, match.second.team];
  const ownSeats = ([0, 1] as const).filter(
    (seat) => caller.isOrganizer || caller.team?.id === teams[seat].id,
  );
  const earlier = await db.match.findMany({
    where: { rejudge: { status: 'applied' }, originalId: match.id },
    select: { id: true },
    orderBy: { id: 'asc' },
  });
  return {
    ...redact(record, ownSeats),
    players: [teams[0].name, teams[1].name],
    contest: match.tournament.contest.slug,
    tournament: match.tournamentId,
    ...(match.originalId !== null && { countsInstead: match.originalId }),
    ...(earlier.length > 0 && { earlierResults: earlier.map(({ id }) => id) }),
  };
}
