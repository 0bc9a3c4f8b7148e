// What can be told of a strategy's files without running them.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { languageOf } from '#core/languages.ts';
import { STRATEGY_LANGUAGES } from '../languages/index.ts';
import type { Project } from './project.ts';

export function isSource(path: string): boolean {
  return STRATEGY_LANGUAGES[languageOf(path)].sourceName.test(path);
}

export function definesEntry(path: string, bytes: Uint8Array): boolean {
  return STRATEGY_LANGUAGES[languageOf(path)].definesEntry(legacyHookDecode(bytes));
}

/** Each file's tokens, without names, layout, comments, types or logs. With `asText`, it gives each file's words instead. */
export async function* wordsOfFiles(
  { language, entry, files }: Project,
  asText: boolean,
): AsyncGenerator<string[]> {
  const { sourceName, wordsOf } = STRATEGY_LANGUAGES[language];
  for (const [path, bytes] of files) {
    const text = legacyHookDecode(bytes);
    const asData = (): string[] => text.match(/[\p{L}\p{N}_]+/gu) ?? [];
    // A file that gives only types is never compiled, and so may not be valid code.
    yield !asText && (path === entry || sourceName.test(path)) ? await wordsOf(text).catch(asData) : asData();
  }
}
