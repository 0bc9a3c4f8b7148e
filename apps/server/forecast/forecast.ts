import type { Forecast } from '#api/organizing.ts';
import { type ContestSettings, makeMatchSettings, rulesOf } from '#core/match/settings.ts';
import { forecastMs, type Pace, type PairingWork, setupLeftMs } from '#core/ranking/forecast.ts';
import { scheduleTables } from '#core/ranking/formats/round-robin.ts';
import type { Contest, Database } from '#store/database.ts';
import { findEntries } from '#store/entries.ts';
import { coresPresent } from '#store/workers.ts';
import { settingsOf } from '../contests/settings.ts';
import type { Platform } from '../http/platform.ts';
import { findLadder } from '../practice/ladder.ts';
import type { Tournament } from '../tournaments/tournaments.ts';

type Workload = Omit<Forecast, 'cores' | 'durationMs' | 'worstCoreMs'>;

/** The ids of the uploads that play a match together, lowest first. */
interface Pair {
  readonly uploads: readonly number[];
}

interface Timed extends Pair {
  measuredMs: number | null;
}

const keyOf = ({ uploads }: Pair): string => uploads.join();

const uploadsIn = (pairs: Pair[]): number[] => [...new Set(pairs.flatMap(({ uploads }) => uploads))];

/** How long a tournament would take if the contest started one now, or how long the rest of one will. */
export async function forecast({ db, games }: Platform, of: Contest | Tournament): Promise<Forecast> {
  const cores = await coresPresent(db);
  const work = await ('seriesId' in of ? workLeft(db, of, cores) : workAhead(db, of, cores));
  const { game } =
    'seriesId' in of ? await db.contest.findUniqueOrThrow({ where: { id: of.contestId } }) : of;
  const loaded = games.get(game)?.game;
  const { seats = 1, maxTurns, moveMs } = settingsOf(of);
  // Seats that move together each have their whole budget.
  const movers = seats > 1 && loaded && rulesOf(loaded, makeMatchSettings(loaded)).playAll ? seats : 1;
  const worstCoreMs = work.matches * maxTurns * movers * moveMs;
  // A match cannot be shared between cores.
  const used = Math.min(cores, Math.max(1, work.matches));
  return { ...work, worstCoreMs, cores, durationMs: cores === 0 ? null : work.coreMs / used };
}

async function workAhead(db: Database, contest: Contest, cores: number): Promise<Workload> {
  const settings = settingsOf(contest);
  const entries = await findEntries(db, { contestId: contest.id, withdrawnAt: null });
  const ids = entries.map(({ submissionId }) => submissionId).sort((a, b) => a - b);
  const times = await earlierTimes(db, contest.id, settings);
  // A pairing's matches are alike, so between two seats only one of each is listed.
  const { seats = 2, matchesPerPairing } = settings;
  const each = seats > 2 ? 1 : matchesPerPairing;
  const tables =
    ids.length < seats
      ? []
      : scheduleTables(ids.length, { seats, matchesPerPairing: matchesPerPairing / each }, 0);
  const pairs = tables.map((table) => {
    const uploads = table.seats.map((entry) => ids[entry]).sort((a, b) => a - b);
    return { uploads, measuredMs: times.get(keyOf({ uploads })) ?? null, matchesLeft: each };
  });
  const work = await weigh(db, pairs, settings);
  const setupMs = setupLeftMs({
    ...settings,
    entries: ids.length,
    matchesDone: 0,
    cores,
    firstSetupMs: null,
  });
  return { ...work, coreMs: work.matches === 0 ? 0 : work.coreMs + setupMs };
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
    SELECT uploads, sum("playMs") / nullif(sum(played), 0)::float8 AS "measuredMs", sum(waiting)::int AS "matchesLeft"
    FROM (
      SELECT seats, sum("judgedMs" - coalesce("setupMs", 0)) AS "playMs", count("judgedMs") AS played,
        count(*) FILTER (WHERE status = 'waiting') AS waiting
      FROM "Match" WHERE "seriesId" = ${seriesId} GROUP BY 1
    ) m, LATERAL (
      SELECT array_agg("submissionId" ORDER BY "submissionId") AS uploads FROM "Participant" WHERE id = ANY(m.seats) AND kind = 'upload'
    ) p
    WHERE cardinality(uploads) = cardinality(seats) GROUP BY 1`;
}

async function weigh(
  db: Database,
  pairs: (Timed & { matchesLeft: number })[],
  settings: ContestSettings,
): Promise<Workload> {
  const { moveMs, maxTurns, seats = 1 } = settings;
  const uploads = await db.submission.findMany({
    where: { id: { in: uploadsIn(pairs) } },
    select: { id: true, decisionMs: true, turns: true },
  });
  const checked = new Map(uploads.map((upload) => [upload.id, upload]));
  // An upload that its check did not time is taken to use its whole budget.
  const paceOf = (id: number): Pace => ({
    decisionMs: Math.min(moveMs, checked.get(id)?.decisionMs ?? moveMs),
    turns: Math.min(seats * maxTurns, checked.get(id)?.turns ?? 0),
  });
  const pairings = pairs.map(
    ({ uploads: ids, ...work }): PairingWork => ({ ...work, paces: ids.map(paceOf) }),
  );
  const matches = pairs.reduce((sum, { matchesLeft }) => sum + matchesLeft, 0);
  return {
    matches,
    pairings: pairs.length,
    pairingsTimed: pairs.filter(({ measuredMs }) => measuredMs !== null).length,
    coreMs: forecastMs(pairings, settings),
  };
}
