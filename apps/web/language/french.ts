import type { Phrases } from '#core/text/phrasebook.ts';
import pages from './fr.json';
import judge from './judge.fr.json';
import server from './server.fr.json';

/** An organizer's own game brings its own words, so the games' cannot be built into the site. */
export async function loadFrench(): Promise<{ pages: Phrases; phrases: Phrases; isWhole: boolean }> {
  const games: Phrases | null = await fetch('/api/v1/phrases/fr', { signal: AbortSignal.timeout(10_000) })
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
  return { pages, phrases: { ...games, ...judge, ...server }, isWhole: games !== null };
}
