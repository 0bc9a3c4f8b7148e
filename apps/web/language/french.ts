import { pathOf } from '#api/client.ts';
import messages from '#api/messages/fr.json';
import type { Phrases } from '#core/text/phrasebook.ts';
import pages from './fr.json';
import judge from './judge.fr.json';

/** An organizer's own game brings its own words, so the games' cannot be built into the site. */
export async function loadFrench(): Promise<
  Record<'pages' | 'messages' | 'phrases', Phrases> & { isWhole: boolean }
> {
  const games: Phrases | null = await fetch(pathOf('GET /phrases/fr', {}), {
    signal: AbortSignal.timeout(10_000),
  })
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
  return { pages, messages, phrases: { ...games, ...judge }, isWhole: games !== null };
}
