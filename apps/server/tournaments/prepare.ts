import { scheduleMatches } from '#core/pairings.ts';
import { deriveSeed } from '#core/random.ts';
import type { Database, Tournament, Transaction } from '#store/database.ts';
import { settingsOf } from '../contests/contests.ts';
import type { Platform } from '../platform.ts';
import { tooFewEntries } from './start.ts';

interface Pinned {
  readonly teamId: number;
  readonly submissionId: number;
  readonly isAccepted: boolean;
}

export async function prepareTournaments({ db }: Platform): Promise<void> {
  const preparing = await db.tournament.findMany({ where: { status: 'preparing' } });
  await Promise.all(preparing.map((tournament) => prepareTournament(db, tournament)));
}

/** Once the uploads that count are checked, pins the entries and writes every match, all or nothing. */
async function prepareTournament(db: Database, tournament: Tournament): Promise<void> {
  const { id, contestId, lastSubmissionId } = tournament;
  // Each team's newest upload before the cut-off that is not rejected. A verdict never changes.
  const pinned = await db.$queryRaw<Pinned[]>`
    SELECT DISTINCT ON (s."teamId") s."teamId", s.id AS "submissionId", s.status = 'accepted' AS "isAccepted"
    FROM "Submission" s JOIN "Team" team ON team.id = s."teamId"
    WHERE team."contestId" = ${contestId} AND s.id <= ${lastSubmissionId} AND s.status <> 'rejected'
    ORDER BY s."teamId", s.id DESC`;
  if (pinned.some(({ isAccepted }) => !isAccepted)) return;

  const where = { id, status: 'preparing' } as const;
  if (pinned.length < 2) {
    await db.tournament.updateMany({
      where,
      data: { status: 'cancelled', reason: tooFewEntries(pinned.length) },
    });
    return;
  }
  await db.$transaction(async (tx) => {
    const { count } = await tx.tournament.updateMany({ where, data: { status: 'running' } });
    if (count === 1) await writeMatches(tx, tournament, pinned);
  });
}

async function writeMatches(tx: Transaction, tournament: Tournament, pinned: Pinned[]): Promise<void> {
  const { id, seed } = tournament;
  const entries = await tx.entry.createManyAndReturn({
    data: pinned.map(({ teamId, submissionId }) => ({ tournamentId: id, teamId, submissionId })),
  });
  const matches = scheduleMatches(
    entries.map((entry) => entry.id),
    settingsOf(tournament).matchesPerPairing,
  );
  // Halved to fit a signed column.
  const seeds = matches.map((_, index) => deriveSeed(seed, index) >>> 1);
  await tx.$executeRaw`
    INSERT INTO "Match" ("tournamentId", "firstId", "secondId", seed)
    SELECT ${id}::int, * FROM unnest(
      ${matches.map(([first]) => first)}::int[], ${matches.map(([, second]) => second)}::int[], ${seeds}::int[])`;
  await tx.tournament.update({ where: { id }, data: { matchesTotal: matches.length } });
}
