import { readStored } from '#api/messages/message.ts';
import type { TournamentSummary } from '#api/tournaments.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import type { Batch, TournamentPlan } from '#core/ranking/formats/format.ts';
import { type Entrant, makePlan } from '#core/ranking/formats/planner.ts';
import type { Qualification, Terms } from '#core/ranking/terms.ts';
import { Prisma, type Series, type TournamentRow, type Transaction } from '#store/database.ts';
import { PRIORITY } from '#store/tasks.ts';
import { type Call, idIn } from '../http/call.ts';
import { found } from '../http/errors.ts';

/** A tournament's row, together with its series and what it needs of its stage and its contest. */
export interface Tournament extends Omit<Series, 'kind'>, Omit<TournamentRow, 'terms' | 'qualification'> {
  readonly terms: Terms;
  readonly qualification: Qualification | null;
  /** The key and the name of its stage. */
  readonly kind: string;
  readonly name: string;
  /** Its stage gives points. */
  readonly isFinal: boolean;
  readonly slug: string;
  readonly opensAt: Date | null;
}

/** A contest's tournaments, newest first. The contest is given by its id, or by one of its tournaments. */
export function listTournaments(
  tx: Transaction,
  of: { contestId: number } | { tournamentId: number },
): Promise<Tournament[]> {
  const contestId =
    'contestId' in of
      ? of.contestId
      : Prisma.sql`(SELECT "contestId" FROM "Tournament" WHERE id = ${of.tournamentId})`;
  return tx.$queryRaw`
    SELECT t.*, s.status::text, s."gameVersion", s.settings, s."matchesTotal", s."matchesDone", s."judgedMs", s."requestsMs",
      s."matchesWritten", s.reason, s."startedAt", s."finishedAt",
      stage.key AS kind, stage.name, stage.weight > 0 AS "isFinal", c.slug, c."opensAt"
    FROM "Tournament" t JOIN "Series" s ON s.id = t."seriesId" JOIN "Stage" stage ON stage.id = t."stageId"
      JOIN "Contest" c ON c.id = t."contestId"
    WHERE t."contestId" = ${contestId} ORDER BY t.id DESC`;
}

export async function readTournament(tx: Transaction, tournamentId: number): Promise<Tournament> {
  const siblings = await listTournaments(tx, { tournamentId });
  return found(
    siblings.find(({ id }) => id === tournamentId),
    'not-found.tournament',
  );
}

export function tournamentIn(call: Call): Promise<Tournament> {
  return readTournament(call.db, idIn(call));
}

/** The tournament that a match is in, or that it was played again for. A friendly has none. */
export async function tournamentOfMatch(tx: Transaction, matchId: number): Promise<Tournament> {
  const [row] = await tx.$queryRaw<{ id: number | null }[]>`
    SELECT coalesce(t.id, r."tournamentId") AS id FROM "Match" m
      LEFT JOIN "Tournament" t ON t."seriesId" = m."seriesId" LEFT JOIN "Rejudge" r ON r."seriesId" = m."seriesId"
    WHERE m.id = ${matchId}`;
  return readTournament(tx, found(row?.id, 'not-found.match'));
}

/**
 * Runs a statement that inserts matches of a tournament or of its rejudge, and gives each of them a task.
 * `order` lists the matches' indexes in the order in which to play them.
 */
export async function writeWithTasks(
  tx: Transaction,
  { contestId, isFinal }: Tournament,
  insert: Prisma.Sql,
  order: readonly number[] = [],
): Promise<void> {
  await tx.$executeRaw`
    WITH written AS (${insert} RETURNING id, "seriesId")
    INSERT INTO "Task" (kind, priority, "contestId", "seriesId", "matchId")
    SELECT 'match', ${isFinal ? PRIORITY.final : PRIORITY.indicative}::int, ${contestId}::int, "seriesId", id
    FROM (SELECT *, row_number() OVER (ORDER BY id) - 1 AS index FROM written) m
      LEFT JOIN unnest(${order}::int[]) WITH ORDINALITY AS o(index, turn) USING (index)
    ORDER BY turn, id`;
}

/** `siblings` are the tournaments of the same contest. */
export function summarizeTournament(
  tournament: Tournament,
  siblings: readonly Tournament[],
): Omit<TournamentSummary, 'outOfDate'> {
  const { id, kind, name, isFinal, terms, status, matchesDone, matchesTotal, startedAt, sealed } = tournament;
  const { text: reason = null, said = null } =
    tournament.reason === null ? {} : readStored(tournament.reason);
  const replaced =
    status === 'finished' &&
    siblings.some((other) => other.kind === kind && other.status === 'finished' && other.id > id);
  return {
    id,
    kind,
    name,
    format: terms.format,
    isFinal,
    status,
    matchesDone,
    matchesTotal,
    startedAt: startedAt.toISOString(),
    reason,
    said,
    replaced,
    sealed,
  };
}

export function planOfTournament(tournament: Tournament, lineup: readonly Entrant[]): TournamentPlan {
  const { terms, qualification, seed } = tournament;
  return makePlan({ ...terms, ...qualification }, { settings: settingsOf(tournament), seed }, lineup);
}

/** A tournament's batches, in order, after the first `known`. */
export async function readBatches(tx: Transaction, seriesId: number, known = 0): Promise<Batch[]> {
  return tx.$queryRaw`SELECT round, size, fixtures FROM "Batch" WHERE "seriesId" = ${seriesId} AND number > ${known} ORDER BY number`;
}
