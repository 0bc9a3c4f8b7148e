import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { TournamentView } from '#api/tournaments.ts';
import { areFewDistinct } from '#core/ranking/comparison.ts';
import { useContest } from '../../contest/contest.ts';
import { rich, t } from '../../language/language.ts';

/** Warns the organizer when many of a tournament's matches only repeat another. */
export function Repeats({ tournament }: { tournament: TournamentView }): ReactNode {
  const { slug, settings } = useContest();
  const { distinctMatches: distinct, matchesDone: played } = tournament;
  if (distinct === null || !areFewDistinct(distinct, played)) return null;
  return (
    <p className="notice gold" role="status">
      {t(
        'Only {distinct, number} of its {played, number} matches are distinct. The others repeat one of these move for move, so the ranking is less reliable than it looks.',
        { distinct, played },
      )}{' '}
      {settings.openings === 'none' &&
        rich('In <link>Settings</link>, you can start matches after a few random moves.', {
          link: (words) => <Link to={`/c/${slug}/organize/settings`}>{words}</Link>,
        })}
    </p>
  );
}
