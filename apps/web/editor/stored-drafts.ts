// Where the browser keeps drafts. Each has a key for its text, and further keys that begin with that one.
import { DEFAULT_LANGUAGE, LANGUAGES, type LanguageId } from '#core/languages.ts';
import { readStored, store } from '../parts/stored.ts';

const DRAFT_KEY = /^draft \S+ \d+/;

/** A draft that another file has replaced. */
export interface Aside {
  readonly text: string;
  /** A draft that an older release put aside has none. */
  readonly writtenIn?: LanguageId;
  readonly basedOn: number;
  /** The server has this very text, as an upload or a starter file. */
  readonly isCopy?: boolean;
  readonly at: number;
}

export interface DraftFile {
  readonly path: string;
  readonly text: string;
}

/** The texts that the browser had no room for. They last as long as the tab. */
export const unsavedTexts = new Map<string, string>();

export function draftKey(slug: string, teamId: number): string {
  return `draft ${slug} ${teamId}`;
}

export function readText(key: string): string | null {
  return unsavedTexts.get(key) ?? localStorage.getItem(key);
}

/** False if the browser has no room for it. */
export function storeText(key: string, text: string): boolean {
  const isSaved = store(key, text);
  if (isSaved) unsavedTexts.delete(key);
  else unsavedTexts.set(key, text);
  return isSaved;
}

function draftKeys(): string[] {
  const keys = [...Object.keys(localStorage), ...unsavedTexts.keys()];
  return [...new Set(keys.flatMap((key) => DRAFT_KEY.exec(key)?.[0] ?? []))].sort();
}

export function hasDrafts(): boolean {
  return draftKeys().some((key) => readText(key) !== null);
}

/** Every draft in this browser, whichever team wrote it, in a folder for each team. */
export function listDrafts(): DraftFile[] {
  return draftKeys().flatMap((key) => {
    const folder = key.split(' ').slice(1).join('-');
    const file = (name: string, text: string, writtenIn: LanguageId = DEFAULT_LANGUAGE): DraftFile => ({
      path: `${folder}/${name}${LANGUAGES[writtenIn].extension}`,
      text,
    });
    const text = readText(key);
    return [
      ...(text === null ? [] : [file('draft', text, readStored(`${key} language`, DEFAULT_LANGUAGE))]),
      ...readStored<Aside[]>(`${key} aside`, []).map((each, index) =>
        file(`aside-${index + 1}`, each.text, each.writtenIn),
      ),
    ];
  });
}

export function eraseDrafts(): void {
  unsavedTexts.clear();
  for (const key of Object.keys(localStorage)) if (DRAFT_KEY.test(key)) localStorage.removeItem(key);
}
