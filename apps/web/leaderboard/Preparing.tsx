import type { ReactNode } from 'react';
import type { TournamentView } from '#api/tournaments.ts';
import { useApi } from '../client/api.ts';
import { nameOf } from '../contest/stages.ts';
import { t } from '../language/language.ts';

export function WaitingFor({
  tournament: { waitingFor, unconfirmed, from },
}: {
  tournament: TournamentView;
}): ReactNode {
  if (unconfirmed.length > 0)
    return <p className="notice">{t('Waiting for the organizers to confirm who takes part.')}</p>;
  return (
    <p className="notice">
      {waitingFor.length > 0
        ? t('Waiting for the check of the last upload from: {teams}.', { teams: waitingFor.join(', ') })
        : from
          ? t('Waiting for the results of {stage}.', { stage: nameOf(from) })
          : t('Preparing the list of matches.')}
    </p>
  );
}

/** Says whom a tournament waits for, on a page that has only the tournament's summary. */
export function Preparing({ id }: { id: number }): ReactNode {
  const tournament = useApi('GET /tournaments/:id', { id }, { refetchInterval: 1500 }).data;
  return tournament && <WaitingFor tournament={tournament} />;
}
