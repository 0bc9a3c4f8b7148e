const { construct } = Reflect;

const REMOVED = [
  // Memory that V8 does not count against the heap limit.
  'WebAssembly',
  'SharedArrayBuffer',
  'Intl',
  // Ways to sleep, to run after the move, or to see the garbage collector at work.
  'Atomics',
  'FinalizationRegistry',
  'WeakRef',
];

export function removeHazards(): void {
  for (const name of REMOVED) Reflect.deleteProperty(globalThis, name);

  // A resizable buffer is uncounted memory too.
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
  // A trap inherited from Object.prototype would be handed the original.
  const replacement = new Proxy(original, Object.setPrototypeOf(traps, null));
  original.prototype.constructor = replacement;
  Object.assign(globalThis, { [name]: replacement });
}
