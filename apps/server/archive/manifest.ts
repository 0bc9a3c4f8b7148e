import joute from 'joute/package.json' with { type: 'json' };
import type { SiteContest } from '#api/archive-site.ts';
import { ARCHIVE_FORMAT, type ArchivedTournament, type Manifest } from '#core/ranking/archive.ts';
import type { Database, Transaction } from '#store/database.ts';
import { readContest, viewContest } from '../contests/contests.ts';
import { viewSettings } from '../contests/settings.ts';
import { readSnapshot, type Snapshot } from '../tournaments/scoreboard.ts';

/** A contest as it was at one moment. */
export interface Moment extends Pick<SiteContest, 'contest' | 'tournaments'> {
  readonly manifest: Manifest;
}

/** Its transaction blocks the embedded database, so it ends before the download. */
export function readMoment(db: Database, contestId: number): Promise<Moment> {
  const read = async (tx: Transaction): Promise<Moment> => {
    const contest = viewContest(await readContest(tx, contestId));
    const everyone = await tx.team.findMany({ where: { contestId }, orderBy: { number: 'asc' } });
    const teams = everyone.filter(({ isReference }) => !isReference);
    const references = everyone
      .filter(({ isReference }) => isReference)
      .map(({ id, name }) => ({ id, name }));
    const snapshots: Snapshot[] = [];
    const tournaments: ArchivedTournament[] = [];
    for (const { id } of await tx.tournament.findMany({ where: { contestId }, orderBy: { id: 'asc' } })) {
      // The site's own standings, read afresh so that they are of this moment.
      const snapshot = await readSnapshot(tx, id);
      snapshots.push(snapshot);
      tournaments.push(await readTournament(tx, snapshot));
    }
    const { announcements: _, ...published } = contest;
    const manifest: Manifest = {
      joute: 'archive',
      format: references.length > 0 || tournaments.some(({ secret }) => secret) ? ARCHIVE_FORMAT : 1,
      version: joute.version,
      madeAt: new Date().toISOString(),
      contest: published,
      teams: teams.map(({ id, number, name, withdrawnAt }) => ({
        id,
        number,
        name,
        withdrawnAt: withdrawnAt?.toISOString() ?? null,
      })),
      references,
      tournaments,
    };
    return {
      manifest,
      contest,
      tournaments: snapshots.map(({ view, crossTable }) => ({ view, crossTable: crossTable() })),
    };
  };
  return db.$transaction(read, { isolationLevel: 'RepeatableRead' });
}

async function readTournament(tx: Transaction, { tournament, view }: Snapshot): Promise<ArchivedTournament> {
  const { id } = tournament;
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
    // The deals are told to nobody until the entries are fixed.
    secret: (matchesTotal > 0 && tournament.secret) || undefined,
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
