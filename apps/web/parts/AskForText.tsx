import type { UseMutationResult } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { submitTo } from './parts.tsx';

interface Props {
  label: string;
  verb: string;
  action: UseMutationResult<unknown, Error, string>;
  isPrimary?: boolean;
}

/** A form of one field. It is emptied after a success, unless more has been typed since. */
export function AskForText({ label, verb, action, isPrimary }: Props): ReactNode {
  const [text, setText] = useState('');
  const onSuccess = (): void => setText((typed) => (typed === text ? '' : typed));
  return (
    <form className="field" onSubmit={submitTo(() => action.mutate(text, { onSuccess }))}>
      <label>
        {label}
        <input required autoComplete="off" value={text} onChange={(event) => setText(event.target.value)} />
      </label>
      <button type="submit" className={isPrimary ? 'primary' : undefined} disabled={action.isPending}>
        {verb}
      </button>
    </form>
  );
}
