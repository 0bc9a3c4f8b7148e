import { type ReactNode, useRef, useState } from 'react';
import type { TeamWithToken } from '#api/teams.ts';
import { rich, t } from '../language/language.ts';
import { useSiteAddress } from './site-address.ts';

export function SecretLink({ team, children }: { team: TeamWithToken; children: ReactNode }): ReactNode {
  const link = useSiteAddress().signInLink(team.token);
  const input = useRef<HTMLInputElement>(null);
  const [isCopied, setCopied] = useState(false);
  const copy = (): void => {
    input.current?.select();
    // The newer clipboard API does not exist over plain HTTP.
    setCopied(document.execCommand('copy'));
  };
  return (
    <div className="notice gold">
      <p>{children}</p>
      <div className="field">
        <label>
          <span>{rich('Secret link of {name}', { name: <bdi>{team.name}</bdi> })}</span>
          <input ref={input} readOnly value={link} onFocus={(event) => event.target.select()} />
        </label>
        <button type="button" onClick={copy}>
          {isCopied ? t('Copied') : t('Copy')}
        </button>
      </div>
    </div>
  );
}
