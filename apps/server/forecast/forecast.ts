import type { Forecast } from '#api/organizing.ts';
import type { ContestSettings } from '#core/match/settings.ts';
import { forecastMs, type Pace, type PairingWork, setupLeftMs } from '#core/ranking/forecast.ts';
import type { Contest, Database } from '#store/database.ts';
import { findEntries } from '#store/entries.ts';
import { coresPresent } from '#store/workers.ts';
import { settingsOf } from '../contests/settings.ts';
import { findLadder } from '../practice/ladder.ts';
import type { Tournament } from '../tournaments/tournaments.ts';

type Workload = Omit<Forecast, 'cores' | 'durationMs'>;

/** The ids of two uploads, with the lower one first. */
interface Pair {
  readonly a: number;
  readonly b: number;
}

interface Timed extends Pair {
  measuredMs: number | null;
}

const keyOf = ({ a, b }: Pair): string => `${a} ${b}`;

const uploadsIn = (pairs: Pair[]): number[] => [...new Set(pairs.flatMap(({ a, b }) => [a, b]))];

/** How long a tournament would take if the contest started one now, or how long the rest of one will. */
export async function forecast(db: Database, of: Contest | Tournament): Promise<Forecast> {
  const cores = await coresPresent(db);
  const work = await ('seriesId' in of ? workLeft(db, of, cores) : workAhead(db, of, cores));
  // A match cannot be shared between cores.
  const used = Math.min(cores, Math.max(1, work.matches));
  return { ...work, cores, durationMs: cores === 0 ? null : work.coreMs / used };
}

async function workAhead(db: Database, contest: Contest, cores: number): Promise<Workload> {
  const settings = settingsOf(contest);
  const entries = await findEntries(db, { contestId: contest.id, withdrawnAt: null });
  const ids = entries.map(({ submissionId }) => submissionId).sort((a, b) => a - b);
  const times = await earlierTimes(db, contest.id, settings);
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

async function workLeft(db: Database, tournament: Tournament, cores: number): Promise<Workload> {
  const settings = settingsOf(tournament);
  const pairs = await pairingsOf(db, tournament.seriesId);
  // Earlier matches are only a first guess. The tournament's own were timed on today's machines.
  if (pairs.every(({ measuredMs }) => measuredMs === null)) {
    const times = await earlierTimes(db, tournament.contestId, settings);
    for (const pair of pairs) pair.measuredMs = times.get(keyOf(pair)) ?? null;
  }
  const work = await weigh(db, pairs, settings);
  const { seriesId, matchesDone } = tournament;
  const { _avg } = await db.match.aggregate({
    where: { seriesId, finishOrder: { lte: 2 * pairs.length } },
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

/** Match times taken from the ladder, and from the last tournament that had these settings. */
async function earlierTimes(
  db: Database,
  contestId: number,
  settings: ContestSettings,
): Promise<Map<string, number | null>> {
  const last = await db.series.findFirst({
    where: { contestId, kind: 'tournament', status: 'finished', settings: { equals: { ...settings } } },
    orderBy: { id: 'desc' },
  });
  const times = new Map<string, number | null>();
  for (const series of [await findLadder(db, contestId), last])
    for (const pair of series ? await pairingsOf(db, series.id) : []) times.set(keyOf(pair), pair.measuredMs);
  return times;
}

/** The mean time of each pairing's matches in a series, without the time to set them up. */
function pairingsOf(db: Database, seriesId: number): Promise<(Timed & { matchesLeft: number })[]> {
  return db.$queryRaw`
    SELECT least(x."submissionId", y."submissionId") AS a, greatest(x."submissionId", y."submissionId") AS b,
      avg(m."judgedMs" - coalesce(m."setupMs", 0)) AS "measuredMs", (count(*) FILTER (WHERE m.status = 'waiting'))::int AS "matchesLeft"
    FROM "Match" m JOIN "Participant" x ON x.id = m.seats[1] JOIN "Participant" y ON y.id = m.seats[2]
    WHERE m."seriesId" = ${seriesId} AND x.kind = 'upload' AND y.kind = 'upload' GROUP BY 1, 2`;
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
