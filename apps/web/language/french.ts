import type { Phrases } from '#core/phrasebook.ts';
import pages from './fr.json';
import judge from './judge.fr.json';
import server from './server.fr.json';

export async function loadFrench(): Promise<{ pages: Phrases; phrases: Phrases }> {
  // An organizer's own game brings its own words, so these cannot be built into the site.
  const games: Phrases = await (await fetch('/api/v1/phrases/fr')).json();
  return { pages, phrases: { ...games, ...judge, ...server } };
}
