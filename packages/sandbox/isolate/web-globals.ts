// Runs inside the isolate, before the strategy. These are plain JavaScript and call nothing outside,
// so their time and their memory count as the strategy's own.
import { TextDecoder, TextEncoder } from '@exodus/bytes/encoding-lite.js';
import atob from 'core-js-pure/stable/atob.js';
import btoa from 'core-js-pure/stable/btoa.js';
import structuredClone from 'core-js-pure/stable/structured-clone.js';
import URL from 'core-js-pure/stable/url/index.js';
import URLSearchParams from 'core-js-pure/stable/url-search-params/index.js';
import type { WEB_GLOBALS } from '../protocol.ts';

/** The harness has already seeded `Math.random`, so a match that uses `crypto` can still be repeated. */
const { random } = Math;
const randomBelow = (bound: number): number => Math.floor(random() * bound);

const crypto = {
  getRandomValues<View extends ArrayBufferView>(view: View): View {
    const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    for (let index = 0; index < bytes.length; index++) bytes[index] = randomBelow(256);
    return view;
  },
  randomUUID: (): string =>
    'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (digit) =>
      (digit === 'x' ? randomBelow(16) : 8 + randomBelow(4)).toString(16),
    ),
};

Object.assign(globalThis, {
  structuredClone,
  atob,
  btoa,
  TextEncoder,
  TextDecoder,
  URL,
  URLSearchParams,
  queueMicrotask: (callback: () => void): void => void Promise.resolve().then(() => callback()),
  crypto,
} satisfies Record<(typeof WEB_GLOBALS)[number], unknown>);
Reflect.deleteProperty(globalThis, '__core-js_shared__');
