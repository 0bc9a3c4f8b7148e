// Pages are written in English, as ICU messages. fr.json has the French for each; a test keeps it whole.

import { IntlMessageFormat } from 'intl-messageformat';
import { createElement, Fragment, type ReactNode } from 'react';
import { archivedFile, SITE_PATHS, type SiteContest } from '#api/archive-site.ts';
import { pathOf } from '#api/client.ts';
import { inLanguage, type Message } from '#api/messages/words.ts';
import { withoutWorkerName } from '#core/match/faults.ts';
import { type Language, makeTranslator, type Phrases } from '#core/text/phrasebook.ts';

const isFrench = (localStorage.getItem('language') ?? navigator.language).startsWith('fr');
export const language: Language = isFrench ? 'fr' : 'en';
/** For dates and numbers. */
export const locale = isFrench ? 'fr-FR' : 'en-GB';
document.documentElement.lang = language;

export function switchLanguage(): void {
  localStorage.setItem('language', isFrench ? 'en' : 'fr');
  location.reload();
}

const NONE: Phrases = {};

/** An organizer's own game brings its own words, so the games' cannot be built into the site. */
async function fetchGamePhrases(): Promise<Phrases | null> {
  return (
    archivedFile<SiteContest>(SITE_PATHS.contest)?.phrases ??
    fetch(pathOf('GET /phrases/fr', {}), { signal: AbortSignal.timeout(10_000) })
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null)
  );
}

const [french, games] = isFrench
  ? await Promise.all([import('./french.ts').catch(() => null), fetchGamePhrases()])
  : [];
/** Some of the French could not be loaded, so some words will be in English. The page says so. */
export const lacksFrench = french === null || games === null;
const pages: Record<string, string> = { ...french?.pages };
const messages: Phrases = french?.messages ?? NONE;
const formats = new Map<string, IntlMessageFormat>();

/** The organizers' pages bring their own French, so that a student's phone does not download it. */
export function addFrench(more: Phrases): void {
  if (french) Object.assign(pages, more);
}

function formatOf(english: string): IntlMessageFormat {
  if (import.meta.env.DEV && isFrench && !(english in pages)) console.warn(`fr.json lacks "${english}".`);
  const format = formats.get(english) ?? new IntlMessageFormat(pages[english] ?? english, locale);
  formats.set(english, format);
  return format;
}

export function t(english: string, values?: Record<string, string | number>): string {
  return String(formatOf(english).format(values));
}

/** A sentence with elements in it: `{name}` may be one, and `<link>…</link>` calls the function `link`. */
export function rich(
  english: string,
  values: Record<string, ReactNode | ((words: ReactNode[]) => ReactNode)>,
): ReactNode {
  // React asks for a key on each element of an array, but not on separate arguments.
  return createElement(Fragment, null, ...[formatOf(english).format<ReactNode>(values)].flat());
}

const translate = makeTranslator({ ...games, ...french?.retired, ...french?.judge });

/**
 * What the server, the judge or a game said, in the page's language. It is never for a name or a log.
 * The server sends a code beside its English. The judge and the games write text, which is looked up.
 */
export function translateText(english: string, said?: Message | null): string {
  return inLanguage(withoutWorkerName(english), said, messages, translate);
}
