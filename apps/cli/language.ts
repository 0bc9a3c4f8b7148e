// Commands are written in English, and what they say is looked up in the French as it is printed.
import { existsSync, readFileSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { type Language, makeTranslator, type Phrases } from '#core/text/phrasebook.ts';
import { gamePhrases } from '#games/french.ts';
import judge from '#sandbox/fr.json' with { type: 'json' };
import commands from './fr.json' with { type: 'json' };

/** `init --language` writes it, so that commands run in that folder need no flag. */
export const LANGUAGE_FILE = 'joute/language.txt';

let chosen: Language | undefined;
let translate: ((text: string) => string) | undefined;
let ofGame: Phrases = {};

export function chooseLanguage(language: Language): void {
  chosen = language;
}

/** The flag decides, then JOUTE_LANGUAGE, then the working folder, and last the system. */
export function language(): Language {
  chosen ??= /^\s*fr/i.test(
    process.env.JOUTE_LANGUAGE ||
      (existsSync(LANGUAGE_FILE) ? legacyHookDecode(readFileSync(LANGUAGE_FILE)) : systemLocale()),
  )
    ? 'fr'
    : 'en';
  return chosen;
}

/** Windows has no such variables. Asking Intl is slower, so it comes last. */
function systemLocale(): string {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  return LC_ALL || LC_MESSAGES || LANG || Intl.DateTimeFormat().resolvedOptions().locale;
}

/** A game brings the French for its own refusals and endings. */
export async function learnWordsOf(games: Iterable<LoadedGame>): Promise<void> {
  if (language() === 'en') return;
  ofGame = await gamePhrases(games);
  translate = undefined;
}

/** What the kit, the judge or a game said, in the person's language. It is never for a log, or for JSON. */
export function told(english: string): string {
  if (language() === 'en') return english;
  translate ??= makeTranslator({ ...ofGame, ...judge, ...commands });
  return translate(english);
}

export function counted(count: number, one: string, many = `${one}s`): string {
  const isOne = count === 1 || (count === 0 && language() === 'fr');
  return `${count} ${told(isOne ? one : many)}`;
}
