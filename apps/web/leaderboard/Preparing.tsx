import type { ReactNode } from 'react';
import { useApi } from '../api.ts';
import { t } from '../language/language.ts';

export function WaitingFor({ teams }: { teams: string[] }): ReactNode {
  return (
    <p className="notice">
      {teams.length === 0
        ? t('Preparing the list of matches.')
        : t('Waiting for the check of the last upload from: {teams}.', { teams: teams.join(', ') })}
    </p>
  );
}

/** Says whom a tournament waits for, on a page that has only the tournament's summary. */
export function Preparing({ id }: { id: number }): ReactNode {
  const tournament = useApi('GET /tournaments/:id', { id }, { refetchInterval: 1500 }).data;
  return tournament && <WaitingFor teams={tournament.waitingFor} />;
}
