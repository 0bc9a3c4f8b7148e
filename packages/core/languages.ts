import { snakeCase } from './text/text.ts';

/** The languages that a strategy may be written in. Each has a folder in packages/sandbox/languages. */
export const LANGUAGE_IDS = ['typescript', 'python'] as const;
export type LanguageId = (typeof LANGUAGE_IDS)[number];

export const LANGUAGES: Record<LanguageId, { name: string; extension: string; entryFunction: string }> = {
  typescript: { name: 'TypeScript', extension: '.ts', entryFunction: 'decidePlay' },
  python: { name: 'Python', extension: '.py', entryFunction: 'decide_play' },
};

export const DEFAULT_LANGUAGE = 'typescript' satisfies LanguageId;

/** What a contest may allow. WebAssembly is imported by TypeScript, and so has no starter or time of its own. */
export const ALLOWED_IDS = [...LANGUAGE_IDS, 'webassembly'] as const;
export type AllowedId = (typeof ALLOWED_IDS)[number];

/** The languages that a strategy's entry may be written in. */
export function sourceLanguages({ languages }: { readonly languages: readonly AllowedId[] }): LanguageId[] {
  return LANGUAGE_IDS.filter((id) => languages.includes(id));
}

/** A file with any other name is read as TypeScript. */
export function languageOf(fileName: string): LanguageId {
  return (
    LANGUAGE_IDS.find((id) => fileName.toLowerCase().endsWith(LANGUAGES[id].extension)) ?? DEFAULT_LANGUAGE
  );
}

export function isZipName(fileName: string): boolean {
  return /\.zip$/i.test(fileName);
}

export function isWasmName(path: string): boolean {
  return /\.wasm$/i.test(path);
}

/** It takes a project, or a compiled strategy. To Python, a .wasm file is only data. */
export function usesWebAssembly(strategy: {
  language: LanguageId;
  files: ReadonlyMap<string, unknown>;
}): boolean {
  return strategy.language === 'typescript' && [...strategy.files.keys()].some(isWasmName);
}

/** The extension under which an upload is stored when Joute names it. */
export function extensionOf(fileName: string): string {
  return isZipName(fileName) ? '.zip' : LANGUAGES[languageOf(fileName)].extension;
}

/** A member of `state`, as a strategy in that language writes it. */
export function spell(language: LanguageId, name: string): string {
  return language === 'python' ? snakeCase(name) : name;
}
