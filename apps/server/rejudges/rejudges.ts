// A rejudge plays copies of some matches. Applying it swaps the results, so the copies keep the old ones.

import { z } from 'zod';
import type { Seat } from '#core/game/game.ts';
import type { RejudgeView } from '#core/organizer-api.ts';
import type { Rejudge, Tournament, Transaction } from '#store/database.ts';
import { HttpError } from '../http/errors.ts';
import { idSchema } from '../http/route.ts';
import { playedBy, SUMMARY, summarizeMatch } from '../matches/matches.ts';
import type { Platform } from '../platform.ts';
import { rowsUnmoved } from '../tournaments/seal.ts';

export const scopeSchema = z.union(
  [z.strictObject({ match: idSchema }), z.strictObject({ teams: z.array(idSchema).min(1).max(2) })],
  'Give "match", an id, or "teams", the ids of a team or of a pairing.',
);

export async function openRejudge(
  tx: Transaction,
  { id: tournamentId, status }: Tournament,
  scope: z.infer<typeof scopeSchema>,
): Promise<Rejudge> {
  if (status !== 'finished')
    throw new HttpError(409, 'not-finished', 'Only a finished tournament can be rejudged.');
  if ((await tx.rejudge.count({ where: { tournamentId, status: 'open' } })) > 0) {
    throw new HttpError(409, 'rejudging', 'A rejudge is open. Apply it or discard it first.');
  }
  const originals = await tx.match.findMany({
    where: {
      tournamentId,
      rejudgeId: null,
      ...('match' in scope ? { id: scope.match } : playedBy(scope.teams)),
    },
    orderBy: { id: 'asc' },
    select: { id: true },
  });
  if (originals.length === 0) throw new HttpError(404, 'not-found', 'This tournament has no such matches.');

  const teams = 'teams' in scope ? await tx.team.findMany({ where: { id: { in: scope.teams } } }) : [];
  const subject = 'match' in scope ? `#${scope.match}` : teams.map(({ name }) => name).join(' – ');
  const rejudge = await tx.rejudge.create({ data: { tournamentId, subject } });
  // The same seed and opening: a rejudge is not a second throw of the dice.
  await tx.$executeRaw`
    INSERT INTO "Match" ("tournamentId", "firstId", "secondId", seed, opening, "rejudgeId", "originalId")
    SELECT "tournamentId", "firstId", "secondId", seed, opening, ${rejudge.id}::int, id
    FROM "Match" WHERE id = ANY(${originals.map(({ id }) => id)}::int[]) ORDER BY id`;
  return rejudge;
}

export async function applyRejudge(
  tx: Transaction,
  { id, tournamentId }: Rejudge,
  { preview }: RejudgeView,
): Promise<void> {
  if (preview === null) throw new HttpError(409, 'not-finished', 'Wait until its matches have been played.');
  const revealed = rowsUnmoved(preview.before, preview.after);
  await tx.tournament.updateMany({
    where: { id: tournamentId, sealed: true, revealed: { gt: revealed } },
    data: { revealed },
  });
  // One statement, so both sides read the results as they were before it.
  await tx.$executeRaw`
    WITH pairs AS (SELECT id, "originalId" FROM "Match" WHERE "rejudgeId" = ${id}),
      swaps AS (SELECT id AS target, "originalId" AS source FROM pairs UNION ALL SELECT "originalId", id FROM pairs)
    UPDATE "Match" m SET winner = other.winner, reason = other.reason, record = other.record
    FROM swaps JOIN "Match" other ON other.id = swaps.source WHERE m.id = swaps.target`;
  await tx.tournament.update({ where: { id: tournamentId }, data: { revision: { increment: 1 } } });
}

export async function discardRejudge(tx: Transaction, { id }: Rejudge): Promise<void> {
  await tx.match.deleteMany({ where: { rejudgeId: id, finished: false } });
}

export async function viewRejudge({ db, scoreboards }: Platform, rejudge: Rejudge): Promise<RejudgeView> {
  const { id, tournamentId, status, subject, createdAt } = rejudge;
  const copies = await db.match.findMany({
    where: { rejudgeId: id },
    orderBy: { id: 'asc' },
    select: {
      ...SUMMARY,
      firstId: true,
      secondId: true,
      finished: true,
      original: { select: { id: true, winner: true, reason: true } },
    },
  });
  const played = copies.flatMap(({ original, ...copy }) =>
    copy.finished && original !== null ? [{ copy, original }] : [],
  );
  const changed = played.filter(
    ({ copy, original }) => copy.winner !== original.winner || copy.reason !== original.reason,
  );
  const { view, standingsWith } = await scoreboards.read(tournamentId);
  const tallies = changed.flatMap(({ copy, original }) => [
    { ...copy, winner: original.winner, count: -1 },
    { ...copy, count: 1 },
  ]);
  return {
    id,
    status,
    subject,
    createdAt: createdAt.toISOString(),
    matchesDone: played.length,
    matchesTotal: copies.length,
    changes: changed.map(({ copy, original }) => {
      const other = summarizeMatch(copy);
      const counting = {
        ...other,
        id: original.id,
        winner: original.winner as Seat | null,
        reason: original.reason as string,
      };
      return status === 'applied' ? { before: other, after: counting } : { before: counting, after: other };
    }),
    preview:
      status === 'open' && played.length === copies.length
        ? { before: view.standings, after: standingsWith(tallies) }
        : null,
  };
}
