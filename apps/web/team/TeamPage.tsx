import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { SessionView, TeamWithToken } from '#core/api.ts';
import { request, useAction, useSession } from '../api.ts';
import { useContest } from '../shell/ContestLayout.tsx';
import { Failure, Loaded } from '../shell/parts.tsx';
import { SecretLink } from '../shell/SecretLink.tsx';
import { SignInForm } from '../shell/SignInForm.tsx';
import { NewTeamForm } from './NewTeamForm.tsx';
import { Workshop } from './Workshop.tsx';

export function TeamPage(): ReactNode {
  const { slug } = useContest();
  const [created, setCreated] = useUnsavedLink();
  const signUp = useAction(async (name: string) => {
    const team = await request<TeamWithToken>('POST', `/contests/${slug}/teams`, { name });
    // Kept before signing in, so that the link is not lost if that fails.
    setCreated(team);
    await request('POST', '/session', { token: team.token });
  });
  const session = useSession();
  const isNew = created !== null && (signUp.isError || session.data?.team?.id === created.id);

  return (
    <>
      {isNew && (
        <SecretLink team={created}>
          <strong>Save this link now, and share it with your teammates only.</strong> It signs you in on any
          computer, and is not shown again.{' '}
          <button type="button" className="small" onClick={() => setCreated(null)}>
            I have saved it
          </button>
        </SecretLink>
      )}
      <Loaded query={session}>
        {({ team }) =>
          team?.contest === slug ? (
            <Workshop team={team} />
          ) : (
            <Entrance elsewhere={team}>
              <NewTeamForm verb="Sign up" action={signUp} />
              <Failure error={signUp.error} />
            </Entrance>
          )
        }
      </Loaded>
    </>
  );
}

/** The tab remembers a new team's link until the team has saved it, since the server cannot show it again. */
function useUnsavedLink(): [TeamWithToken | null, (team: TeamWithToken | null) => void] {
  const [team, setTeam] = useState<TeamWithToken | null>(() =>
    JSON.parse(sessionStorage.getItem('unsaved-link') ?? 'null'),
  );
  const remember = (next: TeamWithToken | null): void => {
    sessionStorage.setItem('unsaved-link', JSON.stringify(next));
    setTeam(next);
  };
  return [team, remember];
}

function Entrance({
  elsewhere,
  children,
}: {
  elsewhere: SessionView['team'];
  children: ReactNode;
}): ReactNode {
  const { name, registrationOpen } = useContest();
  return (
    <>
      <p className="eyebrow">{name}</p>
      <h1>Join the contest</h1>
      {elsewhere !== null && (
        <p className="notice">
          You are signed in as <Link to={`/c/${elsewhere.contest}/team`}>{elsewhere.name}</Link>, in another
          contest.
        </p>
      )}
      <div className="columns">
        <section className="card">
          <h2>A new team</h2>
          {registrationOpen ? (
            <>
              <p>One of you signs up, and gets a secret link for the whole team.</p>
              {children}
            </>
          ) : (
            <p>Registration is closed. An organizer can still add your team.</p>
          )}
        </section>
        <section className="card">
          <h2>Already signed up</h2>
          <p>Open your secret link, or paste it here. If it is lost, ask an organizer.</p>
          <SignInForm />
        </section>
      </div>
    </>
  );
}
