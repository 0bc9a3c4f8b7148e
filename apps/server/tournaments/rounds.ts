// How far a Swiss or a knockout has got, as the API shows it.
import type { BracketTie, TournamentView } from '#api/tournaments.ts';
import type { Field, Played } from '#core/ranking/formats/format.ts';
import { bracketOf, type Tie } from '#core/ranking/formats/knockout.ts';
import { byeOf, countRounds } from '#core/ranking/formats/swiss.ts';

export function viewRounds(
  field: Field,
  played: Played,
  names: readonly string[],
): Pick<TournamentView, 'swiss' | 'bracket'> {
  if (field.seeding.length === 0) return {};
  if (field.format === 'knockout')
    return {
      bracket: bracketOf(field, played).map((ties, round) =>
        ties.map((tie) => viewTie(field, played, names, tie, round)),
      ),
    };
  if (field.format !== 'swiss') return {};
  const byes = played.draws.flatMap((draw) => byeOf(field, draw)).map((entry) => names[entry]);
  return { swiss: { round: played.draws.length, rounds: countRounds(field), byes } };
}

function viewTie(
  { seeding, settings }: Field,
  { results }: Played,
  names: readonly string[],
  tie: Tie,
  round: number,
): BracketTie {
  const { entries, matches, winner, through } = tie;
  const [a, b] = entries;
  const sides = entries.map((own, side) => {
    if (own === null) return null;
    const rival = entries[1 - side];
    const score = rival === null || matches === 0 ? null : results.figureAgainst(own, rival, settings);
    return { team: names[own], seed: seeding.indexOf(own) + 1, score };
  });
  const noteOf = (): BracketTie['note'] => {
    if (a === null || b === null) return round === 0 ? 'bye' : null;
    if (winner !== null && winner !== through) return 'rejudged';
    if (winner !== null && results.lead(a, b, settings) === 0) return 'seed';
    return matches > settings.matchesPerPairing ? 'extended' : null;
  };
  return { sides, through: through === null ? null : entries.indexOf(through), note: noteOf() };
}
