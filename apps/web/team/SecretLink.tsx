import { type ReactNode, useRef, useState } from 'react';
import { useSiteAddress } from '../client/site-address.ts';
import { rich, t } from '../language/language.ts';

interface Props {
  /** A team or a co-organizer. */
  holder: { name: string; token: string };
  children: ReactNode;
}

export function SecretLink({ holder, children }: Props): ReactNode {
  const link = useSiteAddress().signInLink(holder.token);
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
          <span>{rich('Secret link of {name}', { name: <bdi>{holder.name}</bdi> })}</span>
          <input ref={input} readOnly value={link} onFocus={(event) => event.target.select()} />
        </label>
        <button type="button" onClick={copy}>
          {isCopied ? t('Copied') : t('Copy')}
        </button>
      </div>
    </div>
  );
}
