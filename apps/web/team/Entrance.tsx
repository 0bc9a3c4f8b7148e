import type { PropsWithChildren, ReactNode } from 'react';
import { Link } from 'react-router';
import type { SessionView } from '#api/teams.ts';
import { usePublicContest } from '../contest/contest.ts';
import { rich, t } from '../language/language.ts';
import { Card } from '../parts/parts.tsx';
import { SignInForm } from '../parts/SignInForm.tsx';

export function Entrance({
  elsewhere,
  children,
}: PropsWithChildren<{ elsewhere: SessionView['team'] }>): ReactNode {
  const { name, registrationOpen } = usePublicContest();
  return (
    <>
      <p className="eyebrow">{name}</p>
      <h1>{t('Join the contest')}</h1>
      {elsewhere !== null && (
        <p className="notice">
          {rich('You are signed in as {team}, in another contest.', {
            team: <Link to={`/c/${elsewhere.contest}/team`}>{elsewhere.name}</Link>,
          })}
        </p>
      )}
      <div className="columns">
        <Card title={t('A new team')}>
          {registrationOpen ? (
            <>
              <p>{t('One of you signs up, and gets a secret link for the whole team.')}</p>
              {children}
            </>
          ) : (
            <p>{t('Registration is closed. An organizer can still add your team.')}</p>
          )}
        </Card>
        <Card title={t('Already signed up')}>
          <p>{t('Open your secret link, or paste it here. If it is lost, ask an organizer.')}</p>
          <SignInForm />
        </Card>
      </div>
    </>
  );
}
