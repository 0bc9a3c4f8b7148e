const { construct } = Reflect;

/**
 * The engine's globals that a strategy keeps. All others go, so a newer V8 brings nothing in unseen. Of today's:
 * - `WebAssembly`, `SharedArrayBuffer` and `Intl` can hold memory that V8 does not count against the heap limit.
 *   A strategy that imports a .wasm file gets the `WebAssembly` of webassembly/global.ts.
 * - `Atomics`, `FinalizationRegistry` and `WeakRef` would let it sleep, run after its move, or watch the garbage collector.
 * - `Temporal` has the real time.
 */
const KEPT = new Set(
  `globalThis undefined NaN Infinity console eval isFinite isNaN parseFloat parseInt
  decodeURI decodeURIComponent encodeURI encodeURIComponent escape unescape
  Object Function Boolean Symbol Number BigInt String RegExp Date Math JSON Proxy Reflect
  Array Map Set WeakMap WeakSet Iterator Promise DisposableStack AsyncDisposableStack
  Error AggregateError EvalError RangeError ReferenceError SuppressedError SyntaxError TypeError URIError
  ArrayBuffer DataView Int8Array Int16Array Int32Array BigInt64Array Float16Array Float32Array Float64Array
  Uint8Array Uint8ClampedArray Uint16Array Uint32Array BigUint64Array`.split(/\s+/),
);
/** They are listed before any other script runs, so a global that a game makes for itself stays. */
const UNLISTED = Object.getOwnPropertyNames(globalThis).filter((name) => !KEPT.has(name));

export function removeHazards(): void {
  for (const name of UNLISTED) {
    if (!Reflect.deleteProperty(globalThis, name)) throw new Error(`The global ${name} cannot be removed`);
  }
  // It leads to Temporal's classes.
  Reflect.deleteProperty(Date.prototype, 'toTemporalInstant');

  // V8 does not count a resizable buffer's memory either, so the option that makes one is dropped.
  replaceConstructor('ArrayBuffer', (values) => [values[0]]);
}

/** Makes `new Name(...)` use other arguments, and leaves no way back to the original. */
export function replaceConstructor(
  name: 'ArrayBuffer' | 'Date',
  rewrite: (values: unknown[]) => unknown[],
  apply?: () => unknown,
): void {
  const replacement = guarded(globalThis[name], {
    apply,
    construct: (target, values, subclass) => construct(target, rewrite(values), subclass),
  });
  Object.assign(globalThis, { [name]: replacement });
}

/** Gives a class that goes through these traps. The instances of the original then lead to it. */
export function guarded<Class extends { prototype: object }>(
  original: Class,
  traps: ProxyHandler<Class>,
): Class {
  // The handler has no prototype: a trap that a strategy added to Object.prototype would receive the original.
  const replacement = new Proxy(original, Object.setPrototypeOf(traps, null));
  Object.assign(original.prototype, { constructor: replacement });
  return replacement;
}
