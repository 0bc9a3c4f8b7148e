import type { ContestSettings } from '../match/settings.ts';
import type { CrossTable } from './cross-table.ts';
import type { Format } from './formats/format.ts';
import type { TournamentStatus } from './stages.ts';
import {
  isRanked,
  type Measure,
  type RankedRow,
  rankedBy,
  type StandingsRow,
  unrankReferences,
} from './standings.ts';

const BEST_POINTS = 8;

/** By the contest's own table, or else: first place by how well it played, the others by rank, and all at least 1. */
export function awardPoints(
  standings: readonly RankedRow[],
  byRank: readonly number[] | null = null,
  measure: Measure = {},
): RankedRow[] {
  if (byRank !== null)
    return standings.map((row) => ({ ...row, points: byRank[Math.min(row.rank, byRank.length) - 1] }));
  if (standings.length === 0) return [];
  const { wins, draws, losses } = standings[0];
  const matches = wins + draws + losses;
  const earned = matches === 0 ? 1 : Math.max(1, Math.ceil((BEST_POINTS * wins) / matches));
  const top = rankedBy(measure) === 'wins' ? earned : BEST_POINTS;
  const count = standings.length;
  return standings.map((row) => ({
    ...row,
    points: Math.max(1, Math.round((top * (count - row.rank + 1)) / count)),
  }));
}

/** What a tournament's standings follow from, besides its results. */
export interface Ranking {
  readonly format: Pick<Format, 'standings'>;
  /** In the order of the results' table. */
  readonly entries: readonly { name: string; isReference: boolean }[];
  readonly settings: Pick<ContestSettings, 'pointsByRank' | 'pointsByReference'> & Measure;
  readonly isFinal: boolean;
  readonly status: TournamentStatus;
}

/** The published standings. Only a final that was not cancelled earns points, and a reference earns none. */
export function standingsOf(
  { format, entries, settings, isFinal, status }: Ranking,
  results: CrossTable,
): StandingsRow[] {
  const names = entries.map(({ name }) => name);
  const indexes = new Map(names.map((name, index) => [name, index]));
  const indexOf = (name: string): number => Number(indexes.get(name));
  const standings = unrankReferences(
    format.standings(names, results, settings),
    ({ team }) => entries[indexOf(team)].isReference,
  );
  if (!isFinal || status === 'cancelled') return standings;

  const { pointsByRank, pointsByReference: targets } = settings;
  // Alone at a table, a team and a reference play the same deals and never meet.
  const beats = (a: number, b: number): boolean =>
    settings.seats === 1
      ? b in names && Number(results.meanScore(a)) > Number(results.meanScore(b))
      : results.wins[a][b] > results.wins[b]?.[a];
  const ofBestBeaten = (team: string): number =>
    Math.max(
      0,
      ...(targets ?? [])
        .filter(({ name }) => beats(indexOf(team), indexOf(name)))
        .map(({ points }) => points),
    );
  const teams = standings.filter(isRanked);
  const awarded = targets
    ? teams.map((row) => ({ ...row, points: ofBestBeaten(row.team) }))
    : awardPoints(teams, pointsByRank, settings);
  const byTeam = new Map(awarded.map((row) => [row.team, row]));
  return standings.map((row) => byTeam.get(row.team) ?? row);
}
