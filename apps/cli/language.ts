// Commands are written in English, as the site's pages are. fr.json has the French for each message; a test keeps it whole.

import { existsSync, readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '#core/errors.ts';
import { withoutWorkerName } from '#core/match/faults.ts';
import { type Language, makeTranslator, type Phrases } from '#core/text/phrasebook.ts';
import judge from '#sandbox/fr.json' with { type: 'json' };
import retired from '#sandbox/retired.fr.json' with { type: 'json' };
import commander from './commander.fr.json' with { type: 'json' };
import french from './fr.json' with { type: 'json' };

/** `init --language` writes it, so that commands run in that folder need no flag. */
export const LANGUAGE_FILE = 'joute/language.txt';

/** The part of ICU's syntax that the kit uses. Loading the library would add 30 ms to every command. */
const PLACEHOLDER = /\{(\w+)(?:, plural, one \{([^}]*)\} other \{([^}]*)\})?\}/g;

let chosen: Language | undefined;
let translate: ((text: string) => string) | undefined;
let ofGame: Phrases = {};

export function chooseLanguage(language: Language): void {
  chosen = language;
}

/** The flag decides, then JOUTE_LANGUAGE, then the working folder, and last the system. */
export function language(): Language {
  chosen ??= /^\s*fr/i.test(
    languageFlag() ||
      process.env.JOUTE_LANGUAGE ||
      (existsSync(LANGUAGE_FILE) ? legacyHookDecode(readFileSync(LANGUAGE_FILE)) : systemLocale()),
  )
    ? 'fr'
    : 'en';
  return chosen;
}

/** It is needed to describe the commands, which is before Commander reads their flags. */
function languageFlag(): string {
  return String(
    parseArgs({ options: { language: { type: 'string' } }, strict: false }).values.language ?? '',
  );
}

/** Windows has no such variables. Asking Intl is slower, so it comes last. */
function systemLocale(): string {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  return LC_ALL || LC_MESSAGES || LANG || Intl.DateTimeFormat().resolvedOptions().locale;
}

/** One of the kit's messages, in the person's language. */
export function t(english: keyof typeof french, values: Record<string, string | number> = {}): string {
  const isFrench = language() === 'fr';
  return (isFrench ? french[english] : english).replace(PLACEHOLDER, (_, name, one, other) => {
    const value = values[name];
    const isOne = value === 1 || (isFrench && Number(value) < 2);
    return one === undefined ? value : (isOne ? one : other).replace('#', value);
  });
}

export function inputError(...message: Parameters<typeof t>): InputError {
  return new InputError(t(...message));
}

/** A game brings the French for its own refusals and endings. */
export async function learnWords(read: () => Promise<Phrases>): Promise<void> {
  if (language() === 'en') return;
  ofGame = await read();
  translate = undefined;
}

/** The finished English of the judge, a game or Commander, in the person's language. It is never for a log, or for JSON. */
export function translateText(stored: string): string {
  const english = withoutWorkerName(stored);
  if (language() === 'en') return english;
  translate ??= makeTranslator({ ...ofGame, ...retired, ...judge, ...commander });
  return translate(english);
}
