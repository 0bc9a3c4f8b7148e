import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { request, useAction, useSession } from '../api.ts';
import { language, switchLanguage, t } from '../language/language.ts';
import { Confirm } from './Confirm.tsx';
import logo from './logo.svg';

interface Props {
  title: string;
  navigation?: ReactNode;
  children: ReactNode;
}

export function Frame({ title, navigation, children }: Props): ReactNode {
  const session = useSession().data;
  const [isLeaving, setLeaving] = useState(false);
  const signOut = useAction(() => request('DELETE', '/session').then(() => sessionStorage.clear()));
  const who = [session?.organizer && t('Organizer'), session?.team?.name].filter(Boolean).join(' · ');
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
          {who && (
            <button type="button" onClick={() => setLeaving(true)}>
              {t('Sign out')}
            </button>
          )}
          <button type="button" lang={language === 'fr' ? 'en' : 'fr'} onClick={switchLanguage}>
            {language === 'fr' ? 'English' : 'Français'}
          </button>
        </div>
      </header>
      <main>{children}</main>
      {isLeaving && (
        <Confirm
          title={t('Sign out?')}
          verb={t('Sign out')}
          onConfirm={() => signOut.mutate()}
          onClose={() => setLeaving(false)}
        >
          <p>{t('You will need your secret link to sign in again.')}</p>
        </Confirm>
      )}
    </>
  );
}
