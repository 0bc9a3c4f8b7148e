import joute from 'joute/package.json' with { type: 'json' };
import type { SiteContest } from '#api/archive-site.ts';
import { extensionOf } from '#core/languages.ts';
import { ARCHIVE_FORMAT, type ArchivedTournament, type Manifest } from '#core/ranking/archive.ts';
import { FIRST_STAGES } from '#core/ranking/stages.ts';
import type { Database, Team, Transaction } from '#store/database.ts';
import { readContest, viewContest } from '../contests/contests.ts';
import { viewSettings } from '../contests/settings.ts';
import { readSnapshot, type Snapshot } from '../tournaments/scoreboard.ts';

/** A contest as it was at one moment. */
export interface Moment extends Pick<SiteContest, 'contest' | 'tournaments'> {
  readonly manifest: Manifest;
}

/** It takes no transaction, which would block the embedded database. Each tournament is as its own snapshot has it. */
export async function readMoment(db: Database, contestId: number): Promise<Moment> {
  const readTeams = (): Promise<Team[]> =>
    db.team.findMany({ where: { contestId }, orderBy: { number: 'asc' } });
  const ids = await db.tournament.findMany({
    where: { contestId },
    orderBy: { id: 'asc' },
    select: { id: true },
  });
  const contest = viewContest(await readContest(db, contestId));
  const everyone = await readTeams();
  const shown: Moment['tournaments'][number][] = [];
  const tournaments: ArchivedTournament[] = [];
  for (const { id } of ids) {
    const snapshot = await readSnapshot(db, id);
    const { view, withRanges, crossTable } = snapshot;
    shown.push({
      view: view.showsRanges ? { ...view, standings: withRanges() } : view,
      crossTable: crossTable(),
    });
    tournaments.push(await readTournament(db, snapshot));
  }
  // The standings name the teams, so one that was renamed meanwhile would not verify.
  const now = new Map((await readTeams()).map(({ id, name }) => [id, name]));
  if (everyone.some(({ id, name }) => now.get(id) !== name)) return readMoment(db, contestId);

  const references = everyone.filter(({ isReference }) => isReference).map(({ id, name }) => ({ id, name }));
  const { announcements: _, ...published } = contest;
  const manifest: Manifest = {
    joute: 'archive',
    format: references.length === 0 && tournaments.every(isOfFirstFormat) ? 1 : ARCHIVE_FORMAT,
    version: joute.version,
    madeAt: new Date().toISOString(),
    contest: published,
    teams: everyone
      .filter(({ isReference }) => !isReference)
      .map(({ id, number, name, withdrawnAt }) => ({
        id,
        number,
        name,
        withdrawnAt: withdrawnAt?.toISOString() ?? null,
      })),
    references,
    tournaments,
  };
  return { manifest, contest, tournaments: shown };
}

function isOfFirstFormat({ kind, isFinal, terms, secret, settings, entries }: ArchivedTournament): boolean {
  if (entries.some(({ fileName }) => extensionOf(fileName) !== '.ts')) return false;
  const isAsItBegan = FIRST_STAGES.some(({ key, weight }) => key === kind && weight > 0 === isFinal);
  return (
    isAsItBegan && terms.format === 'round-robin' && !terms.listsBySeed && !secret && !settings.drawWorth
  );
}

async function readTournament(tx: Transaction, { tournament, view }: Snapshot): Promise<ArchivedTournament> {
  const { id, isFinal, terms, qualification, matchesWritten } = tournament;
  const entries = await tx.participant.findMany({
    // One that was still preparing may have been given its entries since.
    where: { seriesId: tournament.matchesTotal > 0 ? tournament.seriesId : 0 },
    orderBy: { id: 'asc' },
    include: {
      submission: { select: { id: true, teamId: true, fileName: true, receivedAt: true, sha256: true } },
    },
  });
  const rejudges = await tx.rejudge.findMany({
    where: { tournamentId: id, status: 'applied' },
    orderBy: { id: 'asc' },
    take: tournament.revision,
    include: { series: true },
  });
  const { kind, status, replaced, sealed, reason, startedAt, matchesDone, matchesTotal, standings } = view;
  return {
    ...{ id, kind, status, replaced, sealed, reason, startedAt },
    ...{ isFinal, terms, qualification: qualification ?? undefined },
    finishedAt: tournament.finishedAt?.toISOString() ?? null,
    gameVersion: tournament.gameVersion,
    settings: viewSettings(tournament),
    seed: tournament.seed,
    // The deals are told to nobody until the entries are fixed.
    secret: (matchesTotal > 0 && tournament.secret) || undefined,
    matchesDone,
    matchesTotal,
    matchesWritten,
    house: entries.flatMap(({ id, house }) => (house === null ? [] : { id, name: house })),
    entries: entries.flatMap(({ id, submission }) => {
      if (submission === null) return [];
      const { id: submissionId, teamId, fileName, receivedAt, sha256 } = submission;
      return { id, teamId, submissionId, fileName, receivedAt: receivedAt.toISOString(), sha256 };
    }),
    standings: standings.map(({ low: _, high: __, ...row }) => row),
    rejudges: rejudges.map(({ id, subject, createdAt, series }) => ({
      id,
      subject,
      createdAt: createdAt.toISOString(),
      matches: series.matchesTotal,
    })),
  };
}
