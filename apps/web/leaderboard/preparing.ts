import type { TournamentView } from '#api/tournaments.ts';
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
