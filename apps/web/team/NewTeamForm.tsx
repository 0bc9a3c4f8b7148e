import type { UseMutationResult } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { t } from '../language/language.ts';

export function NewTeamForm({
  verb,
  action,
}: {
  verb: string;
  action: UseMutationResult<unknown, Error, string>;
}): ReactNode {
  const [name, setName] = useState('');
  return (
    <form
      className="field"
      onSubmit={(event) => {
        event.preventDefault();
        action.mutate(name, { onSuccess: () => setName((typed) => (typed === name ? '' : typed)) });
      }}
    >
      <label>
        {t('Team name')}
        <input required autoComplete="off" value={name} onChange={(event) => setName(event.target.value)} />
      </label>
      <button type="submit" className="primary" disabled={action.isPending}>
        {verb}
      </button>
    </form>
  );
}
