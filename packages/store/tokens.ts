import { createHash, randomBytes } from 'node:crypto';
import type { Database } from './database.ts';

/** Hexadecimal, so that a double click selects it whole and no shell takes it for a flag. */
export function makeToken(bytes = 20): string {
  return randomBytes(bytes).toString('hex');
}

/** Tokens are long and random, so a plain hash is enough. */
export function hashToken(token: string): string {
  return createHash('sha256').update(token).digest('hex');
}

export async function issueOrganizerToken(db: Database): Promise<string> {
  const token = makeToken();
  await db.organizerToken.create({ data: { hash: hashToken(token) } });
  return token;
}

/** The link is all that it takes to watch a friendly, so its key cannot be guessed. */
export function makeFriendlyKey(): string {
  return makeToken(10);
}
