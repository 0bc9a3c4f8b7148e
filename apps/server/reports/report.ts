// An upload's report is made of its matches' digests at each reading, since who may see a match can change.
import { viewReport } from '#api/report-view.ts';
import type { ReportView } from '#api/reports.ts';
import type { ContestSettings } from '#core/match/settings.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import { chooseForCoach } from '#core/report/choice.ts';
import { opponentAmong } from '#core/report/matches.ts';
import { makeReport, type ReportedMatch } from '#core/report/report.ts';
import { sparingMeasures } from '#games/measures.ts';
import type { Database, Team } from '#store/database.ts';
import type { Call } from '../http/call.ts';
import { readSeats } from '../matches/participants.ts';
import type { ListedSubmission } from '../submissions/submissions.ts';
import { startCoaching } from './coaching.ts';
import { digestMatches, logMeasure } from './digests.ts';
import { type ListedMatch, linkTo, listOwnMatches } from './matches.ts';

/** The coach chooses best among all of an upload's practice matches. Where they are slow, it starts after this long. */
const COACH_WAITS_MS = 120_000;

type Upload = ListedSubmission & { team: Team };
type DigestedMatch = ListedMatch & ReportedMatch;

export async function readReport(call: Call, upload: Upload): Promise<ReportView> {
  const { db, games, logger } = call;
  const { id, team } = upload;
  const contest = await db.contest.findUniqueOrThrow({ where: { id: team.contestId } });
  const settings = settingsOf(contest);
  const game = games.get(contest.game);

  const list = (): ReturnType<typeof listOwnMatches> => listOwnMatches(call, { id, contestId: contest.id });
  let { matches, running } = await list();
  const undigested = matches.filter(({ status, facts }) => status === 'finished' && facts === null);
  if (undigested.length > 0) {
    await digestMatches(call, game, id, undigested);
    ({ matches, running } = await list());
  }
  const isCoached = ({ gameVersion }: ListedMatch): boolean =>
    settings.coach && gameVersion === game?.game.version;
  const digested = await readDigests(db, team, matches, isCoached);

  const unsettled = new Set<number | null>(running);
  const isYoung = Date.now() - upload.receivedAt.getTime() < COACH_WAITS_MS;
  for (const { tournament, status, facts } of matches)
    if (facts === null && (status === 'finished' || isYoung)) unsettled.add(tournament);
  const isCoaching = await coach(
    call,
    upload,
    digested.filter((match) => isCoached(match) && !unsettled.has(match.tournament)),
  );

  // A server that does not have the game plays none of its matches.
  const mayPlayMore =
    game !== undefined &&
    (running.length > 0 ||
      isYetToPractise(upload, settings) ||
      matches.some(({ status }) => status !== 'finished'));
  const hasMore = mayPlayMore || matches.some(({ status, facts }) => status === 'finished' && facts === null);
  const report = sparingMeasures(
    game,
    (loaded) => makeReport(digested, loaded?.artist, settings.seats),
    logMeasure(logger),
  );
  return {
    status: hasMore || isCoaching ? 'working' : 'ready',
    ...viewReport(report, ({ match, turn }) => ({
      from: linkTo(match),
      turn,
    })),
  };
}

function isYetToPractise({ status, practiced, task, team }: Upload, { practice }: ContestSettings): boolean {
  if (status === 'checking') return !task?.stuck;
  return status === 'accepted' && practice && !practiced && team.withdrawnAt === null;
}

async function readDigests(
  db: Database,
  team: Team,
  matches: readonly ListedMatch[],
  isCoached: (match: ListedMatch) => boolean,
): Promise<DigestedMatch[]> {
  const seatsOf = await readSeats(db, matches);
  return matches.flatMap((match): DigestedMatch | [] => {
    if (match.facts === null) return [];
    const others = seatsOf(match).filter(({ id }) => id !== match.ownId);
    return {
      ...match,
      digest: JSON.parse(match.facts),
      ...opponentAmong(others, team.name),
      mistake:
        match.coaching === 'done' && isCoached(match) ? JSON.parse(match.mistakeJson ?? 'null') : undefined,
    };
  });
}

/** Gives the coach the matches that it is still to look at, and says whether it has any. */
async function coach(call: Call, upload: Upload, matches: readonly DigestedMatch[]): Promise<boolean> {
  const isWaiting = ({ coaching }: DigestedMatch): boolean => coaching === 'waiting';
  // Those that wait count toward the coach's limit, as those that it has seen do.
  const chosen = chooseForCoach(
    matches.map((match) => (isWaiting(match) ? { ...match, mistake: null } : match)),
  );
  if (chosen.length > 0)
    await call.db.digest.updateMany({
      where: { submissionId: upload.id, matchId: { in: chosen.map(({ id }) => id) }, coaching: 'unasked' },
      data: { coaching: 'waiting' },
    });
  else if (!matches.some(isWaiting)) return false;
  await startCoaching(call, upload);
  return !upload.task?.stuck;
}
