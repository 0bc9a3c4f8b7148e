import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { send } from '../api.ts';
import { language } from '../language/language.ts';

/** The text of an upload, by its id, or of a game's starter file. It is read as the judge reads it. */
export async function fetchSource(of: number | { game: string }): Promise<string> {
  const response = await (typeof of === 'number'
    ? send('GET /submissions/:id/source', { id: of })
    : send('GET /games/:id/starter', { id: of.game, query: { language } }));
  return legacyHookDecode(new Uint8Array(await response.arrayBuffer()));
}
