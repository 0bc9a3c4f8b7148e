import type { MatchView, matchRoutes } from '#api/matches.ts';
import { type Call, type Handlers, idIn } from '../http/call.ts';
import { found } from '../http/errors.ts';
import { sendSource } from '../http/source.ts';
import { SUMMARY, summarizeMatches, viewMatch } from '../matches/matches.ts';
import { playedBy } from '../matches/participants.ts';
import { tournamentIn, tournamentOfMatch } from '../tournaments/tournaments.ts';

const PAGE = 200;

export const matchHandlers: Handlers<typeof matchRoutes> = {
  async 'GET /tournaments/:id/matches'(call) {
    const { db, query } = call;
    const tournament = await tournamentIn(call);
    // They are listed in the order they finished, so that paging through a running tournament misses none.
    const rows = await db.match.findMany({
      where: {
        ...(await playedBy(db, tournament.seriesId, query.team ?? [])),
        finishOrder: { gt: Number(query.cursor) },
      },
      orderBy: { finishOrder: 'asc' },
      take: PAGE + 1,
      select: SUMMARY,
    });
    return {
      matches: await summarizeMatches(db, rows.slice(0, PAGE)),
      nextCursor: rows.length > PAGE ? String(rows[PAGE - 1].finishOrder) : null,
    };
  },

  'GET /matches/:id': recordIn,

  async 'GET /matches/:id/export'(call) {
    const record = await recordIn(call);
    const { extension, write } = found(call.games.get(record.game)?.artist.transcript, 'not-found.export');
    return sendSource(call.response, {
      fileName: `match-${call.params.id}.${extension}`,
      bytes: Buffer.from(write(record)),
    });
  },
};

/** Only a tournament's match opens by its id. A friendly needs its key. */
async function recordIn(call: Call): Promise<MatchView> {
  const { caller, db } = call;
  const id = idIn(call);
  const tournament = await tournamentOfMatch(db, id);
  const match = found(await db.match.findUnique({ where: { id } }), 'not-found.match');
  // A rejudge's copy of a match is not an official result, so it cannot be opened.
  if (match.originalId !== null && !caller.isOrganizer) {
    const where = { seriesId: Number(match.seriesId), status: 'applied' } as const;
    found(await db.rejudge.findUnique({ where }), 'not-found.match');
  }
  return { ...(await viewMatch(db, caller, match)), contest: tournament.slug, tournament: tournament.id };
}
