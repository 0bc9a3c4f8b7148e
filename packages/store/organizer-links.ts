// The organizers' links that a command makes, with no organizer signed in. The audit log says where each was made.
import { hostname, userInfo } from 'node:os';
import type { AuditAction } from '#api/organizing.ts';
import type { Database, Transaction } from './database.ts';
import { hashToken, makeToken, shortNameOf } from './tokens.ts';

type Command = 'serve' | 'link';

export async function issueOrganizerToken(db: Database, command: Command): Promise<string> {
  const token = makeToken();
  const hash = hashToken(token);
  await db.$transaction(async (tx) => {
    await tx.organizerToken.create({ data: { hash } });
    await note(tx, command, 'make-link', shortNameOf(hash));
  });
  return token;
}

/** The operator's own token is noted at the first start that has it. */
export async function noteAdminToken(db: Database, token: string): Promise<void> {
  const subject = `${shortNameOf(hashToken(token))} (JOUTE_ADMIN_TOKEN)`;
  if ((await db.auditEntry.count({ where: { action: 'make-link', subject } })) === 0)
    await note(db, 'serve', 'make-link', subject);
}

/** Whoever had an organizer's link could have made a worker link with it, so those end too. */
export async function revokeLinks(db: Database): Promise<void> {
  await db.$transaction(async (tx) => {
    await tx.organizerToken.deleteMany();
    await tx.workerLink.updateMany({ where: { endedAt: null }, data: { endedAt: new Date() } });
    await note(tx, 'serve', 'revoke-links');
  });
}

function note(tx: Transaction, command: Command, action: AuditAction, subject = ''): Promise<unknown> {
  const actor = `joute ${command} ${userName()}@${hostname()}`;
  return tx.auditEntry.create({ data: { contestId: null, action, subject, actor } });
}

function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run as a user who has only a number.
    return String(process.getuid?.());
  }
}
