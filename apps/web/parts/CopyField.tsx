import { type ReactNode, type SyntheticEvent, useRef, useState } from 'react';
import { t } from '../language/language.ts';

interface Props {
  label: ReactNode;
  text: string;
  /** All of it is shown, over several lines. */
  wraps?: boolean;
}

export function CopyField({ label, text, wraps = false }: Props): ReactNode {
  const field = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState<string | null>(null);
  const copy = (): void => {
    field.current?.select();
    // The newer clipboard API does not exist over plain HTTP.
    setCopied(document.execCommand('copy') ? text : null);
  };
  const attributes = {
    ref: field,
    readOnly: true,
    value: text,
    onFocus: ({ currentTarget }: SyntheticEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      currentTarget.select(),
  };
  return (
    <div className="field">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: either branch is its control */}
      <label className={wraps ? 'wraps' : undefined}>
        <span>{label}</span>
        {wraps ? <textarea rows={5} {...attributes} /> : <input {...attributes} />}
      </label>
      <button type="button" onClick={copy}>
        {copied === text ? t('Copied') : t('Copy')}
      </button>
    </div>
  );
}
