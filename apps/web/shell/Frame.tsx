import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { request, useAction, useSession } from '../api.ts';
import logo from './logo.svg';

interface Props {
  title: string;
  navigation?: ReactNode;
  children: ReactNode;
}

export function Frame({ title, navigation, children }: Props): ReactNode {
  const session = useSession().data;
  const signOut = useAction(() => request('DELETE', '/session'));
  const who = [session?.organizer && 'Organizer', session?.team?.name].filter(Boolean).join(' · ');
  return (
    <>
      <title>{`${title} · Joute`}</title>
      <header className="masthead">
        <Link to="/" className="brand">
          <img src={logo} alt="" />
          Joute
        </Link>
        {navigation}
        {who && (
          <div className="who">
            <bdi>{who}</bdi>
            <button type="button" onClick={() => signOut.mutate()}>
              Sign out
            </button>
          </div>
        )}
      </header>
      <main>{children}</main>
    </>
  );
}
