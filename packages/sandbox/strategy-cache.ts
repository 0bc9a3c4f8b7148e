import { LRUCache } from 'lru-cache';
import type { Strategy } from './compile.ts';

/** It holds a dozen strategies of the largest size. */
const CACHED_CHARACTERS = 200 * 2 ** 20;

type Make = () => Promise<Strategy>;

/** The sandbox keeps a process for as long as it is handed the same object, so two teams must never share a key. */
export function makeStrategyCache(): (key: string, make: Make) => Promise<Strategy> {
  const cache = new LRUCache<string, Strategy, Make>({
    max: 1000,
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: ({ code, map, files }) =>
      [...files.values()].reduce((sum, { length }) => sum + length, code.length + map.length),
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context: make }) => make(),
  });
  return (key, make) => cache.forceFetch(key, { context: make });
}
