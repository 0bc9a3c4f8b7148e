import type { ReactNode } from 'react';
import type { TournamentView } from '#api/tournaments.ts';
import { useApi } from '../client/api.ts';
import { nameOf } from '../contest/stages.ts';
import { t } from '../language/language.ts';

/** What a tournament that is preparing waits for. */
export function describeWait({ waitingFor, unconfirmed, from }: TournamentView): string {
  if (unconfirmed.length > 0) return t('Waiting for the organizers to confirm who takes part.');
  if (waitingFor.length > 0)
    return t('Waiting for the check of the last upload from: {teams}.', { teams: waitingFor.join(', ') });
  return from
    ? t('Waiting for the results of {stage}.', { stage: nameOf(from) })
    : t('Preparing the list of matches.');
}

/** Says whom a tournament waits for, on a page that has only the tournament's summary. */
export function Preparing({ id }: { id: number }): ReactNode {
  const tournament = useApi('GET /tournaments/:id', { id }, { refetchInterval: 1500 }).data;
  return tournament && <p className="notice">{describeWait(tournament)}</p>;
}
