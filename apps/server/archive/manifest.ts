import { isDeepStrictEqual } from 'node:util';
import joute from 'joute/package.json' with { type: 'json' };
import type { SiteContest } from '#api/archive-site.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import { ARCHIVE_FORMAT, type ArchivedTournament, type Manifest } from '#core/ranking/archive.ts';
import type { Database, Team, Transaction } from '#store/database.ts';
import { readContest, viewContest } from '../contests/contests.ts';
import { readSnapshot, type Snapshot } from '../tournaments/scoreboard.ts';
import { readTotals } from '../tournaments/totals.ts';

/** A contest as it was at one moment. */
export interface Moment extends Pick<SiteContest, 'contest' | 'tournaments' | 'totals'> {
  readonly manifest: Manifest;
}

type ArchivedTeam = Team & { readonly adjustments: readonly { points: number; at: Date }[] };

/** It takes no transaction, which would block the embedded database. Each tournament is as its own snapshot has it. */
export async function readMoment(db: Database, contestId: number): Promise<Moment> {
  const readTeams = (): Promise<ArchivedTeam[]> =>
    db.team.findMany({
      where: { contestId },
      orderBy: { number: 'asc' },
      include: { adjustments: { select: { points: true, at: true }, orderBy: { id: 'asc' } } },
    });
  const ids = await db.tournament.findMany({
    where: { contestId },
    orderBy: { id: 'asc' },
    select: { id: true },
  });
  const whole = await readContest(db, contestId);
  const contest = viewContest(whole);
  const everyone = await readTeams();
  const shown: Moment['tournaments'][number][] = [];
  const tournaments: ArchivedTournament[] = [];
  for (const { id } of ids) {
    const snapshot = await readSnapshot(db, id);
    const { view, withRanges, crossTable } = snapshot;
    shown.push({
      view: view.showsRanges ? { ...view, standings: withRanges() } : view,
      crossTable: crossTable(),
      rounds: snapshot.rounds,
    });
    tournaments.push(await readTournament(db, snapshot));
  }
  const views = shown.map(({ view }) => view).toReversed();
  const totals = await readTotals(db, whole, { withSealed: false, views });
  // The standings and the totals would not verify if a team was renamed, disqualified or adjusted meanwhile.
  const now = new Map((await readTeams()).map((team) => [team.id, team]));
  const hasChanged = ({ id, name, disqualified, adjustments }: ArchivedTeam): boolean =>
    now.get(id)?.name !== name ||
    now.get(id)?.disqualified !== disqualified ||
    !isDeepStrictEqual(now.get(id)?.adjustments, adjustments);
  const isAdjusted = everyone.some(({ adjustments }) => adjustments.length > 0);
  const known = new Set(everyone.map(({ id }) => id));
  const hasNewcomer = isAdjusted && totals.rows.some(({ teamId }) => !known.has(teamId));
  if (everyone.some(hasChanged) || hasNewcomer) return readMoment(db, contestId);

  const references = everyone.filter(({ isReference }) => isReference).map(({ id, name }) => ({ id, name }));
  const { announcements: _, ...published } = contest;
  const manifest: Manifest = {
    joute: 'archive',
    format: ARCHIVE_FORMAT,
    version: joute.version,
    madeAt: new Date().toISOString(),
    contest: published,
    teams: everyone
      .filter(({ isReference }) => !isReference)
      .map(({ id, number, name, withdrawnAt, disqualified, adjustments }) => ({
        id,
        number,
        name,
        withdrawnAt: withdrawnAt?.toISOString() ?? null,
        ...(disqualified !== null && { disqualified: true }),
        ...(adjustments.length > 0 && {
          adjustments: adjustments.map(({ points, at }) => ({ points, at: at.toISOString() })),
        }),
      })),
    references,
    tournaments,
    ...(isAdjusted && { totals: totals.rows }),
  };
  return { manifest, contest, tournaments: shown, totals };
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
  const { kind, status, replaced, sealed, reason, startedAt, matchesDone, matchesTotal } = view;
  return {
    ...{ id, kind, status, replaced, sealed, reason, startedAt },
    ...{ isFinal, terms, qualification: qualification ?? undefined },
    finishedAt: tournament.finishedAt?.toISOString() ?? null,
    gameVersion: tournament.gameVersion,
    settings: settingsOf(tournament),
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
    standings: view.standings.map(({ low: _, high: __, teamId: ___, ...row }) => row),
    rejudges: rejudges.map(({ id, subject, createdAt, series }) => ({
      id,
      subject,
      createdAt: createdAt.toISOString(),
      matches: series.matchesTotal,
    })),
  };
}
