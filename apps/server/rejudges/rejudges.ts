// A rejudge plays copies of some matches. Applying it swaps the results, so the copies keep the old ones.

import type { RejudgeScope, RejudgeView } from '#api/tournaments.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import {
  type Database,
  type Match,
  Prisma,
  type Rejudge,
  type Transaction,
  withContestLock,
} from '#store/database.ts';
import { audit } from '../http/audit.ts';
import { type Call, idIn } from '../http/call.ts';
import { found, httpError } from '../http/errors.ts';
import { SUMMARY, summarizeMatches } from '../matches/matches.ts';
import { playedBy } from '../matches/participants.ts';
import { requireNoOpenRejudge } from '../tournaments/control.ts';
import { rowsUnmoved } from '../tournaments/seal.ts';
import { type Tournament, writeWithTasks } from '../tournaments/tournaments.ts';
import { previewRejudge } from './preview.ts';

export async function openRejudge(
  tx: Transaction,
  tournament: Tournament,
  scope: RejudgeScope,
): Promise<Rejudge> {
  const { id: tournamentId, contestId, seriesId, gameVersion } = tournament;
  if (tournament.status !== 'finished') throw httpError(409, 'not-finished.tournament');
  if ((await tx.contest.count({ where: { id: contestId, gameVersion } })) === 0)
    throw httpError(409, 'other-rules.rejudge');
  await requireNoOpenRejudge(tx, tournamentId);
  const { where, subject } = await readScope(tx, seriesId, scope);
  const originals = await tx.match.findMany({ where, select: { id: true } });
  if (originals.length === 0) throw httpError(404, 'not-found.matches');

  const copies = await tx.series.create({
    data: {
      contestId,
      kind: 'rejudge',
      gameVersion,
      settings: { ...settingsOf(tournament) },
      matchesTotal: originals.length,
    },
  });
  // A copy has the same seed, secret and opening, so that a rejudge gives nobody new luck.
  await writeWithTasks(
    tx,
    tournament,
    Prisma.sql`
      INSERT INTO "Match" ("seriesId", round, seats, seed, secret, opening, "originalId")
      SELECT ${copies.id}::int, round, seats, seed, secret, opening, id
      FROM "Match" WHERE id = ANY(${originals.map(({ id }) => id)}::int[]) ORDER BY id`,
  );
  return tx.rejudge.create({ data: { tournamentId, seriesId: copies.id, subject } });
}

/** Which of a series' matches a scope selects, and what to call them. */
async function readScope(
  tx: Transaction,
  seriesId: number,
  scope: RejudgeScope,
): Promise<{ where: Prisma.MatchWhereInput; subject: string }> {
  if ('match' in scope) return { where: { seriesId, id: scope.match }, subject: `#${scope.match}` };
  if ('workerLink' in scope) {
    const link = await tx.workerLink.findUnique({ where: { id: scope.workerLink } });
    const { id, name } = found(link, 'not-found.worker-link');
    return { where: { seriesId, workerLinkId: id }, subject: name };
  }
  const teams = await tx.team.findMany({ where: { id: { in: scope.teams } } });
  return {
    where: await playedBy(tx, seriesId, scope.teams),
    subject: teams.map(({ name }) => name).join(' – '),
  };
}

export async function closeRejudge(call: Call, verb: 'apply' | 'discard'): Promise<RejudgeView> {
  const { db } = call;
  const id = idIn(call);
  const { tournament, ...rejudge } = found(
    await db.rejudge.findUnique({ where: { id }, include: { tournament: true } }),
    'not-found.rejudge',
  );
  const { contestId } = tournament;
  const status = verb === 'apply' ? 'applied' : 'discarded';
  const view = await viewRejudge(db, rejudge);
  await withContestLock(db, contestId, async (tx) => {
    const { count } = await tx.rejudge.updateMany({ where: { id, status: 'open' }, data: { status } });
    if (count === 0) throw httpError(409, 'closed');
    await (verb === 'apply' ? applyRejudge(tx, rejudge, view) : discardRejudge(tx, rejudge));
    await audit(tx, call, {
      contestId,
      action: `${verb}-rejudge`,
      subject: `#${tournament.id}: ${rejudge.subject}`,
    });
  });
  return viewRejudge(db, { ...rejudge, status });
}

async function applyRejudge(
  tx: Transaction,
  { seriesId, tournamentId }: Rejudge,
  { preview }: RejudgeView,
): Promise<void> {
  if (preview === null) throw httpError(409, 'not-finished.rejudge');
  const revealed = rowsUnmoved(preview.before, preview.after);
  await tx.tournament.updateMany({
    where: { id: tournamentId, sealed: true, revealed: { gt: revealed } },
    data: { revealed },
  });
  // The swap is one statement, so that both sides read the results as they were before it.
  await tx.$executeRaw`
    WITH pairs AS (SELECT id, "originalId" FROM "Match" WHERE "seriesId" = ${seriesId}),
      swaps AS (SELECT id AS target, "originalId" AS source FROM pairs UNION ALL SELECT "originalId", id FROM pairs),
      faults AS (UPDATE "Fault" SET "matchId" = swaps.target FROM swaps WHERE "matchId" = swaps.source)
    UPDATE "Match" m SET winner = other.winner, ranks = other.ranks, scores = other.scores, reason = other.reason, record = other.record,
      worker = other.worker, "workerLinkId" = other."workerLinkId"
    FROM swaps JOIN "Match" other ON other.id = swaps.source WHERE m.id = swaps.target`;
  await tx.digest.deleteMany({ where: { match: { copies: { some: { seriesId } } } } });
  await tx.series.update({ where: { id: seriesId }, data: { status: 'finished', finishedAt: new Date() } });
  await tx.tournament.update({ where: { id: tournamentId }, data: { revision: { increment: 1 } } });
}

async function discardRejudge(tx: Transaction, { seriesId }: Rejudge): Promise<void> {
  await tx.match.deleteMany({ where: { seriesId, status: 'waiting' } });
  await tx.series.update({ where: { id: seriesId }, data: { status: 'cancelled' } });
}

export async function viewRejudge(db: Database, rejudge: Rejudge): Promise<RejudgeView> {
  const { id, tournamentId, seriesId, status, subject, createdAt } = rejudge;
  // They are counted first, so that a preview never lacks the last result.
  const [{ total, played }] = await db.$queryRaw<{ total: number; played: number }[]>`
    SELECT count(*)::int AS total, (count(*) FILTER (WHERE status = 'finished'))::int AS played
    FROM "Match" WHERE "seriesId" = ${seriesId}`;
  const changed = await readChanged(db, seriesId);
  const counting = await summarizeMatches(
    db,
    changed.map(({ original }) => original),
  );
  const others = await summarizeMatches(
    db,
    changed.map(({ copy }) => copy),
  );
  const [before, after] = status === 'applied' ? [others, counting] : [counting, others];
  const isReady = status === 'open' && played === total;
  const changes = changed.map(({ copy, original }) => ({ before: original, after: copy }));
  return {
    id,
    status,
    subject,
    createdAt: createdAt.toISOString(),
    matchesDone: played,
    matchesTotal: total,
    changes: changed.map((_, index) => ({ before: before[index], after: after[index] })),
    ...(isReady ? await previewRejudge(db, tournamentId, changes) : { preview: null, wentThrough: [] }),
  };
}

type Summary = Pick<Match, keyof typeof SUMMARY>;

/** The copies that ended otherwise than their originals. The database picks them, since a whole tournament may be rejudged. */
function readChanged(db: Database, seriesId: number): Promise<{ copy: Summary; original: Summary }[]> {
  const summaryOf = (row: string): Prisma.Sql =>
    Prisma.raw(`json_build_object(${Object.keys(SUMMARY).map((name) => `'${name}', ${row}."${name}"`)})`);
  return db.$queryRaw`
    SELECT ${summaryOf('c')} AS copy, ${summaryOf('o')} AS original
    FROM "Match" c JOIN "Match" o ON o.id = c."originalId"
    WHERE c."seriesId" = ${seriesId} AND c.status = 'finished'
      AND (c.winner, c.ranks, c.scores, c.reason) IS DISTINCT FROM (o.winner, o.ranks, o.scores, o.reason)
    ORDER BY c.id`;
}
