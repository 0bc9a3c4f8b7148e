import joute from 'joute/package.json' with { type: 'json' };
import { ARCHIVE_FORMAT, type ArchivedTournament, type Manifest } from '#core/ranking/archive.ts';
import type { Database, Transaction } from '#store/database.ts';
import { readContest, viewContest } from '../contests/contests.ts';
import { viewSettings } from '../contests/settings.ts';
import { readSnapshot } from '../tournaments/scoreboard.ts';

/** Reads one moment of the contest. Its transaction blocks the embedded database, so it ends before the download. */
export function readManifest(db: Database, contestId: number): Promise<Manifest> {
  const read = async (tx: Transaction): Promise<Manifest> => {
    const contest = await readContest(tx, contestId);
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
  const { tournament, view } = await readSnapshot(tx, id);
  const entries = await tx.participant.findMany({
    where: { seriesId: tournament.seriesId },
    orderBy: { id: 'asc' },
    include: {
      submission: { select: { id: true, teamId: true, fileName: true, receivedAt: true, sha256: true } },
    },
  });
  const rejudges = await tx.rejudge.findMany({
    where: { tournamentId: id, status: 'applied' },
    orderBy: { id: 'asc' },
    include: { series: true },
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
    entries: entries.flatMap(({ id, submission }) => {
      if (submission === null) return [];
      const { id: submissionId, teamId, fileName, receivedAt, sha256 } = submission;
      return { id, teamId, submissionId, fileName, receivedAt: receivedAt.toISOString(), sha256 };
    }),
    standings,
    rejudges: rejudges.map(({ id, subject, createdAt, series }) => ({
      id,
      subject,
      createdAt: createdAt.toISOString(),
      matches: series.matchesTotal,
    })),
  };
}
