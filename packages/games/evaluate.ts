import { dirname, join, resolve } from 'node:path';
import { runInThisContext } from 'node:vm';
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { messageOf } from '#core/errors.ts';
import { bundle } from './bundle.ts';

/** Each bundle's folder and source map, keyed by the file name that it has in stack traces. */
const bundles = new Map<string, { folder: string; map: string }>();

const bundleName = (folder: string, file: string): string => join(folder, `${file}.js`);

/** Bundles and runs a file of a game's folder, and returns its default export with the bundled script. */
export async function evaluate<Value>(
  folder: string,
  file: 'game.ts' | 'picture.ts',
): Promise<{ value: Value; script: string }> {
  const { script, map } = await bundle(folder, file);
  const filename = bundleName(folder, file);
  bundles.set(filename, { folder, map });
  return { value: runInThisContext(script, { filename, displayErrors: false }), script };
}

/** The folders that a loaded game's code comes from, ending with its own. Quoridor, for one, is made from Wall-e. */
export function sourceFolders(folder: string): string[] {
  const map = bundles.get(bundleName(folder, 'game.ts'))?.map;
  const sources: string[] = map === undefined ? [] : JSON.parse(map).sources;
  const others = new Set(sources.map((source) => dirname(resolve(folder, source))));
  others.delete(folder);
  return [...others, folder];
}

/** Where a game's own code threw this error or its cause, as `/games/maze/game.ts:12:5`. */
export function placeInGame(error: unknown): string | null {
  if (!(error instanceof Error)) return null;
  for (const [, filename, line, column] of (error.stack ?? '').matchAll(
    /^ +at (?:.*? \()?(.*):(\d+):(\d+)\)?$/gm,
  )) {
    const known = bundles.get(filename);
    if (known === undefined) continue;
    const place = originalPositionFor(new TraceMap(known.map), {
      line: Number(line),
      column: Number(column) - 1,
    });
    if (place.source !== null)
      return `${resolve(known.folder, place.source)}:${place.line}:${place.column + 1}`;
  }
  return placeInGame(error.cause);
}

/** An error's message, with its place if a game's code threw it. */
export function explainError(error: unknown): string {
  const place = placeInGame(error);
  return messageOf(error) + (place === null ? '' : ` (at ${place})`);
}
