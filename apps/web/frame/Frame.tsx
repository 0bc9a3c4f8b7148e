import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { useWatchedSession } from '../client/session.ts';
import { hasDrafts } from '../editor/draft-storage.ts';
import { lacksFrench, t } from '../language/language.ts';
import { LanguageButton } from '../parts/LanguageButton.tsx';
import logo from './logo.svg';
import { SignOut } from './SignOut.tsx';

interface Props {
  title: string;
  navigation?: ReactNode;
  children: ReactNode;
}

export function Frame({ title, navigation, children }: Props): ReactNode {
  const { data: session, error } = useWatchedSession();
  const [isLeaving, setLeaving] = useState(false);
  const who = [session?.organizer && (session.organizerName ?? t('Organizer')), session?.team?.name]
    .filter(Boolean)
    .join(' · ');
  return (
    <>
      <title>{`${title} · Joute`}</title>
      <header className="masthead">
        <Link to="/" className="brand">
          <img src={logo} alt="" />
          Joute
        </Link>
        {navigation}
        <div className="who">
          <bdi>{who}</bdi>
          {(who || session?.isRevoked || hasDrafts()) && (
            <button type="button" onClick={() => setLeaving(true)}>
              {t('Sign out')}
            </button>
          )}
          <LanguageButton />
        </div>
      </header>
      <main>
        {error !== null && (
          <p className="notice bad outage" role="status">
            {t('The server cannot be reached, so this page may be out of date. It keeps trying.')}
          </p>
        )}
        {session?.isRevoked && (
          <p className="notice gold unprinted" role="status">
            {t(
              'You are signed out, because your link has been replaced. Ask an organizer for the new one. A draft in the editor is kept until you sign in again.',
            )}
          </p>
        )}
        {lacksFrench && (
          <p className="notice" lang="fr">
            Une partie du français n’a pas pu être chargée. Rechargez la page pour réessayer.
          </p>
        )}
        {children}
      </main>
      {isLeaving && <SignOut onClose={() => setLeaving(false)} />}
    </>
  );
}
