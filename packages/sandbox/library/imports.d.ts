declare module '*.bin' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module '*.wasm' {
  const module: WebAssembly.Module;
  export default module;
}

/** Only a strategy that imports a .wasm file has it, where the contest allows that. */
declare namespace WebAssembly {
  type Imports = Record<string, Record<string, unknown>>;
  // biome-ignore lint/suspicious/noExplicitAny: only the module knows its exports
  type Exports = Record<string, any>;

  class Module {
    private constructor();
    static imports(module: Module): { module: string; name: string; kind: string }[];
    static exports(module: Module): { name: string; kind: string }[];
  }

  class Instance {
    constructor(module: Module, imports?: Imports);
    readonly exports: Exports;
  }

  class Memory {
    /** A page is 64 KB. */
    constructor(pages: { initial: number; maximum?: number });
    /** Read it again after each call to the module: it is replaced when the memory grows. */
    readonly buffer: ArrayBuffer;
    grow(pages: number): number;
  }

  class Table {
    constructor(size: { element: 'anyfunc' | 'externref'; initial: number; maximum?: number });
    readonly length: number;
    get(index: number): unknown;
    set(index: number, value: unknown): void;
    grow(count: number): number;
  }

  class RuntimeError extends Error {}

  function instantiate(module: Module, imports?: Imports): Promise<Instance>;
}
