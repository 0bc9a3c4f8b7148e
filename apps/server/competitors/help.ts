// Which teams need a teacher's help. Each question is one query for all the teams, and none goes through the matches.
import type { MessageKey } from '#api/messages/message.ts';
import type { HelpRow } from '#api/progress.ts';
import type { Database, Stage } from '#store/database.ts';
import { COMPETING, type Entry, findEntries } from '#store/entries.ts';
import type { WholeContest } from '../contests/contests.ts';
import { stagesForPoints } from '../contests/stages.ts';
import { deadlineFor } from '../submissions/extensions.ts';
import { listTournaments, summarizeTournament, type Tournament } from '../tournaments/tournaments.ts';

const DAY_MS = 86_400_000;
const IDLE_DAYS = 7;
/** Anyone has an upload or two rejected on the way to one that works. */
const REJECTIONS = 3;

/** The teams that have a mark, by number. One that can no longer upload, or will play no more, has none. */
export async function findTeamsToHelp(
  db: Database,
  contest: WholeContest,
  now = new Date(),
): Promise<HelpRow[]> {
  const { id: contestId, deadline, opensAt } = contest;
  const competing = { contestId, isReference: false, ...COMPETING };
  const teams = await db.team.findMany({ where: competing, orderBy: { number: 'asc' } });
  const runs = await listTournaments(db, { contestId });
  const uploads = await readUploads(db, contestId);
  const faults = await findFaults(db, await findEntries(db, competing), runs);
  const awaiting = stagesAwaitingUploads(contest.stages, runs);

  return teams.flatMap((team) => {
    const { id: teamId, createdAt } = team;
    const isAhead = (time: Date | null): boolean =>
      now.getTime() < (deadlineFor(team, time)?.getTime() ?? Infinity);
    if (!isAhead(deadline)) return [];
    const isUploadAwaited = awaiting.some((stage) => isAhead(stage.deadline));
    const { latestAt, rejections = 0 } = uploads.get(teamId) ?? {};
    const idleSince = Math.max(...[createdAt, opensAt, latestAt].map((time) => time?.getTime() ?? 0));
    const idleDays = Math.floor((now.getTime() - idleSince) / DAY_MS);
    const marks = {
      idleDays: isUploadAwaited && idleDays >= IDLE_DAYS ? idleDays : null,
      rejections: rejections >= REJECTIONS ? rejections : null,
      fault: faults.get(teamId) ?? null,
    };
    return Object.values(marks).every((mark) => mark === null) ? [] : { teamId, ...marks };
  });
}

/** The stages still to come that matter, and that every team plays. */
function stagesAwaitingUploads(stages: readonly Stage[], runs: readonly Tournament[]): Stage[] {
  const forPoints = stagesForPoints(stages);
  return (forPoints.length > 0 ? forPoints : stages).filter(({ id, fromId, startsAt, fired }) => {
    const hasRun = runs.some(({ stageId, status }) => stageId === id && status !== 'cancelled');
    const isToCome = !hasRun || (startsAt !== null && !fired);
    return isToCome && fromId === null;
  });
}

interface Uploads {
  readonly teamId: number;
  readonly latestAt: Date | null;
  /** Since its last upload that passed the check. One that an organizer has set aside did pass. */
  readonly rejections: number;
}

async function readUploads(db: Database, contestId: number): Promise<Map<number, Uploads>> {
  const rows = await db.$queryRaw<Uploads[]>`
    SELECT team.id AS "teamId",
      (SELECT "receivedAt" FROM "Submission" WHERE "teamId" = team.id ORDER BY id DESC LIMIT 1) AS "latestAt",
      (SELECT count(*)::int FROM "Submission" WHERE "teamId" = team.id AND status = 'rejected' AND id > coalesce((
        SELECT id FROM "Submission" WHERE "teamId" = team.id AND (status = 'accepted' OR message = ${'set-aside' satisfies MessageKey})
        ORDER BY id DESC LIMIT 1), 0)) AS rejections
    FROM "Team" team WHERE "contestId" = ${contestId}`;
  return new Map(rows.map((row) => [row.teamId, row]));
}

/**
 * For each team, the latest match in which its entry made a fault, in a tournament or on the ladder.
 * A run that was cancelled or replaced is left out, since its faults may have come from the organizers' settings or machines.
 */
async function findFaults(
  db: Database,
  entries: readonly Entry[],
  runs: readonly Tournament[],
): Promise<Map<number, HelpRow['fault']>> {
  const uploads = entries.map(({ submissionId }) => submissionId);
  const standing = runs.filter(
    (run) => run.status !== 'cancelled' && !summarizeTournament(run, runs).replaced,
  );
  // A rejudge's copy never counts. An entry that has left the ladder is in no series.
  const played = await db.$queryRaw<{ teamId: number; id: number; key: string | null }[]>`
    SELECT DISTINCT ON (p."teamId") p."teamId", m.id, m.key
    FROM "Participant" p, LATERAL (
      SELECT m.id, m.key FROM "Fault" f, LATERAL (SELECT id, key, "originalId" FROM "Match" WHERE id = f."matchId" LIMIT 1) m
      WHERE f."participantId" = p.id AND m."originalId" IS NULL ORDER BY f."matchId" DESC LIMIT 1
    ) m
    WHERE p."submissionId" = ANY(${uploads}::int[]) AND (p."seriesId" = ANY(${standing.map(({ seriesId }) => seriesId)}::int[])
      OR p."seriesId" IN (SELECT id FROM "Series" WHERE kind = 'ladder' AND status = 'running'))
    ORDER BY p."teamId", m.id DESC`;
  return new Map(
    played.map(({ teamId, id, key }) => [teamId, key === null ? { match: id } : { friendly: key }]),
  );
}
