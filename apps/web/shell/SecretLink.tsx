import { type ReactNode, useRef, useState } from 'react';
import type { TeamWithToken } from '#core/api.ts';
import { useSession } from '../api.ts';

export function SecretLink({ team, children }: { team: TeamWithToken; children: ReactNode }): ReactNode {
  const link = `${useSession().data?.publicUrl ?? location.origin}/sign-in#${team.token}`;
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
          <span>
            Secret link of <bdi>{team.name}</bdi>
          </span>
          <input ref={input} readOnly value={link} onFocus={(event) => event.target.select()} />
        </label>
        <button type="button" onClick={copy}>
          {isCopied ? 'Copied' : 'Copy'}
        </button>
      </div>
    </div>
  );
}
