import { type ReactNode, useState } from 'react';
import { NavLink, Outlet, useMatch } from 'react-router';
import type { SessionView } from '#api/teams.ts';
import { request, useAction } from '../client/api.ts';
import { signIn, useSession } from '../client/session.ts';
import { Countdown } from '../contest/Countdown.tsx';
import { usePublicContest } from '../contest/contest.ts';
import { NotOpenYet } from '../contest/Opened.tsx';
import { t } from '../language/language.ts';
import { AskForText } from '../parts/AskForText.tsx';
import { Failure, Loaded } from '../parts/parts.tsx';
import { Entrance } from './Entrance.tsx';
import { Names } from './Names.tsx';
import { SecretLink } from './SecretLink.tsx';
import { Standing } from './Standing.tsx';
import { useUnsavedLink } from './unsaved-link.ts';

export function TeamLayout(): ReactNode {
  const { slug } = usePublicContest();
  const [created, setCreated] = useUnsavedLink();
  // The team was made, but signing in failed.
  const [isStranded, setStranded] = useState(false);
  const signUp = useAction(async (name: string) => {
    const team = await request('POST /contests/:slug/teams', { slug, body: { name } });
    // The link is kept before signing in, so that it is not lost if that fails.
    setCreated(team);
    await signIn(team.token).catch((error) => {
      setStranded(true);
      throw error;
    });
  });
  const session = useSession();
  const isNew = created !== null && (isStranded || session.data?.team?.id === created.id);

  return (
    <>
      {isNew && (
        <SecretLink
          holder={
            session.data?.team?.id === created.id ? { ...created, name: session.data.team.name } : created
          }
        >
          <strong>{t('Save this link now, and share it with your teammates only.')}</strong>{' '}
          {t('It signs you in on any computer, and is not shown again.')}{' '}
          <button type="button" className="small" onClick={() => setCreated(null)}>
            {t('I have saved it')}
          </button>
        </SecretLink>
      )}
      <Loaded query={session}>
        {({ team }) =>
          team?.contest === slug ? (
            <TeamPages team={team} />
          ) : (
            <Entrance elsewhere={team}>
              <AskForText isPrimary label={t('Team name')} verb={t('Sign up')} action={signUp} />
              <Failure error={signUp.error} />
            </Entrance>
          )
        }
      </Loaded>
    </>
  );
}

function TeamPages({ team }: { team: NonNullable<SessionView['team']> }): ReactNode {
  const isEditing = useMatch('/c/:slug/team/editor') !== null;
  const isOpen = usePublicContest().game !== null;
  return (
    <>
      <div className="heading">
        <div>
          <p className="eyebrow">{t('Team {number}', { number: team.number })}</p>
          <h1>
            <bdi>{team.name}</bdi>
          </h1>
          {team.members.length > 0 && (
            <p className="hint">
              <Names members={team.members} />
            </p>
          )}
        </div>
        {isOpen && (
          <nav className="tabs row" aria-label={t('My team')}>
            <NavLink to="." end>
              {t('Uploads')}
            </NavLink>
            <NavLink to="editor">{t('Editor')}</NavLink>
            <NavLink to="play">{t('Play by hand')}</NavLink>
          </nav>
        )}
      </div>
      <Standing team={team} />
      <Countdown nextOnly={isEditing} isTeamPage />
      {isOpen ? <Outlet context={team} /> : <NotOpenYet />}
    </>
  );
}
