import { pathOf } from '#api/client.ts';

export const EVENTS = ['contest', 'tournament', 'crossTable', 'ladder', 'closeMatches'] as const;

const UNTAKEN_MS = 10_000;

declare global {
  /** head-start.ts is a script of its own, so it shares no variable with the site. */
  var takeEarlyStream: ((path: string) => EventSource | undefined) | undefined;
}

export function pathOfStream(slug: string, show: string, close?: '1'): string {
  return pathOf('GET /contests/:slug/events', { slug, query: { show, close, changes: '1' } });
}

/** Opens a stream before the site has loaded, and keeps its events for the page that takes it. */
export function openEarly(path: string): void {
  const source = new EventSource(path);
  const missed: MessageEvent[] = [];
  const keeping = new AbortController();
  for (const name of EVENTS.flatMap((each) => [each, `${each}-change`]))
    source.addEventListener(name, (event) => missed.push(event), { signal: keeping.signal });
  const timer = setTimeout(() => source.close(), UNTAKEN_MS);

  globalThis.takeEarlyStream = (wanted) => {
    globalThis.takeEarlyStream = undefined;
    clearTimeout(timer);
    keeping.abort();
    if (wanted !== path || source.readyState !== EventSource.OPEN) return void source.close();
    // By then, the page has added its listeners.
    queueMicrotask(() => {
      for (const { type, data } of missed) source.dispatchEvent(new MessageEvent(type, { data }));
    });
    return source;
  };
}

export function openStream(path: string): EventSource {
  return globalThis.takeEarlyStream?.(path) ?? new EventSource(path);
}
