import type { TournamentView } from '#api/tournaments.ts';
import { EXTRA_OPENINGS } from '#core/ranking/formats/knockout.ts';
import { t } from '../language/language.ts';

export const RANKINGS = {
  wins: t(
    'Teams are ranked by wins. Tied teams are ranked by their wins against each other, then by fewer losses.',
  ),
  place: t(
    'Teams are ranked by their mean place, and then by wins. Players who tie in a match share their places equally.',
  ),
  score: t('Teams are ranked by their mean score.'),
  rating: t(
    'Teams are ranked by a rating that is fitted to all the results. It allows for the strength of each opponent.',
  ),
};

/** How the teams of a tournament, or of a stage, are ranked. */
export function describeRanking({
  format,
  rankedBy,
  drawWorth,
}: Pick<TournamentView, 'format' | 'rankedBy' | 'drawWorth'>): string {
  const pairing =
    rankedBy === 'score'
      ? t('A pairing goes to the higher total score.')
      : t('A pairing goes to the team that wins more of its matches.');
  switch (format) {
    case 'swiss':
      return `${pairing} ${t(
        'It gives 1, a level pairing gives a half, and a bye gives 1. Tied teams are ranked by the sum of their opponents’ totals (Buchholz), and then by their mean result in a match.',
      )} ${t('In that sum, a bye counts as an opponent with the team’s own total, and a pairing counts once it is over.')}`;
    case 'knockout':
      return `${pairing} ${t(
        'A level pairing plays two more matches, up to {count} times. If it is still level, the higher seed goes through. Teams that go out in the same round share a rank.',
        { count: EXTRA_OPENINGS },
      )}`;
    case 'rated':
      return RANKINGS.rating;
    default: {
      if (rankedBy !== 'wins') return RANKINGS[rankedBy];
      const wins =
        format === 'gauntlet' ? t('Teams are ranked by wins, then by fewer losses.') : RANKINGS.wins;
      return drawWorth === 0
        ? wins
        : `${wins} ${t('A draw counts as {drawWorth, number} of a win.', { drawWorth })}`;
    }
  }
}
