// The pairings of a format that has them, as the API shows them.

import type { PairingView, TournamentView } from '#api/tournaments.ts';
import type { Pairing, ResultsSoFar } from '#core/ranking/formats/format.ts';
import { FORMATS } from '#core/ranking/formats/index.ts';
import type { Ranking } from '#core/ranking/points.ts';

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
