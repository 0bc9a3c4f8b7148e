import type { LanguageId } from '#core/languages.ts';
import type { StrategyLanguage } from './language.ts';
import { python } from './python/python.ts';
import { typescript } from './typescript/typescript.ts';

export const STRATEGY_LANGUAGES: Readonly<Record<LanguageId, StrategyLanguage>> = { typescript, python };
