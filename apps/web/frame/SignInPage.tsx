import { type ReactNode, useEffect } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { ApiError, request, useAction } from '../client/api.ts';
import { signIn } from '../client/session.ts';
import { t } from '../language/language.ts';
import { Failure, TryAgain } from '../parts/parts.tsx';
import { SignInForm } from '../parts/SignInForm.tsx';
import { Frame } from './Frame.tsx';

/** Where secret links lead. The token is after the `#`, which no server or proxy ever sees. */
export function SignInPage(): ReactNode {
  const location = useLocation();
  const token = location.hash.slice(1);
  const navigate = useNavigate();
  const { mutate, error } = useAction(async (secret: string) => {
    const { team } = await signIn(decodeToken(secret));
    if (team !== null) return `/c/${team.contest}/team`;
    const { contests } = await request('GET /contests', {});
    const contest = contests.findLast(({ slug }) => slug !== 'demo') ?? contests.at(0);
    return contest === undefined ? '/' : `/c/${contest.slug}/organize`;
  });

  // This runs at each visit, so that pasting the same link again tries it again.
  useEffect(() => {
    const secret = location.hash.slice(1);
    if (secret !== '') mutate(secret, { onSuccess: (page) => navigate(page, { replace: true }) });
  }, [location, mutate, navigate]);

  return (
    <Frame title={t('Sign in')}>
      {token !== '' && error === null ? (
        <p className="loading">{t('Signing in…')}</p>
      ) : (
        <section className="card narrow">
          <h1>{t('Sign in')}</h1>
          <Failure error={error} />
          {error && <TryAgain error={error} onClick={() => navigate({ hash: token }, { replace: true })} />}
          <SignInForm />
        </section>
      )}
    </Frame>
  );
}

function decodeToken(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new ApiError(
      400,
      t('This link is damaged. Copy it again, whole, or ask an organizer for a new one.'),
    );
  }
}
