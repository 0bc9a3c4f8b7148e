import type { TeamId } from '../ids.ts';
import type { ContestSettings } from '../match/settings.ts';
import { sumOf } from '../sum.ts';
import type { CrossTable } from './cross-table.ts';
import type { StandingsRow } from './standings-row.ts';

export type { StandingsRow };

/** A row of a tournament's standings. A reference is stored as a team, so it has an id too. */
export type TeamRow = StandingsRow & { teamId: TeamId };

export type RankedRow = StandingsRow & { rank: number };

const byName = new Intl.Collator('en', { numeric: true }).compare;

/** The settings that say how teams are ranked. */
export type Measure = Pick<ContestSettings, 'seats' | 'rankBy' | 'drawWorth'>;

/** What a format makes of an entry's results. */
export interface Placing {
  /** The first of these ranks, and each of the others breaks the ties that are left. Higher is better. */
  readonly merits: readonly number[];
  readonly figures?: Pick<StandingsRow, 'pairingPoints' | 'buchholz' | 'rating'>;
}

export function rankedBy({ seats, rankBy }: Pick<Measure, 'seats' | 'rankBy'>): 'score' | 'place' | 'wins' {
  return rankBy === 'score' ? 'score' : seats > 2 ? 'place' : 'wins';
}

export function figuresOf(
  table: CrossTable,
  index: number,
  { seats, rankBy }: Measure,
): Omit<StandingsRow, 'rank' | 'team'> {
  const hasPlayed = table.played(index) > 0;
  return {
    ...table.totals[index],
    ...(hasPlayed && rankBy !== undefined && { score: table.meanScore(index) }),
    ...(hasPlayed && seats > 2 && { place: table.meanPlace(index) }),
  };
}

export function compareMerits({ merits: a }: Placing, { merits: b }: Placing): number {
  const first = a.findIndex((figure, at) => figure !== b[at]);
  return first < 0 ? 0 : a[first] > b[first] ? -1 : 1;
}

export interface Listing {
  readonly names: readonly string[];
  /** The indexes of the entries to list. By default, all are. */
  readonly listed?: readonly number[];
  /** Equals are listed in the order of `listed`. Otherwise they go by name, so that the order of entry never shows. */
  readonly keepsOrder?: boolean;
}

/** Gives each entry its rank, from first to last. Equals share a rank. */
export function rankPlacings(
  { names, listed = [...names.keys()], keepsOrder }: Listing,
  placings: readonly Placing[],
): { index: number; rank: number }[] {
  const order = listed.toSorted(
    (a, b) => compareMerits(placings[a], placings[b]) || (keepsOrder ? 0 : byName(names[a], names[b])),
  );
  let rank = 0;
  return order.map((index, row) => {
    if (row === 0 || compareMerits(placings[order[row - 1]], placings[index]) !== 0) rank = row + 1;
    return { index, rank };
  });
}

export function rowsOf(
  listing: Listing,
  placings: readonly Placing[],
  table: CrossTable,
  measure: Measure,
): (RankedRow & { index: number })[] {
  return rankPlacings(listing, placings).map(({ index, rank }) => ({
    index,
    rank,
    team: listing.names[index],
    ...figuresOf(table, index, measure),
    ...placings[index].figures,
  }));
}

/**
 * Between two seats, ranks by wins, then by wins in the matches among the teams tied on wins, then by fewer losses.
 * With more seats, ranks by mean place and then by wins. A game that is ranked by score uses the mean score alone.
 */
export function placeByResults(table: CrossTable, measure: Measure, { haveMet = true } = {}): Placing[] {
  // In thousandths, so that equal totals are exactly equal.
  const worth = (wins: number, draws: number): number =>
    1000 * wins + Math.round(1000 * measure.drawWorth) * draws;
  const totals = table.totals.map(({ wins, draws }) => worth(wins, draws));
  const tiedOn = Map.groupBy(totals.keys(), (index) => totals[index]);
  return table.totals.map(({ wins, losses }, index) => {
    if (rankedBy(measure) === 'score') return { merits: [table.meanScore(index) ?? -Infinity] };
    if (rankedBy(measure) === 'place') return { merits: [-(table.meanPlace(index) ?? Infinity), wins] };
    const tied = haveMet ? (tiedOn.get(totals[index]) ?? []) : [];
    const amongThem = sumOf(tied, (other) => worth(table.wins[index][other], table.draws[index][other]));
    return { merits: [totals[index], amongThem, -losses] };
  });
}

/** The standings of a round-robin. */
export function rankTeams(names: readonly string[], table: CrossTable, measure: Measure): RankedRow[] {
  return rowsOf({ names }, placeByResults(table, measure), table, measure).map(({ index: _, ...row }) => row);
}

/** By mean score or else by the share of matches won, for a ladder on which some have played more than others. */
export function placeByShare(table: CrossTable, { rankBy }: Pick<Measure, 'rankBy'>): Placing[] {
  return table.totals.map(({ wins }, index) => ({
    merits: [rankBy === 'score' ? Number(table.meanScore(index)) : wins / table.played(index)],
  }));
}

/** References keep their place in the standings, but take no rank. The teams below them move up. */
export function unrankReferences<Row extends RankedRow>(
  standings: readonly Row[],
  isReference: (row: Row) => boolean,
): (Omit<Row, 'rank'> & StandingsRow)[] {
  const referenceRanks = standings.filter(isReference).map(({ rank }) => rank);
  return standings.map((row) =>
    isReference(row)
      ? { ...row, rank: null, reference: true }
      : { ...row, rank: row.rank - referenceRanks.filter((rank) => rank < row.rank).length },
  );
}

export function isRanked<Row extends StandingsRow>(row: Row): row is Row & { rank: number } {
  return row.rank !== null;
}
