import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { TeamView } from '#api/teams.ts';
import { useSiteAddress } from '../client/site-address.ts';
import { useContest, useOwnTeam } from '../contest/contest.ts';
import { t } from '../language/language.ts';

/** The big screen before the first tournament: where to go, and who is here. */
export function Lobby({ teams }: { teams: TeamView[] }): ReactNode {
  const { name, registrationOpen } = useContest();
  const { address, isLocal } = useSiteAddress();
  const mayJoin = useOwnTeam() === null && registrationOpen;
  return (
    <div className="lobby">
      {isLocal ? (
        <p className="hint">
          {t(
            'This address works only on this computer. To let other computers in, start Joute with --host 0.0.0.0.',
          )}
        </p>
      ) : (
        <p className="eyebrow">{address}</p>
      )}
      <h1>{name}</h1>
      <p>{t('Write a strategy, upload it, and watch it meet all the others.')}</p>
      <p className="row">
        <Link className="button primary" to="team">
          {mayJoin ? t('Sign up your team') : t('Upload a strategy')}
        </Link>
        <Link className="button" to="rules">
          {t('Read the rules')}
        </Link>
      </p>
      {teams.length > 0 && (
        <h2>{t('{count, plural, one {# team} other {# teams}} so far', { count: teams.length })}</h2>
      )}
      <ul className="chips">
        {teams.map((team) => (
          <li key={team.id}>
            <bdi>{team.name}</bdi>
          </li>
        ))}
      </ul>
    </div>
  );
}
