import type { AuditAction } from '#core/organizer-api.ts';
import type { Transaction } from '#store/database.ts';
import type { Call } from '../http/route.ts';

export interface Deed {
  /** `null` for what concerns every contest. */
  readonly contestId: number | null;
  readonly action: AuditAction;
  /** Names and figures, with no sentence around them, so that it reads in any language. */
  readonly subject?: string;
}

/** There are no accounts, so an organizer is known by their link and their address. */
export function audit({ db, caller, request }: Call, deed: Deed, tx: Transaction = db): Promise<void> {
  return auditAs(`${caller.organizerLink} ${request.ip}`, tx, deed);
}

export async function auditAs(
  actor: string,
  tx: Transaction,
  { subject = '', ...deed }: Deed,
): Promise<void> {
  await tx.auditEntry.create({ data: { ...deed, subject, actor } });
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
