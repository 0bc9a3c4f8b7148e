import type { ContestSettings } from '#core/match/settings.ts';
import type { Forecast } from '#core/organizer-api.ts';
import { forecastMs, type Pace, type PairingWork, setupLeftMs } from '#core/ranking/forecast.ts';
import type { Contest, Database, Tournament } from '#store/database.ts';
import { settingsOf } from '../contests/settings.ts';

export type Workload = Omit<Forecast, 'cores' | 'durationMs'>;

/** Two uploads by id, the lower first. */
interface Pair {
  readonly a: number;
  readonly b: number;
}

interface Timed extends Pair {
  measuredMs: number | null;
}

const keyOf = ({ a, b }: Pair): string => `${a} ${b}`;

const uploadsIn = (pairs: Pair[]): number[] => [...new Set(pairs.flatMap(({ a, b }) => [a, b]))];

/** Of a tournament of the present entries. */
export async function workAhead(db: Database, contest: Contest, cores: number): Promise<Workload> {
  const settings = settingsOf(contest);
  const entries = await db.$queryRaw<{ id: number }[]>`
    SELECT max(s.id) AS id FROM "Submission" s JOIN "Team" team ON team.id = s."teamId"
    WHERE team."contestId" = ${contest.id} AND team."withdrawnAt" IS NULL AND s.status = 'accepted'
    GROUP BY team.id ORDER BY 1`;
  const ids = entries.map(({ id }) => id);
  const times = await earlierTimes(db, contest.id, settings, ids);
  const pairs = ids.flatMap((a, index) =>
    ids.slice(index + 1).map((b) => ({
      a,
      b,
      measuredMs: times.get(keyOf({ a, b })) ?? null,
      matchesLeft: settings.matchesPerPairing,
    })),
  );
  const work = await weigh(db, pairs, settings);
  const setupMs = setupLeftMs({
    ...settings,
    entries: ids.length,
    matchesDone: 0,
    cores,
    firstSetupMs: null,
  });
  return { ...work, coreMs: work.coreMs + setupMs };
}

export async function workLeft(db: Database, tournament: Tournament, cores: number): Promise<Workload> {
  const settings = settingsOf(tournament);
  const pairs = await pairingsOf(db, tournament);
  // Only to begin with: its own matches know today's machines.
  if (pairs.every(({ measuredMs }) => measuredMs === null)) {
    const times = await earlierTimes(db, tournament.contestId, settings, uploadsIn(pairs));
    for (const pair of pairs) pair.measuredMs = times.get(keyOf(pair)) ?? null;
  }
  const work = await weigh(db, pairs, settings);
  const { id: tournamentId, matchesDone } = tournament;
  const { _avg } = await db.match.aggregate({
    where: { tournamentId, finishOrder: { lte: 2 * pairs.length } },
    _avg: { setupMs: true },
  });
  const setupMs = setupLeftMs({
    ...settings,
    entries: uploadsIn(pairs).length,
    matchesDone,
    cores,
    firstSetupMs: _avg.setupMs,
  });
  // Teams' requests will go on taking the share that they have had.
  const share = tournament.judgedMs === 0 ? 0 : Math.min(1 / 9, tournament.lentMs / tournament.judgedMs);
  return { ...work, coreMs: (work.coreMs + setupMs) * (1 + share) };
}

/** From the ladder, and from the last tournament that had these settings. */
async function earlierTimes(
  db: Database,
  contestId: number,
  settings: ContestSettings,
  ids: number[],
): Promise<Map<string, number | null>> {
  const last = await db.tournament.findFirst({
    where: { contestId, status: 'finished', settings: { equals: { ...settings } } },
    orderBy: { id: 'desc' },
  });
  const timed = [...(await timedInPractice(db, ids)), ...(last === null ? [] : await pairingsOf(db, last))];
  return new Map(timed.map((pair) => [keyOf(pair), pair.measuredMs]));
}

function pairingsOf(db: Database, { id }: Tournament): Promise<(Timed & { matchesLeft: number })[]> {
  return db.$queryRaw`
    SELECT least(x."submissionId", y."submissionId") AS a, greatest(x."submissionId", y."submissionId") AS b,
      avg(m."playMs") AS "measuredMs", (count(*) FILTER (WHERE NOT m.finished))::int AS "matchesLeft"
    FROM "Match" m JOIN "Entry" x ON x.id = m."firstId" JOIN "Entry" y ON y.id = m."secondId"
    WHERE m."tournamentId" = ${id} AND m."rejudgeId" IS NULL GROUP BY 1, 2`;
}

function timedInPractice(db: Database, ids: number[]): Promise<Timed[]> {
  return db.$queryRaw`
    SELECT least("submissionId", "rivalId") AS a, greatest("submissionId", "rivalId") AS b, avg("judgedMs") AS "measuredMs"
    FROM "Friendly" WHERE purpose = 'ladder' AND status = 'finished' AND NOT retired AND "submissionId" = ANY(${ids}::int[])
    GROUP BY 1, 2`;
}

async function weigh(
  db: Database,
  pairs: (Timed & { matchesLeft: number })[],
  { moveMs, maxTurns }: ContestSettings,
): Promise<Workload> {
  const uploads = await db.submission.findMany({
    where: { id: { in: uploadsIn(pairs) } },
    select: { id: true, decisionMs: true, turns: true },
  });
  const checked = new Map(uploads.map((upload) => [upload.id, upload]));
  // An upload that its check did not time is taken to use its whole budget.
  const paceOf = (id: number): Pace => ({
    decisionMs: Math.min(moveMs, checked.get(id)?.decisionMs ?? moveMs),
    turns: Math.min(maxTurns, checked.get(id)?.turns ?? 0),
  });
  const pairings = pairs.map(
    ({ a, b, ...work }): PairingWork => ({ ...work, paces: [paceOf(a), paceOf(b)] }),
  );
  const matches = pairs.reduce((sum, { matchesLeft }) => sum + matchesLeft, 0);
  return {
    matches,
    pairings: pairs.length,
    pairingsTimed: pairs.filter(({ measuredMs }) => measuredMs !== null).length,
    coreMs: forecastMs(pairings, maxTurns),
    worstCoreMs: matches * maxTurns * moveMs,
  };
}
