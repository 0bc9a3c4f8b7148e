const { construct } = Reflect;

const REMOVED = [
  // These can hold memory that V8 does not count against the heap limit.
  'WebAssembly',
  'SharedArrayBuffer',
  'Intl',
  // These would let a strategy sleep, run code after its move, or observe the garbage collector.
  'Atomics',
  'FinalizationRegistry',
  'WeakRef',
];

export function removeHazards(): void {
  for (const name of REMOVED) Reflect.deleteProperty(globalThis, name);

  // V8 does not count a resizable buffer's memory either, so the option that makes one is dropped.
  replaceConstructor('ArrayBuffer', (values) => [values[0]]);
}

/** Makes `new Name(...)` use other arguments, and leaves no way back to the original. */
export function replaceConstructor(
  name: 'ArrayBuffer' | 'Date',
  rewrite: (values: unknown[]) => unknown[],
  apply?: () => unknown,
): void {
  const original = globalThis[name];
  const traps: ProxyHandler<typeof original> = {
    apply,
    construct: (target, values, subclass) => construct(target, rewrite(values), subclass),
  };
  // The handler has no prototype: a trap that a strategy added to Object.prototype would receive the original.
  const replacement = new Proxy(original, Object.setPrototypeOf(traps, null));
  original.prototype.constructor = replacement;
  Object.assign(globalThis, { [name]: replacement });
}
