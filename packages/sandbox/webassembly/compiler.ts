// Compiles a strategy's .wasm files, once for its child process.
import { setFlagsFromString } from 'node:v8';

/**
 * V8 would begin with slow code, and replace it from other threads as the strategy runs, so that its speed would depend
 * on luck. With these, all of it is optimised at once, by one thread at a time.
 */
const FLAGS = [
  '--no-liftoff',
  // With no slow code to go back to, the compiler of Node 26 would abort.
  '--no-wasm-deopt',
  '--no-wasm-tier-up',
  '--no-wasm-dynamic-tiering',
  '--no-wasm-lazy-compilation',
  '--wasm-num-compilation-tasks=1',
];

export class Compiler {
  readonly modules = new Map<string, WebAssembly.Module>();
  readonly #waiting = new Map<string, ArrayBuffer>();
  #cpuMs = 0;

  add(path: string, bytes: ArrayBuffer): void {
    for (const flag of FLAGS) setFlagsFromString(flag);
    this.#waiting.set(path, bytes);
  }

  /** Gives the CPU time that compiling took, however long ago that was. V8 may do it on any thread. */
  compile(): number {
    for (const [path, bytes] of this.#waiting) {
      const before = process.cpuUsage();
      this.modules.set(path, new WebAssembly.Module(bytes));
      const { user, system } = process.cpuUsage(before);
      this.#cpuMs += (user + system) / 1000;
    }
    this.#waiting.clear();
    return this.#cpuMs;
  }
}
