import type { CrossTable, Score } from './cross-table.ts';

export interface StandingsRow extends Score {
  /** A reference has none. */
  rank: number | null;
  team: string;
  reference?: true;
  /** Hackathon points, in a Saturday tournament. */
  points?: number;
}

export type RankedRow = StandingsRow & { rank: number };

const byName = new Intl.Collator('en', { numeric: true }).compare;

/**
 * Ranks by wins, then by wins in the matches among the teams tied on wins, then by fewer losses.
 * Teams still level share a rank, and are listed by name so that the order of entry never shows.
 */
export function rankTeams(teams: readonly string[], table: CrossTable): RankedRow[] {
  const tiedOn = Map.groupBy(teams.keys(), (index) => table.totals[index].wins);
  const contenders = teams.map((team, index) => {
    const score = table.totals[index];
    const rivals = tiedOn.get(score.wins) ?? [];
    const winsAmongTied = rivals.reduce((sum, rival) => sum + table.wins[index][rival], 0);
    return { team, score, winsAmongTied };
  });
  type Contender = (typeof contenders)[number];
  const byMerit = (a: Contender, b: Contender): number =>
    b.score.wins - a.score.wins || b.winsAmongTied - a.winsAmongTied || a.score.losses - b.score.losses;
  contenders.sort((a, b) => byMerit(a, b) || byName(a.team, b.team));

  let rank = 1;
  return contenders.map((contender, place) => {
    if (place > 0 && byMerit(contenders[place - 1], contender) !== 0) rank = place + 1;
    return { rank, team: contender.team, ...contender.score };
  });
}

/** Ranks by the share of matches won, because on a ladder some teams have played more than others. */
export function rankByShare(
  teams: readonly string[],
  { totals }: CrossTable,
): (RankedRow & { index: number })[] {
  const shares = totals.map(({ wins, draws, losses }) =>
    wins + draws + losses === 0 ? -1 : wins / (wins + draws + losses),
  );
  return teams
    .map((team, index) => ({
      index,
      rank: 1 + shares.filter((share) => share > shares[index]).length,
      team,
      ...totals[index],
    }))
    .sort((a, b) => a.rank - b.rank || byName(a.team, b.team));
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
