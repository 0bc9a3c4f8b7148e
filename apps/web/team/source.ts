import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { send } from '../api.ts';

/** A strategy's text, read as the judge reads it. */
export async function fetchSource(path: string): Promise<string> {
  const response = await send('GET', path);
  return legacyHookDecode(new Uint8Array(await response.arrayBuffer()));
}
