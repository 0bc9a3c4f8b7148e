import type { ReactNode } from 'react';
import type { ContestSettings, OpeningRule } from '#core/match/settings.ts';
import { rich, t } from '../language/language.ts';
import { useContest } from '../shell/contest.ts';

const OPENINGS: Record<OpeningRule, string> = {
  mixed: t(
    'The first two matches of a pairing begin from the standard start. The others begin after a few random moves, played for both sides.',
  ),
  none: t('Every match begins from the standard start.'),
  paired: t('Every match begins after a few random moves, played for both sides.'),
};

export function Challenge(): ReactNode {
  const { settings, references } = useContest();
  const { moveMs, maxTurns, matchesPerPairing, openings } = settings;
  return (
    <>
      <h2>{t('The challenge')}</h2>
      <ul>
        <li>
          {t(
            'Each strategy plays every other strategy {count, plural, one {once} other {# times}}. They take turns at being player 0.†',
            { count: matchesPerPairing },
          )}
        </li>
        <li>
          {OPENINGS[openings]}{' '}
          {openings !== 'none' &&
            t(
              'These random moves are called an opening. Each opening is played twice, with the players swapped, and all teams get the same ones. They are drawn when the tournament starts, so your strategy must be ready to take over any position.†',
            )}
        </li>
        <li>
          {t(
            'A malformed or illegal reply loses the match, and so does a decision of more than {moveMs} ms.',
            { moveMs },
          )}
        </li>
        <li>
          {t(
            'A match has at most {maxTurns} turns, counting both players. If nobody has won by then, it is a draw. A win on the last turn still counts.',
            { maxTurns },
          )}
        </li>
        <li>{t('A win counts 1 and anything else 0. Wins decide the ranking.')}</li>
        <li>
          {t(
            'Teams with the same number of wins are ranked by their wins against each other, then by fewer losses. If they are still level, they share a rank.†',
          )}
        </li>
        <li>
          {t(
            'A tournament takes your newest accepted upload among those received before it starts, even if its check ends later.',
          )}
        </li>
        <li>
          {t(
            'Friday’s tournament is only a trial run. Only Saturday’s counts. Organizers can run either again, and the latest finished Saturday is the official result.†',
          )}
        </li>
        {references.length > 0 && (
          <li>
            {t(
              'The organizers’ own strategies, called references, play too: {names}. You can practise against them. They take no rank and no points, but a win against one counts like any other.',
              { names: references.join(', ') },
            )}
          </li>
        )}
        <li>{describePoints(settings)}</li>
        <li>{t('A team with no accepted strategy earns 0.')}</li>
      </ul>
    </>
  );
}

function describePoints({ pointsByRank, pointsByReference }: ContestSettings): ReactNode {
  if (pointsByReference) {
    return t(
      'On Saturday, you earn the points of the best reference that you beat, whatever your rank: {points}. To beat one, win more of your matches against it than it does. If you beat none, you earn 0.',
      { points: pointsByReference.map(({ name, points }) => `${name} = ${points}`).join(' · ') },
    );
  }
  if (pointsByRank !== null) {
    return t(
      'On Saturday the ranks earn these points, from first place down: {points}. Any lower rank earns the last figure.',
      { points: pointsByRank.join(' · ') },
    );
  }
  return rich(
    'On Saturday, first place earns up to 8 hackathon points, the others earn by rank, and every working strategy earns at least 1. First place earns {top}, and rank r of n earns {others}.†',
    {
      top: <code>top = max(1, ceil(8 × wins / matches))</code>,
      others: <code>max(1, round(top × (n − r + 1) / n))</code>,
    },
  );
}
