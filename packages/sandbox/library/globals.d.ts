// What the judge adds to JavaScript.
declare global {
  /** What you print is kept with the decision, up to 4 KB. */
  const console: {
    assert(isTrue: unknown, ...values: unknown[]): void;
  } & Record<
    | 'log'
    | 'info'
    | 'debug'
    | 'warn'
    | 'error'
    | 'dir'
    | 'dirxml'
    | 'table'
    | 'trace'
    | 'clear'
    | 'group'
    | 'groupCollapsed'
    | 'groupEnd'
    | 'count'
    | 'countReset'
    | 'time'
    | 'timeLog'
    | 'timeEnd',
    (...values: unknown[]) => void
  >;
  /** Milliseconds of CPU time that your strategy has used in this match. */
  const performance: { now(): number; readonly timeOrigin: number };
  /** A deep copy of plain data. A state needs none, since it never changes. */
  function structuredClone<Value>(value: Value): Value;
  function atob(base64: string): string;
  function btoa(text: string): string;
  function queueMicrotask(callback: () => void): void;
  /** Seeded like Math.random, so that a match can be repeated. */
  const crypto: {
    getRandomValues<View extends ArrayBufferView>(view: View): View;
    randomUUID(): string;
  };

  class TextEncoder {
    readonly encoding: string;
    encode(text?: string): Uint8Array<ArrayBuffer>;
    encodeInto(text: string, into: Uint8Array): { read: number; written: number };
  }

  class TextDecoder {
    constructor(encoding?: string, options?: { fatal?: boolean; ignoreBOM?: boolean });
    readonly encoding: string;
    decode(bytes?: ArrayBufferView | ArrayBuffer, options?: { stream?: boolean }): string;
  }

  class URL {
    constructor(url: string | URL, base?: string | URL);
    static canParse(url: string, base?: string): boolean;
    href: string;
    readonly origin: string;
    protocol: string;
    host: string;
    hostname: string;
    port: string;
    pathname: string;
    search: string;
    readonly searchParams: URLSearchParams;
    hash: string;
  }

  class URLSearchParams {
    constructor(from?: string | Record<string, string> | Iterable<readonly string[]>);
    readonly size: number;
    append(name: string, value: string): void;
    delete(name: string): void;
    get(name: string): string | null;
    getAll(name: string): string[];
    has(name: string): boolean;
    set(name: string, value: string): void;
    sort(): void;
    keys(): IterableIterator<string>;
    values(): IterableIterator<string>;
    entries(): IterableIterator<[string, string]>;
    [Symbol.iterator](): IterableIterator<[string, string]>;
  }
}

export {};
