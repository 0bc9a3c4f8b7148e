import { LIMITS } from '#core/limits.ts';
import { organizersProgram } from '../http/apart.ts';
import { httpError } from '../http/errors.ts';
import type { parseRoster } from './rows.ts';

export const readRoster = organizersProgram<typeof parseRoster>('roster', LIMITS.rosterMs, () =>
  httpError(400, 'invalid-request.large-workbook'),
);
