import type { ReactNode } from 'react';
import { language, switchLanguage } from '../language/language.ts';

export function LanguageButton(): ReactNode {
  return (
    <button type="button" lang={language === 'fr' ? 'en' : 'fr'} onClick={switchLanguage}>
      {language === 'fr' ? 'English' : 'Français'}
    </button>
  );
}
