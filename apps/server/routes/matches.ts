import type { MatchView, matchRoutes } from '#api/matches.ts';
import { requireOpen } from '../contests/visibility.ts';
import type { Call, Handlers } from '../http/call.ts';
import { idIn } from '../http/call.ts';
import { found, httpError } from '../http/errors.ts';
import { sendSource } from '../http/source.ts';
import { SUMMARY, summarizeMatches, viewMatch } from '../matches/matches.ts';
import { playedBy } from '../matches/participants.ts';
import { requireUnsealed } from '../tournaments/seal.ts';
import { tournamentIn } from '../tournaments/tournaments.ts';

const PAGE = 200;

export const matchHandlers: Handlers<typeof matchRoutes> = {
  async 'GET /tournaments/:id/matches'(call) {
    const { db, caller, query } = call;
    const tournament = await tournamentIn(call);
    requireOpen(caller, tournament);
    requireUnsealed(caller, tournament);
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
  const match = found(
    await db.match.findUnique({ where: { id: idIn(call), purpose: 'tournament' } }),
    'not-found.match',
  );
  const seriesId = Number(match.seriesId);
  const rejudge = match.originalId === null ? null : await db.rejudge.findUnique({ where: { seriesId } });
  const tournament = await db.tournament.findUniqueOrThrow({
    where: rejudge === null ? { seriesId } : { id: rejudge.tournamentId },
    include: { contest: { select: { slug: true, opensAt: true } } },
  });
  requireOpen(caller, tournament.contest);
  requireUnsealed(caller, tournament);
  // A rejudge's copy of a match is not an official result, so it cannot be opened.
  if (rejudge !== null && rejudge.status !== 'applied' && !caller.isOrganizer)
    throw httpError(404, 'not-found.match');
  return {
    ...(await viewMatch(db, caller, match)),
    contest: tournament.contest.slug,
    tournament: tournament.id,
  };
}
