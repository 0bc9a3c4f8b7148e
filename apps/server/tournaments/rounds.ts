// How far a Swiss or a knockout has got, as the API shows it.

import type { BracketTie, TournamentView } from '#api/tournaments.ts';
import type { Field, Fixture, Played } from '#core/ranking/formats/format.ts';
import { bracketOf, type Tie } from '#core/ranking/formats/knockout.ts';
import { byeOf, countRounds } from '#core/ranking/formats/swiss.ts';
import type { Ranking } from '#core/ranking/points.ts';
import type { StandingsRow } from '#core/ranking/standings.ts';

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

/** The pairings of each round of a Swiss, with the bye last. */
export function viewSwissRounds(
  { field, names }: Pick<Ranking, 'field' | 'names'>,
  { draws, results }: Omit<Played, 'isOver'>,
): BracketTie[][] {
  if (field.format !== 'swiss') return [];
  const sidesOf = (entries: Tie['entries']): BracketTie['sides'] => viewSides(field, results, names, entries);
  const viewPairing = ({ entries: [a, b], count }: Fixture): BracketTie => {
    const lead = results.met(a, b) < count ? null : results.lead(a, b, field.settings);
    const through = lead === null || lead === 0 ? null : Number(lead < 0);
    return { sides: sidesOf([a, b]), through, note: lead === 0 ? 'level' : null };
  };
  return draws.map((draw) => [
    ...draw.fixtures.map(viewPairing),
    ...byeOf(field, draw).map(
      (entry): BracketTie => ({ sides: sidesOf([entry, null]), through: 0, note: 'bye' }),
    ),
  ]);
}

/**
 * A knockout ranks everyone who is still in as its winner. So a team's rank and points are shown only once the round
 * that put it out is over. Until then it is listed by its wins, and those who are still in come first.
 */
export function withOpenPlaces(standings: StandingsRow[], bracket: BracketTie[][] = []): StandingsRow[] {
  const current = bracket.find((ties) => ties.some(({ through }) => through === null));
  if (current === undefined) return standings;
  const inRound = new Set(current.flatMap(({ sides }) => sides.map((side) => side?.team)));
  const out = new Set(
    current.flatMap(({ sides, through }) => (through === null ? [] : sides[1 - through]?.team)),
  );
  const isOpen = ({ team, disqualified }: StandingsRow): boolean => inRound.has(team) && !disqualified;
  const isOut = ({ team }: StandingsRow): number => Number(out.has(team));
  const played = ({ wins, draws, losses }: StandingsRow): number => wins + draws + losses;
  return [
    ...standings
      .filter(isOpen)
      .sort((a, b) => isOut(a) - isOut(b) || b.wins - a.wins || played(b) - played(a))
      .map(({ points: _, ...row }) => ({ ...row, rank: null })),
    ...standings.filter((row) => !isOpen(row)),
  ];
}

function viewSides(
  { seeding, settings }: Field,
  results: Played['results'],
  names: readonly string[],
  entries: Tie['entries'],
  isDrawn = true,
): BracketTie['sides'] {
  return entries.map((own, side) => {
    if (own === null) return null;
    const rival = entries[1 - side];
    const score = rival === null || !isDrawn ? null : results.figureAgainst(own, rival, settings);
    return { team: names[own], seed: seeding.indexOf(own) + 1, score };
  });
}

function viewTie(
  field: Field,
  { results }: Played,
  names: readonly string[],
  tie: Tie,
  round: number,
): BracketTie {
  const { settings } = field;
  const { entries, matches, winner, through } = tie;
  const [a, b] = entries;
  const sides = viewSides(field, results, names, entries, matches > 0);
  const noteOf = (): BracketTie['note'] => {
    if (a === null || b === null) return round === 0 ? 'bye' : null;
    if (winner !== null && winner !== through) return 'rejudged';
    if (winner !== null && results.lead(a, b, settings) === 0) return 'seed';
    return matches > settings.matchesPerPairing ? 'extended' : null;
  };
  return { sides, through: through === null ? null : entries.indexOf(through), note: noteOf() };
}
