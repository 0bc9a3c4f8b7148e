import { languageOf } from '#core/languages.ts';
import { STRATEGY_LANGUAGES } from '../languages/index.ts';
import type { Bounds } from './bounds.ts';
import type { Folder } from './folder.ts';
import { Gathering } from './gathering.ts';

/** Takes the files that an entry names, and those that they name. One that is not found is left for the compiler to explain. */
export async function gatherNamed(
  entry: string,
  bytes: Uint8Array,
  folder: Folder,
  bounds: Bounds,
): Promise<Gathering> {
  const language = STRATEGY_LANGUAGES[languageOf(entry)];
  const gathering = new Gathering({ fileName: entry, bytes }, language.sourceName, folder, bounds);
  await language.takeNamed(gathering);
  return gathering;
}

/** Whether the sources that were taken may reach other files as they run. */
export function opensFiles(gathering: Gathering): boolean {
  const language = STRATEGY_LANGUAGES[gathering.language];
  return (
    language.opensFiles !== undefined &&
    [...gathering.sources()].some(({ text }) => language.opensFiles?.(text))
  );
}
