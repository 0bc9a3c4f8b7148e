import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { t } from '../language/language.ts';

export function SignInForm(): ReactNode {
  const navigate = useNavigate();
  const signIn = (form: FormData): void => {
    const pasted = String(form.get('link')).trim();
    void navigate(`/sign-in#${pasted.split('/sign-in#').at(-1)}`);
  };
  return (
    <form action={signIn} className="field">
      <label>
        {t('Secret link or token')}
        <input name="link" type="password" required autoComplete="off" />
      </label>
      <button type="submit">{t('Sign in')}</button>
    </form>
  );
}
