// The site's words for each format. All else that it knows of one is what the format declares.
import type { TournamentView } from '#api/tournaments.ts';
import { EXTRA_OPENINGS } from '#core/ranking/formats/knockout.ts';
import type { FormatName } from '#core/ranking/stages.ts';
import { t } from '../language/language.ts';

type Measure = Pick<TournamentView, 'rankedBy' | 'drawWorth'>;

interface FormatWords {
  readonly name: string;
  /** Who plays whom. */
  readonly idea: string;
  /** How the teams are ranked. */
  ranking(measure: Measure): string;
}

export const RANKINGS = {
  place: t(
    'Teams are ranked by their mean place, and then by wins. Players who tie in a match share their places equally.',
  ),
  score: t('Teams are ranked by their mean score.'),
  rating: t(
    'Teams are ranked by a rating that is fitted to all the results. It allows for the strength of each opponent.',
  ),
};

/** The ranking of a format that adds up matches. `wins` is for a game that is ranked by them. */
const byResults =
  (wins: string) =>
  ({ rankedBy, drawWorth }: Measure): string => {
    if (rankedBy !== 'wins') return RANKINGS[rankedBy];
    return drawWorth === 0
      ? wins
      : `${wins} ${t('A draw counts as {drawWorth, number} of a win.', { drawWorth })}`;
  };

/** The ranking of a format whose pairings each have a winner. */
const byPairings =
  (...rules: string[]) =>
  ({ rankedBy }: Measure): string =>
    [
      rankedBy === 'score'
        ? t('A pairing goes to the higher total score.')
        : t('A pairing goes to the team that wins more of its matches.'),
      ...rules,
    ].join(' ');

export const FORMAT_WORDS: Record<FormatName, FormatWords> = {
  'round-robin': {
    name: t('Round-robin'),
    idea: t('Every team plays every other.'),
    ranking: byResults(
      t(
        'Teams are ranked by wins. Tied teams are ranked by their wins against each other, then by fewer losses.',
      ),
    ),
  },
  swiss: {
    name: t('Swiss'),
    idea: t(
      'In each round, teams with about the same results meet. Nobody is knocked out, and no two teams meet twice.',
    ),
    ranking: byPairings(
      t(
        'It gives 1, a level pairing gives a half, and a bye gives 1. Tied teams are ranked by the sum of their opponents’ totals (Buchholz), and then by their mean result in a match.',
      ),
      t(
        'In that sum, a bye counts as an opponent with the team’s own total, and a pairing counts once it is over.',
      ),
    ),
  },
  knockout: {
    name: t('Knockout'),
    idea: t('The loser of each pairing is out. The top seeds meet the bottom seeds, and get any byes.'),
    ranking: byPairings(
      t(
        'A level pairing plays two more matches, up to {count} times. If it is still level, the higher seed goes through. Teams that go out in the same round share a rank.',
        { count: EXTRA_OPENINGS },
      ),
    ),
  },
  rated: {
    name: t('Rated'),
    idea: t('A fixed number of matches is spent where the order of the teams is least sure.'),
    ranking: () => RANKINGS.rating,
  },
  gauntlet: {
    name: t('Gauntlet'),
    idea: t('Each team plays only the references, or the house strategies if there is no reference.'),
    ranking: byResults(t('Teams are ranked by wins, then by fewer losses.')),
  },
};
