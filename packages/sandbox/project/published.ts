// Recognizes the files that every team was given.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { Published } from '#core/game/loaded-game.ts';

export const NOTHING_PUBLISHED: Published = { starters: [], house: [] };

const COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
/** Room for a heading, and for UTF-16. A longer file is the team's own work, and is not read. */
const LONGEST = 256 * 1024;

/** What an editor, a formatter or a translation of the comments leaves as it is. */
function gistOf(bytes: Uint8Array): string {
  const text = legacyHookDecode(bytes).replaceAll('\r', '\n');
  // In Python, two slashes divide.
  const comment = /^def /m.test(text) ? /#.*/g : COMMENT;
  return text
    .replace(comment, '')
    .replace(/[\s;,()]+/g, '')
    .replaceAll('"', "'");
}

const known = new WeakMap<readonly Uint8Array[], Set<string>>();

function isAmong(files: readonly Uint8Array[], bytes: Uint8Array): boolean {
  if (files.length === 0 || bytes.length > LONGEST) return false;
  if (!known.has(files)) known.set(files, new Set(files.map(gistOf)));
  return known.get(files)?.has(gistOf(bytes)) === true;
}

export const isStarter = (bytes: Uint8Array, { starters }: Published): boolean => isAmong(starters, bytes);

export const isPublished = (bytes: Uint8Array, { starters, house }: Published): boolean =>
  isAmong(starters, bytes) || isAmong(house, bytes);
