import type { ContestSettings } from '../match/settings.ts';
import type { CrossTable } from './cross-table.ts';
import type { Field, Played } from './formats/format.ts';
import { FORMATS } from './formats/index.ts';
import type { FormatName, TournamentStatus } from './stages.ts';
import {
  figuresOf,
  isRanked,
  type RankedRow,
  rankedBy,
  rowsOf,
  type StandingsRow,
  unrankReferences,
} from './standings.ts';

export const BEST_POINTS = 8;

/** By the contest's own table, or else: first place has `topPoints` or what its wins earn, the others go by rank, and all at least 1. */
export function awardPoints(
  standings: readonly RankedRow[],
  byRank: readonly number[] | null = null,
  topPoints?: number,
): RankedRow[] {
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

/** Only where every team plays every reference can the references give the points. */
export function takesPointsByReference(format: FormatName): boolean {
  return FORMATS[format].isBalanced;
}

/** What a tournament's standings follow from, besides its results. */
export interface Ranking {
  readonly field: Field;
  /** By entry. */
  readonly names: readonly string[];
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
export function countedResults({ format, seeding, settings }: Field, results: CrossTable): CrossTable {
  const { amongOthers, disqualified } = results;
  if (amongOthers === null || FORMATS[format].ranksByPairings) return results;
  const losesAll = (entry: number): boolean =>
    !disqualified.includes(entry) && results.played(entry) > 0 && amongOthers.played(entry) === 0;
  // Where everyone meets everyone in twos, such a team has only been slow to play the others.
  const meetsAll = FORMATS[format].isBalanced && (settings.seats ?? 2) <= 2;
  return !meetsAll && seeding.some(losesAll) ? results : amongOthers;
}

/** The published standings. Disqualified teams come last, with all the matches that they played. */
export function standingsOf(ranking: Ranking, { draws, results }: Omit<Played, 'isOver'>): StandingsRow[] {
  const { field, names } = ranking;
  const { disqualified } = results;
  return [
    ...rankOthers(ranking, { draws, results: countedResults(field, results) }, disqualified),
    ...disqualified.map(
      (entry): StandingsRow => ({
        rank: null,
        team: names[entry],
        disqualified: true,
        ...figuresOf(results, entry, field.settings),
      }),
    ),
  ];
}

/** Only a stage with a weight gives points, unless it was cancelled. A reference earns none. */
function rankOthers(
  { field, names, settings, listsBySeed, isFinal, status }: Ranking,
  { draws, results }: Omit<Played, 'isOver'>,
  disqualified: readonly number[],
): StandingsRow[] {
  const { references, settings: measure } = field;
  const format = FORMATS[field.format];
  const seeding = field.seeding.filter((entry) => !disqualified.includes(entry));
  const listed = format.references === 'listed' ? [...seeding, ...references] : seeding;
  const placings = format.place(field, { draws, results, isOver: status === 'finished' });
  const standings = unrankReferences(
    rowsOf({ names, listed, keepsOrder: listsBySeed }, placings, results, measure),
    ({ index }) => references.includes(index),
  ).map(({ index: _, ...row }) => row);
  if (!isFinal || status === 'cancelled') return standings;

  const targets = takesPointsByReference(field.format) ? settings.pointsByReference : null;
  const beats = (a: number, b: number): boolean => {
    const { seats = 2 } = measure;
    // Alone at a table, a team and a reference play the same deals and never meet.
    if (seats === 1) return Number(results.meanScore(a)) > Number(results.meanScore(b));
    return seats === 2 ? results.lead(a, b, measure) > 0 : results.wins[a][b] > results.wins[b][a];
  };
  const ofBestBeaten = (team: string): number => {
    const own = Number(seeding.find((entry) => names[entry] === team));
    const beaten = references.filter((entry) => beats(own, entry)).map((entry) => names[entry]);
    return Math.max(
      0,
      ...(targets ?? []).filter(({ name }) => beaten.includes(name)).map(({ points }) => points),
    );
  };
  const teams = standings.filter(isRanked);
  const isByWins = field.format === 'round-robin' && rankedBy(measure) === 'wins';
  const awarded = targets
    ? teams.map((row) => ({ ...row, points: ofBestBeaten(row.team) }))
    : awardPoints(teams, settings.pointsByRank, settings.topPoints ?? (isByWins ? undefined : BEST_POINTS));
  const byTeam = new Map(awarded.map((row) => [row.team, row]));
  return standings.map((row) => byTeam.get(row.team) ?? row);
}
