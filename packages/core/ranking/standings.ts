import type { ContestSettings } from '../match/settings.ts';
import type { CrossTable, Score } from './cross-table.ts';

export interface StandingsRow extends Score {
  /** A reference has none. */
  rank: number | null;
  team: string;
  reference?: true;
  /** Its mean score, in a game with scores. */
  score?: number;
  /** Its mean place, in a game for more than two. */
  place?: number;
  /** Hackathon points, in a Saturday tournament. */
  points?: number;
}

export type RankedRow = StandingsRow & { rank: number };

const byName = new Intl.Collator('en', { numeric: true }).compare;

/** The settings that say how teams are ranked. */
export type Measure = Pick<ContestSettings, 'seats' | 'rankBy'>;

export function rankedBy({ seats = 2, rankBy }: Measure): 'score' | 'place' | 'wins' {
  return rankBy === 'score' ? 'score' : seats > 2 ? 'place' : 'wins';
}

function figuresOf(
  table: CrossTable,
  index: number,
  { seats = 2, rankBy }: Measure,
): Omit<StandingsRow, 'rank' | 'team'> {
  const hasPlayed = table.played(index) > 0;
  return {
    ...table.totals[index],
    ...(hasPlayed && rankBy !== undefined && { score: table.meanScore(index) }),
    ...(hasPlayed && seats > 2 && { place: table.meanPlace(index) }),
  };
}

/** Ranks by the first figure of each `merits`, then by the next, where higher is better. Equals share a rank. */
function rankByMerits(
  teams: readonly string[],
  merits: readonly (readonly number[])[],
): { index: number; rank: number; team: string }[] {
  const isAhead = (a: readonly number[], b: readonly number[]): boolean => {
    const first = a.findIndex((figure, at) => figure !== b[at]);
    return first >= 0 && a[first] > b[first];
  };
  // Equals are listed by name, so that the order of entry never shows.
  return teams
    .map((team, index) => ({
      index,
      rank: 1 + merits.filter((other) => isAhead(other, merits[index])).length,
      team,
    }))
    .sort((a, b) => a.rank - b.rank || byName(a.team, b.team));
}

/**
 * Between two seats, ranks by wins, then by wins in the matches among the teams tied on wins, then by fewer losses.
 * With more seats, ranks by mean place and then by wins. A game that is ranked by score uses the mean score alone.
 */
export function rankTeams(teams: readonly string[], table: CrossTable, measure: Measure = {}): RankedRow[] {
  const tiedOn = Map.groupBy(teams.keys(), (index) => table.totals[index].wins);
  const merits = table.totals.map(({ wins, losses }, index) => {
    if (rankedBy(measure) === 'score') return [table.meanScore(index) ?? -Infinity];
    if (rankedBy(measure) === 'place') return [-(table.meanPlace(index) ?? Infinity), wins];
    return [
      wins,
      (tiedOn.get(wins) ?? []).reduce((sum, other) => sum + table.wins[index][other], 0),
      -losses,
    ];
  });
  return rankByMerits(teams, merits).map(({ index, ...row }) => ({
    ...row,
    ...figuresOf(table, index, measure),
  }));
}

/** Ranks by mean score or else by the share of matches won, for a ladder on which some have played more than others. */
export function rankByShare(
  teams: readonly string[],
  table: CrossTable,
  { rankBy }: Measure = {},
): (RankedRow & { index: number })[] {
  const merits = table.totals.map(({ wins }, index) => {
    if (table.played(index) === 0) return [-Infinity];
    return [rankBy === 'score' ? Number(table.meanScore(index)) : wins / table.played(index)];
  });
  return rankByMerits(teams, merits).map((row) => ({ ...row, ...figuresOf(table, row.index, { rankBy }) }));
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
