import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { TeamView } from '#core/api.ts';
import { plural } from '#core/text.ts';
import { useApi, useSession } from '../api.ts';
import { useContest } from '../shell/ContestLayout.tsx';

/** The big screen before the first tournament: where to go, and who is here. */
export function Lobby(): ReactNode {
  const { slug, name, registrationOpen } = useContest();
  const session = useSession().data;
  const teams =
    useApi<{ teams: TeamView[] }>(`/contests/${slug}/teams`, { refetchInterval: 5000 }).data?.teams ?? [];
  const address = session?.publicUrl ?? location.origin;
  const mayJoin = registrationOpen && session?.team?.contest !== slug;
  return (
    <div className="lobby">
      {/^https?:\/\/(localhost|127\.|\[::1\])/.test(address) ? (
        <p className="hint">
          Only this computer can use this address. Joute says how to open the site to the room when it starts.
        </p>
      ) : (
        <p className="eyebrow">{address}</p>
      )}
      <h1>{name}</h1>
      <p>
        Write a strategy, upload it, and watch it meet all the others. The leaderboard appears here when the
        first tournament starts.
      </p>
      <p className="row">
        <Link className="button primary" to="team">
          {mayJoin ? 'Sign up your team' : 'Upload a strategy'}
        </Link>
        <Link className="button" to="rules">
          Read the rules
        </Link>
      </p>
      {teams.length > 0 && <h2>{plural(teams.length, 'team')} so far</h2>}
      <ul>
        {teams.map((team) => (
          <li key={team.id}>
            <bdi>{team.name}</bdi>
          </li>
        ))}
      </ul>
    </div>
  );
}
