import { createHash, randomBytes } from 'node:crypto';

/** Hexadecimal, so that a double click selects it whole and no shell takes it for a flag. */
export function makeToken(bytes = 20): string {
  return randomBytes(bytes).toString('hex');
}

/** Tokens are long and random, so a plain hash is enough. */
export function hashToken(token: string): string {
  return createHash('sha256').update(token).digest('hex');
}

/** A short name for a link in the audit log. Nobody can sign in with it. */
export function shortNameOf(hash: string): string {
  return hash.slice(0, 6);
}

/** The link is all that it takes to watch a friendly, so its key cannot be guessed. */
export function makeFriendlyKey(): string {
  return makeToken(10);
}
