import type { ReactNode } from 'react';
import type { Overview } from '#core/organizer-api.ts';
import { useApi, useSession, useTournaments } from '../api.ts';
import { useContest } from '../shell/ContestLayout.tsx';
import { Loaded } from '../shell/parts.tsx';
import { SignInForm } from '../shell/SignInForm.tsx';
import { NewContest } from './NewContest.tsx';
import { Problems } from './Problems.tsx';
import { Teams } from './Teams.tsx';
import { TournamentCard } from './TournamentCard.tsx';

export function OrganizePage(): ReactNode {
  return (
    <Loaded query={useSession()}>
      {({ organizer }) =>
        organizer ? (
          <Desk />
        ) : (
          <section className="card narrow">
            <h1>For organizers</h1>
            <p>Open the organizers' link, or paste it here. Joute prints one each time it starts.</p>
            <SignInForm />
          </section>
        )
      }
    </Loaded>
  );
}

function Desk(): ReactNode {
  const { slug, name } = useContest();
  const overview = useApi<Overview>(`/contests/${slug}/overview`, { refetchInterval: 1500 });
  const tournaments = useTournaments(slug);
  return (
    <>
      <p className="eyebrow">{name}</p>
      <h1>Organizers' desk</h1>
      <Loaded query={overview}>
        {({ teams, problems }) => (
          <>
            {problems.length > 0 && <Problems problems={problems} />}
            <Loaded query={tournaments}>
              {({ tournaments: all }) => (
                <div className="columns">
                  {(['friday', 'saturday'] as const).map((kind) => (
                    <TournamentCard
                      key={kind}
                      kind={kind}
                      teams={teams}
                      latest={all.find((each) => each.kind === kind)}
                    />
                  ))}
                </div>
              )}
            </Loaded>
            <Teams teams={teams} />
            <NewContest />
          </>
        )}
      </Loaded>
    </>
  );
}
