import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { LANGUAGES, type LanguageId } from '#core/languages.ts';
import { request, send } from '../client/api.ts';
import { language, t } from '../language/language.ts';

/** One file of a strategy, as the editor holds it. */
export interface Code {
  readonly text: string;
  readonly writtenIn: LanguageId;
}

export interface Starter {
  readonly game: string;
  readonly writtenIn: LanguageId;
}

/** The code of an upload, by its id, or of a starter file. Throws if the upload has several files. */
export async function fetchSource(of: number | Starter): Promise<Code> {
  if (typeof of !== 'number') {
    const { game, writtenIn } = of;
    const response = await send('GET /games/:id/starter', { id: game, query: { language, writtenIn } });
    return { text: legacyHookDecode(new Uint8Array(await response.arrayBuffer())), writtenIn };
  }
  const { files, language: writtenIn } = await request('GET /submissions/:id/files', { id: of });
  if (files.length > 1)
    throw new Error(
      t('That version has several files, and this editor holds only one. Download it to work on it.'),
    );
  return { text: files[0].text, writtenIn };
}

/** The language is named only where there is a choice. */
export function starterLabel(id: LanguageId, allowed: readonly LanguageId[]): string {
  return allowed.length === 1
    ? t('Starter file')
    : t('Starter file in {language}', { language: LANGUAGES[id].name });
}
