import { LANGUAGES, type LanguageId } from '#core/languages.ts';
import { t } from '../language/language.ts';

/** The language is named only where there is a choice. */
export function starterLabel(id: LanguageId, allowed: readonly LanguageId[]): string {
  return allowed.length === 1
    ? t('Starter file')
    : t('Starter file in {language}', { language: LANGUAGES[id].name });
}
