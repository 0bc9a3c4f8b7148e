import type { EntryIndex } from '../ids.ts';
import type { Pairing, ResultsSoFar } from './formats/format.ts';
import { FORMATS } from './formats/index.ts';
import { type Ranking, roundsOf } from './points.ts';
import type { TeamRow } from './standings.ts';

/**
 * A bracket ranks everyone who is still in as its winner. So a team's rank and points are shown only once the round
 * that put it out is over. Until then it is listed by its wins, and those who are still in come first.
 */
export function withOpenPlaces(
  standings: TeamRow[],
  ranking: Ranking,
  played: Omit<ResultsSoFar, 'isOver'>,
): TeamRow[] {
  if (FORMATS[ranking.plan.format].pairings?.shownAs !== 'bracket') return standings;
  return unrankOpenPlaces(standings, roundsOf(ranking, played), ranking.entrants);
}

export function unrankOpenPlaces(
  standings: TeamRow[],
  bracket: Pairing[][],
  entrants: Ranking['entrants'],
): TeamRow[] {
  const current = bracket.find((round) => round.some(({ through }) => through === null));
  if (current === undefined) return standings;
  const teamsOf = (entries: (EntryIndex | null)[]): Set<TeamRow['teamId'] | null> =>
    new Set(entries.flatMap((entry) => (entry === null ? [] : [entrants[entry].teamId])));
  const inRound = teamsOf(current.flatMap(({ entries }) => entries));
  const out = teamsOf(
    current.flatMap(({ entries, through }) =>
      through === null ? [] : entries.filter((entry) => entry !== through),
    ),
  );
  const isOpen = ({ teamId, disqualified }: TeamRow): boolean => inRound.has(teamId) && !disqualified;
  const isOut = ({ teamId }: TeamRow): number => Number(out.has(teamId));
  const played = ({ wins, draws, losses }: TeamRow): number => wins + draws + losses;
  return [
    ...standings
      .filter(isOpen)
      .sort((a, b) => isOut(a) - isOut(b) || b.wins - a.wins || played(b) - played(a))
      .map(({ points: _, ...row }) => ({ ...row, rank: null })),
    ...standings.filter((row) => !isOpen(row)),
  ];
}
