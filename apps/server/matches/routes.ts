import { z } from 'zod';
import type { MatchSummary } from '#core/api.ts';
import type { Seat } from '#core/game.ts';
import { type MatchRecord, redact } from '#core/record.ts';
import { found } from '../http/errors.ts';
import { type Call, idIn, idSchema, type Route, route } from '../http/route.ts';

const PAGE = 200;
const TEAM = { select: { team: { select: { id: true, name: true } } } } as const;

export const matchRoutes: Route[] = [
  route({
    method: 'get',
    path: '/tournaments/:id/matches',
    summary: 'Finished matches, in the order they finished',
    who: 'anyone',
    query: z.object({
      /** A team's id, or two for their pairing. */
      team: z.preprocess((ids) => [ids ?? []].flat(), z.array(z.coerce.number().pipe(idSchema)).max(2)),
      cursor: z
        .string()
        .regex(/^\d{0,9}$/, 'The cursor must be an earlier nextCursor.')
        .default(''),
    }),
    async handle(call): Promise<{ matches: MatchSummary[]; nextCursor: string | null }> {
      const tournamentId = idIn(call, 'tournament');
      found(await call.db.tournament.findUnique({ where: { id: tournamentId } }), 'tournament');
      // In the order they finished, so that paging through a running tournament misses none.
      const rows = await call.db.match.findMany({
        where: {
          tournamentId,
          finishOrder: { gt: Number(call.query.cursor) },
          AND: call.query.team.map((teamId) => ({ OR: [{ first: { teamId } }, { second: { teamId } }] })),
        },
        orderBy: { finishOrder: 'asc' },
        take: PAGE + 1,
        select: { id: true, finishOrder: true, winner: true, reason: true, first: TEAM, second: TEAM },
      });
      return {
        matches: rows.slice(0, PAGE).map(({ id, first, second, winner, reason }) => ({
          id,
          players: [first.team.name, second.team.name],
          winner: winner as Seat | null,
          reason: reason as string,
        })),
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
      call.response.attachment(`match-${call.params.id}.${extension}`).type('text/plain').send(write(record));
    },
  }),
];

/** The record as this caller may see it. */
async function recordIn(call: Call): Promise<MatchRecord> {
  const { caller, db } = call;
  const where = { id: idIn(call, 'match') };
  const match = found(await db.match.findUnique({ where, include: { first: TEAM, second: TEAM } }), 'match');
  const record: MatchRecord = JSON.parse(found(match.record, 'finished match'));
  const teams = [match.first.team, match.second.team];
  const ownSeats = ([0, 1] as const).filter(
    (seat) => caller.isOrganizer || caller.team?.id === teams[seat].id,
  );
  return { ...redact(record, ownSeats), players: [teams[0].name, teams[1].name] };
}
