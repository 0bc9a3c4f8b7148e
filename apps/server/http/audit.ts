import type { AuditAction } from '#api/organizing.ts';
import type { Transaction } from '#store/database.ts';
import type { Call } from './call.ts';

export interface AuditEvent {
  /** It is `null` for what concerns every contest. */
  readonly contestId: number | null;
  readonly action: AuditAction;
  /** Names and figures, with no sentence around them, so that it reads in any language. */
  readonly subject?: string;
}

/** There are no accounts, so an organizer is known by their link, their address and any name. */
export function audit(
  tx: Transaction,
  by: Call | 'schedule' | 'team',
  { subject = '', ...event }: AuditEvent,
): Promise<unknown> {
  const actor =
    typeof by === 'string'
      ? by
      : [by.caller.organizer?.name, by.caller.organizer?.link, by.request.ip].filter(Boolean).join(' ');
  return tx.auditEntry.create({ data: { ...event, subject, actor } });
}

/** `name: before → after`, for each field that differs. */
export function describeChanges(before: object, after: object): string {
  const old = new Map(Object.entries(before));
  return Object.entries(after)
    .map(([name, value]) => [name, JSON.stringify(old.get(name)), JSON.stringify(value)])
    .filter(([, was, is]) => was !== is)
    .map(([name, was, is]) => `${name}: ${was} → ${is}`)
    .join(', ');
}
