import type { RosterChoices } from '#api/teams.ts';
import { LIMITS } from '#core/limits.ts';
import { organizersProgram } from '../http/apart.ts';
import { httpError } from '../http/errors.ts';
import type { RosterJobs } from './jobs.ts';
import type { Roster } from './rows.ts';

const runApart = organizersProgram<RosterJobs>('roster', LIMITS.rosterMs, () =>
  httpError(400, 'invalid-request.large-workbook'),
);

export function readRoster(bytes: Uint8Array, choices: RosterChoices): Promise<Roster> {
  return runApart('parse', bytes, choices);
}
