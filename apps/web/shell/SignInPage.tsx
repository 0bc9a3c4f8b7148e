import { type ReactNode, useEffect } from 'react';
import { useLocation, useNavigate } from 'react-router';
import type { ContestView, SessionView } from '#core/api.ts';
import { request, useAction } from '../api.ts';
import { t } from '../language/language.ts';
import { Frame } from './Frame.tsx';
import { Failure } from './parts.tsx';
import { SignInForm } from './SignInForm.tsx';

/** Where secret links lead. The token is after the `#`, which no server or proxy ever sees. */
export function SignInPage(): ReactNode {
  const token = useLocation().hash.slice(1);
  const navigate = useNavigate();
  const { mutate: signIn, error } = useAction(async (secret: string) => {
    const { team } = await request<SessionView>('POST', '/session', { token: decodeURIComponent(secret) });
    if (team !== null) return `/c/${team.contest}/team`;
    const { contests } = await request<{ contests: ContestView[] }>('GET', '/contests');
    return `/c/${(contests.findLast(({ slug }) => slug !== 'demo') ?? contests[0]).slug}/organize`;
  });

  useEffect(() => {
    if (token !== '') signIn(token, { onSuccess: (page) => navigate(page, { replace: true }) });
  }, [token, signIn, navigate]);

  return (
    <Frame title={t('Sign in')}>
      {token !== '' && error === null ? (
        <p className="loading">{t('Signing in…')}</p>
      ) : (
        <section className="card narrow">
          <h1>{t('Sign in')}</h1>
          <Failure error={error} />
          <SignInForm />
        </section>
      )}
    </Frame>
  );
}
