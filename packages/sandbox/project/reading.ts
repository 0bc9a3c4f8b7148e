// What can be told of a strategy's files without running them.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { languageOf } from '#core/languages.ts';
import { STRATEGY_LANGUAGES } from '../languages/index.ts';

export function isSource(path: string): boolean {
  return STRATEGY_LANGUAGES[languageOf(path)].sourceName.test(path);
}

export function definesEntry(path: string, bytes: Uint8Array): boolean {
  return STRATEGY_LANGUAGES[languageOf(path)].definesEntry(legacyHookDecode(bytes));
}

/** Text has no zero byte, unless it begins with UTF-16's mark. */
export function isBinary(bytes: Uint8Array): boolean {
  return legacyHookDecode(bytes.subarray(0, 8192)).includes('\0');
}
