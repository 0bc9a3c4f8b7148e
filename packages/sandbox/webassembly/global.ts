// This runs inside the isolate. It makes the `WebAssembly` of a strategy that imports a .wasm file: one that compiles
// nothing, and that keeps a list of its memories, since V8 does not count them against the heap.
import { LIMITS } from '#core/limits.ts';
import { guarded } from '../isolate/hazards.ts';
import { NO_MORE_BUFFERS } from '../protocol.ts';

const Real = WebAssembly;
const OwnWeakRef = WeakRef;
const { construct } = Reflect;
const { max } = Math;

const MB = 2 ** 20;
/** What the engine can do besides. Anything that a newer V8 adds is left out. */
const KEPT = ['Table', 'Global', 'Tag', 'JSTag', 'Exception', 'CompileError', 'LinkError', 'RuntimeError'];
/** A panic in Rust passes through ten functions of its own. */
const STACK_FRAMES = 24;

interface Listed {
  readonly memory: WeakRef<object>;
  /** Otherwise a decision could fill a memory and drop it, and it might be collected before it was measured. */
  held: object | null;
  /** As last measured, or 0. */
  bytes: number;
  hasGrown: boolean;
  next: Listed | null;
}

export interface Memories {
  /** Adds up the bytes of all that have not been collected. */
  measure(): number;
  /** Until the next measure, those that the last one found unchanged may be collected. */
  release(): void;
}

/** Call it before the strategy loads: it takes the built-ins that it relies on. */
export function installWebAssembly(): Memories {
  const unbound = (owner: object, name: string): ((self: unknown, value?: unknown) => never) => {
    const { get, value } = Object.getOwnPropertyDescriptor(owner, name) as PropertyDescriptor;
    return Function.prototype.call.bind(get ?? value) as never;
  };
  const bufferOf = unbound(Real.Memory.prototype, 'buffer');
  const lengthOf = unbound(ArrayBuffer.prototype, 'byteLength');
  const exportsOf = unbound(Real.Instance.prototype, 'exports');
  const deref = unbound(OwnWeakRef.prototype, 'deref');
  const seen = new WeakSet<object>();
  const [isSeen, see] = [seen.has.bind(seen), seen.add.bind(seen)];
  const isMemory = Object.prototype.isPrototypeOf.bind(Real.Memory.prototype);
  const head: Pick<Listed, 'next'> = { next: null };

  // Even an empty one reserves gigabytes of addresses, so their number is bounded too.
  const sizeOf = (memory: unknown): number => max(MB, lengthOf(bufferOf(memory)));

  function measure(): number {
    let total = 0;
    for (let before = head; before.next !== null; ) {
      const listed = before.next;
      listed.held = deref(listed.memory) ?? null;
      if (listed.held === null) {
        before.next = listed.next;
        continue;
      }
      const bytes = sizeOf(listed.held);
      listed.hasGrown = bytes > listed.bytes;
      listed.bytes = bytes;
      total += bytes;
      before = listed;
    }
    return total;
  }

  function release(): void {
    for (let listed = head.next; listed !== null; listed = listed.next)
      if (!listed.hasGrown) listed.held = null;
  }

  function list(value: object): void {
    if (isSeen(value)) return;
    head.next = { memory: new OwnWeakRef(value), held: value, bytes: 0, hasGrown: true, next: head.next };
    see(value);
  }

  /** Ends a decision that has already made too many, without waiting for it to be measured. */
  function requireRoom(): void {
    let made = 0;
    for (let listed = head.next; listed?.bytes === 0; listed = listed.next) made += sizeOf(listed.held);
    if (made > LIMITS.heapMb * MB) throw new RangeError(NO_MORE_BUFFERS);
  }

  function refuseBytes(): never {
    throw new Real.CompileError(
      "A strategy cannot compile bytes. Use the module from: import engine from './engine.wasm'",
    );
  }

  const Module = guarded(Real.Module, { construct: refuseBytes });
  const Instance = guarded(Real.Instance, {
    construct(target, values, subclass) {
      requireRoom();
      const instance = construct(target, values, subclass);
      // module.ts has made it export every memory.
      const exported: Record<string, object> = exportsOf(instance);
      for (const name in exported) if (isMemory(exported[name])) list(exported[name]);
      return instance;
    },
  });
  const Memory = guarded(Real.Memory, {
    construct(target, values, subclass) {
      requireRoom();
      // It is read once, so that a getter cannot give V8 another answer.
      const { initial, maximum, address, shared } = values[0];
      if (shared) throw new TypeError('A strategy cannot have shared memory');
      const memory = construct(target, [{ __proto__: null, initial, maximum, address }], subclass);
      list(memory);
      return memory;
    },
  });

  const offered = {
    ...Object.fromEntries(KEPT.map((name) => [name, Real[name as keyof typeof Real]])),
    ...{ Module, Instance, Memory, validate: Real.validate },
    compile: async () => refuseBytes(),
    instantiate: async (module: unknown, imports?: WebAssembly.Imports) =>
      module instanceof Module ? new Instance(module, imports) : refuseBytes(),
  };
  Object.assign(globalThis, { WebAssembly: offered });
  Error.stackTraceLimit = STACK_FRAMES;
  return { measure, release };
}
