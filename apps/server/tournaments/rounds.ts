// The pairings of a format that has them, as the API shows them.

import type { PairingView, TournamentView } from '#api/tournaments.ts';
import type { Pairing, ResultsSoFar } from '#core/ranking/formats/format.ts';
import { FORMATS } from '#core/ranking/formats/index.ts';
import type { Ranking } from '#core/ranking/points.ts';
import type { TeamRow } from '#core/ranking/standings.ts';

/** By round. A round that is not drawn yet is empty, unless it is a bracket's. */
export function viewPairings(
  { plan, entrants, status }: Ranking,
  { batches, results }: Omit<ResultsSoFar, 'isOver'>,
): PairingView[][] {
  const viewPairing = ({ entries, matches, through, note }: Pairing): PairingView => ({
    sides: entries.map((own, side) => {
      if (own === null) return null;
      const rival = entries[1 - side];
      const score = rival === null || matches === 0 ? null : results.figureAgainst(own, rival, plan.settings);
      const { name, teamId } = entrants[own];
      return { team: name, teamId: Number(teamId), seed: plan.seeding.indexOf(own) + 1, score };
    }),
    through: through === null ? null : entries.indexOf(through),
    note,
  });
  const { pairings } = FORMATS[plan.format];
  if (pairings === undefined || plan.seeding.length === 0) return [];
  return pairings
    .byRound(plan, { batches, results, isOver: status === 'finished' })
    .map((round) => round.map(viewPairing));
}

/** A bracket is a part of its tournament's view. Rounds may be many, so they are only summed up there. */
export function viewRounds(
  ranking: Ranking,
  played: Omit<ResultsSoFar, 'isOver'>,
): Pick<TournamentView, 'swiss' | 'bracket'> {
  const rounds = viewPairings(ranking, played);
  if (rounds.length === 0) return {};
  if (FORMATS[ranking.plan.format].pairings?.shownAs === 'bracket') return { bracket: rounds };
  const byes = rounds.flat().flatMap(({ note, sides }) => (note === 'bye' && sides[0]?.team) || []);
  return { swiss: { round: played.batches.length, rounds: rounds.length, byes } };
}

/**
 * A bracket ranks everyone who is still in as its winner. So a team's rank and points are shown only once the round
 * that put it out is over. Until then it is listed by its wins, and those who are still in come first.
 */
export function withOpenPlaces(standings: TeamRow[], bracket: PairingView[][] = []): TeamRow[] {
  const current = bracket.find((pairings) => pairings.some(({ through }) => through === null));
  if (current === undefined) return standings;
  const inRound = new Set(current.flatMap(({ sides }) => sides.map((side) => side?.teamId)));
  const out = new Set(
    current.flatMap(({ sides, through }) => (through === null ? [] : sides[1 - through]?.teamId)),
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
