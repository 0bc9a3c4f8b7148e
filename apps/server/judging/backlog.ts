// The tasks that are waiting, as far as the dispatcher needs to look ahead.
// Only those of the server's `games` are listed. Workers would refuse the others again and again, ahead of work that they can do.

import { LIMITS } from '#core/limits.ts';
import { longestMoveMs } from '#core/match/settings.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import type { Database } from '#store/database.ts';
import { type Entry, findEntries, findPinnedEntries } from '#store/entries.ts';
import type { Offer } from '#store/queue.ts';
import type { JudgingTime, TeamRequest } from './request-queue.ts';

/** Of each series, this many matches are in the queue at once, besides one for each joined core. */
const SERIES_WINDOW = 400;
/** Only this many of a team's practice matches are queued at once, so that teams take turns. */
const PRACTICE_WINDOW = 6;

interface RequestRow extends Pick<TeamRequest, 'id' | 'kind' | 'contestId' | 'teamId' | 'isStarted'> {
  readonly submissionId: number | null;
  readonly isWholeMatch: boolean;
  /** How many a try is asked after its match. */
  readonly exercises: number;
  readonly settings: unknown;
}

export async function waitingRequests(db: Database, games: string[]): Promise<TeamRequest[]> {
  const rows = await db.$queryRaw<RequestRow[]>`
    SELECT task.id, task.kind::text, task."contestId", task."teamId", task."submissionId", task.attempts > 0 AS "isStarted", c.settings,
      task.kind = 'check' OR task.draft IS NOT NULL AS "isWholeMatch",
      (SELECT count(*)::int FROM "Exercise" WHERE task.draft IS NOT NULL AND "teamId" = task."teamId") AS exercises
    FROM "Task" task JOIN "Contest" c ON c.id = task."contestId"
    WHERE task.kind IN ('check', 'request') AND NOT task.stuck AND c.game = ANY(${games}::text[])
    ORDER BY task."createdAt", task.id`;
  const teamIds = rows.filter(({ kind }) => kind === 'check').map(({ teamId }) => teamId);
  const { newest, pinned } = await uploadsThatMayPlay(db, teamIds);
  return rows.map(({ submissionId, isWholeMatch, exercises, settings: stored, ...request }) => {
    const settings = settingsOf({ settings: stored });
    const consultMs = LIMITS.recallMs + 2 * longestMoveMs(settings);
    return {
      ...request,
      holdsTournament: pinned.has(submissionId),
      hasNewer: submissionId !== null && !newest.has(submissionId),
      worstMs: isWholeMatch
        ? longestMoveMs(settings) * settings.maxTurns + (settings.coach ? exercises * consultMs : 0)
        : consultMs,
    };
  });
}

/** Of these teams: the newest uploads that are not rejected, and those that a tournament is preparing with. */
async function uploadsThatMayPlay(
  db: Database,
  teamIds: number[],
): Promise<Record<'newest' | 'pinned', Set<number | null>>> {
  if (teamIds.length === 0) return { newest: new Set(), pinned: new Set() };
  const newest = await findEntries(db, { id: { in: teamIds } }, { withUnchecked: true });
  const preparing = await db.tournament.findMany({ where: { series: { status: 'preparing' } } });
  const pinned = await Promise.all(preparing.map((tournament) => findPinnedEntries(db, tournament)));
  const idsOf = (entries: Entry[]): Set<number> => new Set(entries.map(({ submissionId }) => submissionId));
  return { newest: idsOf(newest), pinned: idsOf(pinned.flat()) };
}

export interface WaitingMatch extends Offer, Omit<JudgingTime, 'contestIds'> {
  readonly contestId: number;
  readonly seriesId: number;
  /** Teams' requests must leave time for it. That is false for a rejudge, and after a failure of the platform. */
  readonly isPressing: boolean;
}

/** Those of an earlier version of the rules are left out too. */
export function waitingMatches(db: Database, games: string[], joinedCores: number): Promise<WaitingMatch[]> {
  return db.$queryRaw`
    SELECT task.id, task.priority, task.problem IS NULL AND s.kind = 'tournament' AS "isPressing",
      s."contestId", s.id AS "seriesId", s."judgedMs", s."requestsMs"
    FROM "Series" s, LATERAL (
      SELECT id, priority, problem FROM "Task" WHERE kind = 'match' AND "seriesId" = s.id AND NOT stuck
      ORDER BY id LIMIT ${SERIES_WINDOW + joinedCores}
    ) task WHERE s.kind IN ('tournament', 'rejudge') AND s.status = 'running'
      AND s."gameVersion" = (SELECT "gameVersion" FROM "Contest" WHERE id = s."contestId" AND game = ANY(${games}::text[]))
    ORDER BY task.id`;
}

/** The next few practice tasks of each team, with those of its newest upload first. Coaching is short, and goes before matches. */
export function waitingPractice(db: Database, games: string[]): Promise<Offer[]> {
  return db.$queryRaw`
    SELECT id, priority FROM (
      SELECT task.id, task.priority,
        row_number() OVER (PARTITION BY task."teamId"
          ORDER BY coalesce(task."submissionId", owner."submissionId") DESC, m.id IS NOT NULL, task.id) AS place
      FROM "Task" task LEFT JOIN "Match" m ON m.id = task."matchId" LEFT JOIN "Participant" owner ON owner.id = m."ownerId"
      WHERE task.kind = 'practice' AND NOT task.stuck
        AND task."contestId" IN (SELECT id FROM "Contest" WHERE game = ANY(${games}::text[]))
    ) task WHERE place <= ${PRACTICE_WINDOW} ORDER BY place, id`;
}
