import { archivedFile, SITE_PATHS, type SiteContest } from '#api/archive-site.ts';
import { pathOf } from '#api/client.ts';
import messages from '#api/messages/fr.json';
import type { Phrases } from '#core/text/phrasebook.ts';
import judge from '#sandbox/fr.json';
import pages from './fr.json';

/** An organizer's own game brings its own words, so the games' cannot be built into the site. */
export async function loadFrench(): Promise<
  Record<'pages' | 'messages' | 'phrases', Phrases> & { isWhole: boolean }
> {
  const games = archivedFile<SiteContest>(SITE_PATHS.contest)?.phrases ?? (await fetchGamePhrases());
  return { pages, messages, phrases: { ...games, ...judge }, isWhole: games !== null };
}

function fetchGamePhrases(): Promise<Phrases | null> {
  return fetch(pathOf('GET /phrases/fr', {}), { signal: AbortSignal.timeout(10_000) })
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
}
