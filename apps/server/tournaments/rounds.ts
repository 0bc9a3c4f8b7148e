// The pairings of a format that has them, as the API shows them.

import type { PairingView, TournamentView } from '#api/tournaments.ts';
import type { Pairing, ResultsSoFar } from '#core/ranking/formats/format.ts';
import { FORMATS } from '#core/ranking/formats/index.ts';
import { type Ranking, roundsOf } from '#core/ranking/points.ts';

/** A bracket is a part of its tournament's view. Rounds may be many, so they are only summed up there, and `drawn` has them. */
export type Rounds = Pick<TournamentView, 'swiss' | 'bracket'> & { drawn: PairingView[][] };

export function viewRounds(ranking: Ranking, played: Omit<ResultsSoFar, 'isOver'>): Rounds {
  const { plan, entrants } = ranking;
  const { batches, results } = played;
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
  const rounds = roundsOf(ranking, played).map((round) => round.map(viewPairing));
  if (rounds.length === 0) return { drawn: [] };
  if (FORMATS[plan.format].pairings?.shownAs === 'bracket') return { bracket: rounds, drawn: [] };
  const drawn = rounds.slice(0, batches.length);
  const byes = drawn.flat().flatMap(({ note, sides }) => (note === 'bye' && sides[0]?.team) || []);
  return { swiss: { round: drawn.length, rounds: rounds.length, byes }, drawn };
}
