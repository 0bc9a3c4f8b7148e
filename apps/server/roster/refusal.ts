import { message } from '#api/messages/message.ts';
import type { Message } from '#api/messages/words.ts';
import { httpError } from '../http/errors.ts';
import type { describeColumns } from './columns.ts';

export type Layout = ReturnType<typeof describeColumns>;

const PROBLEMS_SHOWN = 10;

/** Throws if there is a problem. The refusal has the columns too, since the cause may be that a wrong one was taken. */
export function refuseRows(
  key:
    | 'invalid-request.roster'
    | 'invalid-request.gradebook'
    | 'accents'
    | 'choose-groups'
    | 'choose-classes',
  problems: readonly Message[],
  params: Partial<Layout> & { groups?: string[] },
): void {
  if (problems.length === 0) return;
  const more = problems.length > PROBLEMS_SHOWN ? [message('row.more')] : [];
  throw httpError(400, key, { problems: [...problems.slice(0, PROBLEMS_SHOWN), ...more], ...params });
}
