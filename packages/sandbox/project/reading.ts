// What can be told of a strategy's files without running them.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { languageOf } from '#core/languages.ts';
import { STRATEGY_LANGUAGES } from '../languages/index.ts';

export function isSource(path: string): boolean {
  return STRATEGY_LANGUAGES[languageOf(path)].sourceName.test(path);
}

/** Every path at which a source's imports would be looked for. */
export function* pathsImportedBy(path: string, bytes: Uint8Array): Generator<string> {
  const { importsOf } = STRATEGY_LANGUAGES[languageOf(path)];
  for (const paths of importsOf({ fileName: path, text: legacyHookDecode(bytes) }, path)) yield* paths;
}

export function definesEntry(path: string, bytes: Uint8Array): boolean {
  return STRATEGY_LANGUAGES[languageOf(path)].definesEntry(legacyHookDecode(bytes));
}
