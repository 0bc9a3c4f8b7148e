// How long matches have taken.

import { isDeepStrictEqual } from 'node:util';
import { lookUp } from '#core/ids.ts';
import type { ContestSettings } from '#core/match/settings.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import { sumOf } from '#core/sum.ts';
import type { Database, Series } from '#store/database.ts';
import { findLadder } from '../practice/ladder.ts';

/** Only this many of a series' latest results are read, however large it is. */
const RESULTS_READ = 10_000;

/** The strategies that play a match together, each once and sorted. One is an upload's id, or `house-` and a name. */
export type Group = readonly string[];

export interface TimedGroup {
  readonly group: Group;
  /** Without the time to set a match up. */
  measuredMs: number | null;
  readonly matchesLeft: number;
}

export function groupOf(strategies: readonly string[]): Group {
  return [...new Set(strategies)].sort();
}

export function strategyOf(submissionId: number | null, house: string | null): string {
  return String(submissionId ?? `house-${house}`);
}

/** The groups of a series' latest results. With `withWaiting`, also those of the matches that are written and not played. */
export async function timedGroups(
  db: Database,
  { id, matchesDone }: Pick<Series, 'id' | 'matchesDone'>,
  withWaiting: boolean,
): Promise<TimedGroup[]> {
  const rows = await db.$queryRaw<
    { seats: number[]; playMs: number | null; played: number; waiting: number }[]
  >`
    SELECT seats, sum("judgedMs" - coalesce("setupMs", 0)) AS "playMs", count("judgedMs")::int AS played,
      (count(*) FILTER (WHERE status = 'waiting'))::int AS waiting
    FROM "Match" WHERE "seriesId" = ${id} AND ("finishOrder" > ${matchesDone - RESULTS_READ} OR ${withWaiting} AND "finishOrder" IS NULL)
    GROUP BY 1`;
  const participants = await db.participant.findMany({
    where: { id: { in: [...new Set(rows.flatMap(({ seats }) => seats))] } },
  });
  const strategies = new Map(
    participants.map(({ id, submissionId, house }) => [id, strategyOf(submissionId, house)]),
  );
  const grouped = rows.map((row) => ({
    ...row,
    group: groupOf(row.seats.map((id) => lookUp(strategies, id))),
  }));
  return [...Map.groupBy(grouped, ({ group }) => group.join()).values()].map((same) => {
    const sum = (name: 'playMs' | 'played' | 'waiting'): number => sumOf(same, (row) => row[name] ?? 0);
    return {
      group: same[0].group,
      measuredMs: sum('played') === 0 ? null : sum('playMs') / sum('played'),
      matchesLeft: sum('waiting'),
    };
  });
}

/** Gives a group's time on the ladder, or in the last tournament that had these settings. */
export async function earlierTimes(
  db: Database,
  contestId: number,
  settings: ContestSettings,
): Promise<(group: Group) => number | null> {
  const finished = await db.series.findMany({
    where: { contestId, kind: 'tournament', status: 'finished' },
    orderBy: { id: 'desc' },
  });
  const last = finished.find((series) => isDeepStrictEqual(settingsOf(series), settings));
  const ladder = await findLadder(db, contestId);
  // A stage may have a time limit or rules of its own.
  const ofMatch = ['moveMs', 'languageMoveMs', 'maxTurns', 'rules', 'seats'] as const;
  const isAlike =
    ladder && ofMatch.every((name) => isDeepStrictEqual(settingsOf(ladder)[name], settings[name]));
  const times = new Map<string, number | null>();
  for (const series of [isAlike ? ladder : null, last])
    for (const { group, measuredMs } of series ? await timedGroups(db, series, false) : [])
      times.set(group.join(), measuredMs);
  return (group) => times.get(group.join()) ?? null;
}
