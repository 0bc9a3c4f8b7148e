import type { Game } from '#core/game/game.ts';
import { openingsOfPairing } from '#core/match/openings.ts';
import { matchSeed, scheduleMatches } from '#core/ranking/pairings.ts';
import type { Database, Tournament, Transaction } from '#store/database.ts';
import { settingsOf } from '../contests/settings.ts';
import type { Platform } from '../platform.ts';
import { tooFewEntries } from './start.ts';

interface Pinned {
  readonly teamId: number;
  readonly name: string;
  readonly submissionId: number;
  readonly isAccepted: boolean;
}

/** Each team's newest upload before the cut-off that is not rejected. A verdict never changes. */
export function pinnedUploads(
  db: Transaction,
  { contestId, lastSubmissionId }: Tournament,
): Promise<Pinned[]> {
  return db.$queryRaw`
    SELECT DISTINCT ON (s."teamId") s."teamId", team.name, s.id AS "submissionId", s.status = 'accepted' AS "isAccepted"
    FROM "Submission" s JOIN "Team" team ON team.id = s."teamId"
    WHERE team."contestId" = ${contestId} AND team."withdrawnAt" IS NULL
      AND s.id <= ${lastSubmissionId} AND s.status <> 'rejected'
    ORDER BY s."teamId", s.id DESC`;
}

export async function prepareTournaments({ db, games }: Platform): Promise<void> {
  const preparing = await db.tournament.findMany({
    where: { status: 'preparing' },
    include: { contest: true },
  });
  await Promise.all(
    preparing.map((tournament) =>
      prepareTournament(db, tournament, games.get(tournament.contest.game)?.game),
    ),
  );
}

/** Once the uploads that count are checked, pins the entries and writes every match, all or nothing. */
async function prepareTournament(
  db: Database,
  tournament: Tournament,
  game: Game | undefined,
): Promise<void> {
  const { id, contestId } = tournament;
  const pinned = await pinnedUploads(db, tournament);
  if (pinned.some(({ isAccepted }) => !isAccepted)) return;

  const where = { id, status: 'preparing' } as const;
  if (pinned.length < 2 || game === undefined) {
    const reason =
      game === undefined ? 'The server was started without its game.' : tooFewEntries(pinned.length);
    await db.tournament.updateMany({ where, data: { status: 'cancelled', reason } });
    return;
  }
  await db.$transaction(async (tx) => {
    const withdrawn = await tx.team.findMany({
      where: { contestId, withdrawnAt: { not: null }, id: { notIn: pinned.map(({ teamId }) => teamId) } },
    });
    const data = { status: 'running', withdrawnTeamIds: withdrawn.map((team) => team.id) } as const;
    const { count } = await tx.tournament.updateMany({ where, data });
    if (count === 1) await writeMatches(tx, game, tournament, pinned);
  });
}

async function writeMatches(
  tx: Transaction,
  game: Game,
  tournament: Tournament,
  pinned: Pinned[],
): Promise<void> {
  const { id, seed } = tournament;
  const settings = settingsOf(tournament);
  const entries = await tx.entry.createManyAndReturn({
    data: pinned.map(({ teamId, submissionId }) => ({ tournamentId: id, teamId, submissionId })),
  });
  const matches = scheduleMatches(
    entries.map((entry) => entry.id),
    settings.matchesPerPairing,
  );
  // Every pairing gets the same openings, so none is luckier than another.
  const openings = openingsOfPairing(game, settings, seed);
  const seeds = matches.map((_, index) => matchSeed(seed, index));
  await tx.$executeRaw`
    INSERT INTO "Match" ("tournamentId", "firstId", "secondId", seed, opening)
    SELECT ${id}::int, a, b, seed, ${JSON.stringify(openings)}::text::jsonb -> (number / 2) FROM unnest(
      ${matches.map((match) => match.entries[0])}::int[], ${matches.map((match) => match.entries[1])}::int[],
      ${seeds}::int[], ${matches.map(({ number }) => number)}::int[]) AS m(a, b, seed, number)`;
  await tx.tournament.update({ where: { id }, data: { matchesTotal: matches.length } });
}
