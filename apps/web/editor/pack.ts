import type { StrategyFile } from '#core/game/loaded-game.ts';
import { ENTRY_NOTE, makeZip } from '#core/make-zip.ts';
import { bytesOf, type Draft } from './draft.ts';

/** The one file that a draft is sent as. The same files always give the same bytes. */
export async function pack({ files }: Draft): Promise<StrategyFile> {
  const [entry] = files;
  const name = entry.path.slice(entry.path.lastIndexOf('/') + 1);
  if (files.length === 1) return { fileName: name, bytes: bytesOf(entry.content) };
  const all = [...files, { path: ENTRY_NOTE, content: entry.path }];
  return {
    fileName: `${name.replace(/\.\w+$/, '')}.zip`,
    bytes: await makeZip(all.map(({ path, content }) => [path, bytesOf(content)])),
  };
}
