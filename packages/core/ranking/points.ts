import type { EntryIndex } from '../ids.ts';
import type { ContestSettings } from '../match/settings.ts';
import type { CrossTable } from './cross-table.ts';
import type { Pairing, ResultsSoFar, TournamentPlan } from './formats/format.ts';
import { FORMATS } from './formats/index.ts';
import type { Entrant } from './formats/planner.ts';
import type { FormatName, TournamentStatus } from './stages.ts';
import {
  figuresOf,
  isRanked,
  type Measure,
  type RankedRow,
  rankedBy,
  rowsOf,
  type StandingsRow,
  type TeamRow,
  unrankReferences,
} from './standings.ts';

export const BEST_POINTS = 8;

/** By the contest's own table, or else: first place has `topPoints` or what its wins earn, the others go by rank, and all at least 1. */
export function awardPoints<Row extends RankedRow>(
  standings: readonly Row[],
  byRank: readonly number[] | null = null,
  topPoints?: number,
): Row[] {
  if (byRank !== null)
    return standings.map((row) => ({ ...row, points: byRank[Math.min(row.rank, byRank.length) - 1] }));
  if (standings.length === 0) return [];
  const { wins, draws, losses } = standings[0];
  const matches = wins + draws + losses;
  const earned = matches === 0 ? 1 : Math.max(1, Math.ceil((BEST_POINTS * wins) / matches));
  const top = topPoints ?? earned;
  const count = standings.length;
  return standings.map((row) => ({
    ...row,
    points: Math.max(1, Math.round((top * (count - row.rank + 1)) / count)),
  }));
}

/** Whether, in the default formula, first place earns by its share of wins. Otherwise it earns the most. */
export function earnsTopByWins(format: FormatName, measure: Measure): boolean {
  return FORMATS[format].meetsEveryone === true && rankedBy(measure) === 'wins';
}

/** Only where every team plays every reference can the references give the points. */
export function takesPointsByReference(format: FormatName): boolean {
  return FORMATS[format].isBalanced;
}

/** What a tournament's standings follow from, besides its results. */
export interface Ranking {
  readonly plan: TournamentPlan;
  /** By entry. */
  readonly entrants: readonly Entrant[];
  readonly settings: Pick<ContestSettings, 'pointsByRank' | 'topPoints' | 'pointsByReference'>;
  /** Teams that share a rank are listed by their seeds, and not by name. */
  readonly listsBySeed?: boolean;
  readonly isFinal: boolean;
  readonly status: TournamentStatus;
}

/**
 * The matches that the ranks follow from. Those of a disqualified entry are left out, as if it had never entered.
 * They stand where they decided later pairings, or where a team met it at every table. The others then only move up.
 */
export function countedResults(
  { format, seeding, settings }: TournamentPlan,
  results: CrossTable,
): CrossTable {
  const { amongOthers, disqualified } = results;
  if (amongOthers === null || FORMATS[format].pairings) return results;
  const losesAll = (entry: number): boolean =>
    !disqualified.includes(entry) && results.played(entry) > 0 && amongOthers.played(entry) === 0;
  // Where everyone meets everyone in twos, such a team has only been slow to play the others.
  const meetsAll = FORMATS[format].isBalanced && settings.seats <= 2;
  return !meetsAll && seeding.some(losesAll) ? results : amongOthers;
}

/** The pairings of every round, in a format that has them. */
export function roundsOf(
  { plan, status }: Ranking,
  { batches, results }: Omit<ResultsSoFar, 'isOver'>,
): Pairing[][] {
  if (plan.seeding.length === 0) return [];
  return (
    FORMATS[plan.format].pairings?.byRound(plan, { batches, results, isOver: status === 'finished' }) ?? []
  );
}

/** The published standings. Disqualified teams come last, with all the matches that they played. */
export function standingsOf(ranking: Ranking, { batches, results }: Omit<ResultsSoFar, 'isOver'>): TeamRow[] {
  const { plan, entrants } = ranking;
  const { disqualified } = results;
  const rows: EntryRow[] = [
    ...rankOthers(ranking, { batches, results: countedResults(plan, results) }, disqualified),
    ...disqualified.map(
      (index): EntryRow => ({
        index,
        rank: null,
        team: entrants[index].name,
        disqualified: true,
        ...figuresOf(results, index, plan.settings),
      }),
    ),
  ];
  return rows.map(({ index, ...row }) => {
    const { teamId } = entrants[index];
    if (teamId === null) throw new Error(`${row.team} is a house strategy, and cannot be in the standings`);
    return { ...row, teamId };
  });
}

type EntryRow = StandingsRow & { index: EntryIndex };

/** Only a stage with a weight gives points, unless it was cancelled. A reference earns none. */
function rankOthers(
  { plan, entrants, settings, listsBySeed, isFinal, status }: Ranking,
  { batches, results }: Omit<ResultsSoFar, 'isOver'>,
  disqualified: readonly EntryIndex[],
): EntryRow[] {
  const { references, settings: measure } = plan;
  const format = FORMATS[plan.format];
  const names = entrants.map(({ name }) => name);
  const seeding = plan.seeding.filter((entry) => !disqualified.includes(entry));
  const listed = format.references === 'listed' ? [...seeding, ...references] : seeding;
  const placings = format.place(plan, { batches, results, isOver: status === 'finished' });
  const standings = unrankReferences(
    rowsOf({ names, listed, keepsOrder: listsBySeed }, placings, results, measure),
    ({ index }) => references.includes(index),
  );
  if (!isFinal || status === 'cancelled') return standings;

  const targets = takesPointsByReference(plan.format) ? settings.pointsByReference : null;
  const beats = (a: EntryIndex, b: EntryIndex): boolean => {
    // Alone at a table, a team and a reference play the same deals and never meet.
    if (measure.seats === 1) return Number(results.meanScore(a)) > Number(results.meanScore(b));
    return measure.seats === 2 ? results.lead(a, b, measure) > 0 : results.wins[a][b] > results.wins[b][a];
  };
  const ofBestBeaten = (own: EntryIndex): number => {
    const beaten = references.filter((entry) => beats(own, entry)).map((entry) => names[entry]);
    return Math.max(
      0,
      ...(targets ?? []).filter(({ name }) => beaten.includes(name)).map(({ points }) => points),
    );
  };
  const teams = standings.filter(isRanked);
  const topPoints = settings.topPoints ?? (earnsTopByWins(plan.format, measure) ? undefined : BEST_POINTS);
  const awarded = targets
    ? teams.map((row) => ({ ...row, points: ofBestBeaten(row.index) }))
    : awardPoints(teams, settings.pointsByRank, topPoints);
  const byEntry = new Map(awarded.map((row) => [row.index, row]));
  return standings.map((row) => byEntry.get(row.index) ?? row);
}
