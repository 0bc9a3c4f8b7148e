import type { MessageKey } from '#api/messages/message.ts';
import type { Game } from '#core/game/game.ts';
import { secretOfDeal } from '#core/match/secret.ts';
import { CrossTable } from '#core/ranking/cross-table.ts';
import type { PlannedMatch } from '#core/ranking/formats/format.ts';
import { FORMATS } from '#core/ranking/formats/index.ts';
import type { Database, Participant, Transaction } from '#store/database.ts';
import type { Entry } from '#store/entries.ts';
import { findPinnedEntries } from '#store/entries.ts';
import { settingsOf } from '../contests/settings.ts';
import type { Platform } from '../http/platform.ts';
import { findObstacle } from './start.ts';
import type { Tournament } from './tournaments.ts';
import { listTournaments, writeTasks } from './tournaments.ts';

export async function prepareTournaments({ db, games }: Platform): Promise<void> {
  const contests = await db.contest.findMany({
    where: { series: { some: { kind: 'tournament', status: 'preparing' } } },
  });
  for (const { id: contestId, game } of contests) {
    for (const tournament of (await listTournaments(db, { contestId })).toReversed())
      if (tournament.status === 'preparing') await prepareTournament(db, tournament, games.get(game)?.game);
  }
}

/** The names of the teams whose upload is not accepted yet. A rejected one gives way to an older one at the next reading. */
export async function teamsAwaited(tx: Transaction, entries: readonly Entry[]): Promise<string[]> {
  const unchecked = {
    id: { in: entries.map(({ submissionId }) => submissionId) },
    status: { not: 'accepted' },
  } as const;
  const teams = await tx.team.findMany({
    where: { submissions: { some: unchecked } },
    orderBy: { id: 'asc' },
  });
  return teams.map(({ name }) => name);
}

/** Once the uploads that count are checked, pins the entries and writes the first matches, all or nothing. */
async function prepareTournament(
  db: Database,
  tournament: Tournament,
  game: Game | undefined,
): Promise<void> {
  const { id, contestId, seriesId, seed } = tournament;
  const entries = await findPinnedEntries(db, tournament);
  if ((await teamsAwaited(db, entries)).length > 0) return;

  const where = { id: seriesId, status: 'preparing' } as const;
  const obstacle = await findObstacle(db, entries, settingsOf(tournament), tournament.isFinal);
  if (obstacle !== null || game === undefined) {
    const reason: MessageKey = obstacle ?? 'cancelled.no-game';
    await db.series.updateMany({ where, data: { status: 'cancelled', reason } });
    return;
  }
  const results = new CrossTable(entries.length);
  const matches = FORMATS[tournament.format].nextMatches({
    game,
    settings: settingsOf(tournament),
    seed,
    results,
    matchesPlanned: 0,
  });
  await db.$transaction(async (tx) => {
    const { count } = await tx.series.updateMany({
      where,
      data: { status: 'running', matchesTotal: matches.length },
    });
    if (count === 0) return;
    const withdrawn = await tx.team.findMany({
      where: { contestId, withdrawnAt: { not: null }, id: { notIn: entries.map(({ teamId }) => teamId) } },
    });
    await tx.tournament.update({
      where: { id },
      data: { withdrawnTeamIds: withdrawn.map((team) => team.id) },
    });
    const participants = await tx.participant.createManyAndReturn({
      data: entries.map((entry) => ({ ...entry, kind: 'upload', seriesId })),
    });
    await writeMatches(tx, tournament, matches, participants);
    await writeTasks(tx, tournament, seriesId);
  });
}

async function writeMatches(
  tx: Transaction,
  { seriesId, secret }: Tournament,
  matches: readonly PlannedMatch[],
  participants: readonly Participant[],
): Promise<void> {
  // Thousands of matches share a few openings, so each opening is sent once.
  const openings = [...new Set(matches.map(({ opening }) => opening))];
  const places = new Map(openings.map((opening, place) => [opening, place]));
  const deals = secret === null ? 0 : 1 + matches.reduce((last, { deal }) => Math.max(last, deal), 0);
  const secrets = Array.from({ length: deals }, (_, deal) => secretOfDeal(String(secret), deal));
  await tx.$executeRaw`
    INSERT INTO "Match" ("seriesId", seats, seed, opening, secret)
    SELECT ${seriesId}::int, string_to_array(seats, ' ')::int[], seed, ${JSON.stringify(openings)}::text::jsonb -> opening,
      (${secrets}::text[])[deal + 1]
    FROM unnest(
      ${matches.map(({ seats }) => seats.map((entry) => participants[entry].id).join(' '))}::text[],
      ${matches.map(({ seed }) => seed)}::int[], ${matches.map(({ opening }) => places.get(opening))}::int[],
      ${matches.map(({ deal }) => deal)}::int[]
    ) AS m(seats, seed, opening, deal)`;
}
