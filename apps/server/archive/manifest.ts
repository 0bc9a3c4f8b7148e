import joute from 'joute/package.json' with { type: 'json' };
import { ARCHIVE_FORMAT, type ArchivedTournament, type Manifest } from '#core/ranking/archive.ts';
import type { Database, Transaction } from '#store/database.ts';
import { viewContest } from '../contests/contests.ts';
import { viewSettings } from '../contests/settings.ts';
import { Scoreboards } from '../tournaments/scoreboard.ts';

/** The archive's moment. The transaction ends before any download, since it has the embedded database to itself. */
export function readManifest(db: Database, contestId: number): Promise<Manifest> {
  const read = async (tx: Transaction): Promise<Manifest> => {
    const contest = await tx.contest.findUniqueOrThrow({ where: { id: contestId } });
    const teams = await tx.team.findMany({ where: { contestId }, orderBy: { number: 'asc' } });
    const tournaments: ArchivedTournament[] = [];
    for (const { id } of await tx.tournament.findMany({ where: { contestId }, orderBy: { id: 'asc' } }))
      tournaments.push(await readTournament(tx, id));
    return {
      joute: 'archive',
      format: ARCHIVE_FORMAT,
      version: joute.version,
      madeAt: new Date().toISOString(),
      contest: viewContest(contest),
      teams: teams.map(({ id, number, name, withdrawnAt }) => ({
        id,
        number,
        name,
        withdrawnAt: withdrawnAt?.toISOString() ?? null,
      })),
      tournaments,
    };
  };
  return db.$transaction(read, { isolationLevel: 'RepeatableRead' });
}

async function readTournament(tx: Transaction, id: number): Promise<ArchivedTournament> {
  // The site's own standings, read afresh so that they are of this moment.
  const { tournament, view } = await new Scoreboards(tx).read(id);
  const entries = await tx.entry.findMany({
    where: { tournamentId: id },
    orderBy: { id: 'asc' },
    include: { submission: { select: { fileName: true, receivedAt: true, sha256: true } } },
  });
  const rejudges = await tx.rejudge.findMany({
    where: { tournamentId: id, status: 'applied' },
    orderBy: { id: 'asc' },
    include: { _count: { select: { matches: true } } },
  });
  const { kind, status, replaced, sealed, reason, startedAt, matchesDone, matchesTotal, standings } = view;
  return {
    ...{ id, kind, status, replaced, sealed, reason, startedAt },
    finishedAt: tournament.finishedAt?.toISOString() ?? null,
    gameVersion: tournament.gameVersion,
    settings: viewSettings(tournament),
    seed: tournament.seed,
    matchesDone,
    matchesTotal,
    entries: entries.map(({ id, teamId, submissionId, submission }) => ({
      id,
      teamId,
      submissionId,
      ...submission,
      receivedAt: submission.receivedAt.toISOString(),
    })),
    standings,
    rejudges: rejudges.map(({ id, subject, createdAt, _count }) => ({
      id,
      subject,
      createdAt: createdAt.toISOString(),
      matches: _count.matches,
    })),
  };
}
