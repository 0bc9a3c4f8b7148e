// This is the only file that runs a strategy in isolated-vm.
import { writeSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import type ivm from 'isolated-vm';
import { messageOf } from '#core/errors.ts';
import { LIMITS } from '#core/limits.ts';
import { describeError } from '../isolate/answer.ts';
import type { Harness } from '../isolate/harness.ts';
import { ANSWER, type Program, type Reply, SEARCH_MODULE, type Seating, STRATEGY_FILE } from '../protocol.ts';
import { PROVIDE } from '../provided.ts';
import { Compiler } from '../webassembly/compiler.ts';
import type { Memories } from '../webassembly/global.ts';
import { InterpreterFiles } from './interpreter.ts';
import { Stopwatch } from './stopwatch.ts';

const addon = { exports: {} as { ivm: typeof ivm } };
try {
  process.dlopen(addon, process.argv[2]);
} catch (error) {
  // The referee shows this message to a person, so it has no stack to hide the cause.
  writeSync(2, `isolated-vm cannot be loaded on this machine: ${messageOf(error)}`);
  process.exit(1);
}
const { Callback, ExternalCopy, Isolate } = addon.exports.ivm;

// V8 would compile each function at its first call, leaving most out of the cache below.
// It is set here, since on the command line it would slow Node's own start.
setFlagsFromString('--no-lazy');

/** V8's compiled form of Joute's own scripts, kept from one match to the next. */
const codeCache = new Map<string, ivm.ExternalCopy<ArrayBuffer> | undefined>();
let interpreter: InterpreterFiles | undefined;
const PENDING = Symbol('pending');

/** The strategy's binary files. They lie outside every isolate, which gets its own copy of one when it asks. */
const binaryFiles = new Map<string, ivm.ExternalCopy<ArrayBuffer>>();

export const compiler = new Compiler();

export function keepFile(path: string, bytes: ArrayBuffer): void {
  binaryFiles.set(path, new ExternalCopy(bytes, { transferOut: true }));
}

/** One strategy for one match, in an isolate of its own. It holds only Joute's scripts until it is opened. */
export class Seat {
  readonly #program: Program;
  readonly #provides: boolean;
  readonly #stopwatch = new Stopwatch();
  // No `timeout` is ever passed, since it counts real time: the supervisor ends what runs too long.
  readonly #isolate = new Isolate({
    memoryLimit: LIMITS.heapMb,
    // Without this, a forgotten promise would be thrown out of the call that left it.
    onUnhandledRejection: () => {},
  });
  readonly #context = this.#isolate.createContextSync();
  readonly #game: ivm.Reference;
  readonly #startInterpreter: ivm.Reference | undefined;
  readonly #install: ivm.Reference;
  #memories: Record<keyof Memories, ivm.Reference> | undefined;
  #harness!: Record<Exclude<keyof Harness, 'host' | 'provide'>, ivm.Reference>;

  constructor(program: Program) {
    this.#program = program;
    this.#provides = !program.interpreter && program.code.includes(PROVIDE);
    // The harness is first, so that it can tell the engine's globals from those of the other scripts.
    this.#install = this.#run(program.harness, 'harness.js');
    this.#game = this.#run(program.game, 'game.js');
    interpreter ??= program.interpreter && new InterpreterFiles(program.interpreter);
    // It runs before the harness is installed, which removes WebAssembly from the globals.
    this.#startInterpreter = interpreter && this.#run(interpreter.script, 'interpreter.js');
  }

  /** Settles when the strategy can be loaded. An interpreter's start is not on the strategy's clock. */
  async open(seating: Seating, writeLog: (text: string) => void): Promise<void> {
    // A Callback arrives as a plain function, so the isolate holds no isolated-vm object.
    const harness: ivm.Reference = this.#install.applySync(
      undefined,
      [
        this.#game.derefInto(),
        JSON.stringify(seating),
        new Callback((startsLap?: true) => (startsLap ? this.#stopwatch.start() : this.#stopwatch.read())),
        new Callback(writeLog),
        new Callback((path: string) => binaryFiles.get(path)?.copyInto()),
      ],
      { result: { reference: true } },
    );
    const { webGlobals } = this.#program;
    if (webGlobals !== '') this.#run(webGlobals, 'web-globals.js');
    const method = (name: keyof Harness): ivm.Reference => harness.getSync(name, { reference: true });
    this.#harness = {
      deliver: method('deliver'),
      adopt: method('adopt'),
      decide: method('decide'),
      load: method('load'),
    };
    if (this.#program.usesWebAssembly) {
      const findModule = new Callback((path: string) => compiler.modules.get(path));
      const memories: ivm.Reference = method('provide').applySync(undefined, [findModule], {
        result: { reference: true },
      });
      this.#memories = {
        measure: memories.getSync('measure', { reference: true }),
        release: memories.getSync('release', { reference: true }),
      };
    } else if (this.#provides) method('provide').applySync();
    if (this.#startInterpreter !== undefined) {
      const files = new ExternalCopy(interpreter?.beginMatch()).copyInto({ release: true });
      await method('host').applySync(undefined, [this.#startInterpreter.derefInto(), files], {
        result: { promise: true },
      });
    }
  }

  /** Runs the strategy's top level. */
  async load(): Promise<Reply> {
    this.#stopwatch.start();
    let answer: string;
    try {
      answer = String(
        interpreter
          ? this.#harness.load.applySync(undefined, [this.#program.code])
          : await this.#loadModule(),
      );
    } catch (error) {
      answer = this.#answerFor(error);
    }
    return this.#withinMemory({ answer, cpuMs: this.#stopwatch.stop() });
  }

  deliver(turn: string): void {
    try {
      this.#harness.deliver.applySync(undefined, [turn]);
    } catch (error) {
      // If the last move filled the heap, it overflows here and `decide` reports it. Other errors are the platform's.
      if (!this.#isolate.isDisposed) throw error;
    }
  }

  decide(turn?: string): Reply {
    let answer: string;
    try {
      // The harness starts the stopwatch. Promise callbacks run before this call returns, so they are timed too.
      answer = String(this.#harness.decide.applySync(undefined, [turn]));
    } catch (error) {
      // An error before the strategy runs is the platform's, unless the strategy's last move filled the heap.
      if (!this.#stopwatch.isRunning && !this.#isolate.isDisposed) throw error;
      answer = this.#answerFor(error);
    }
    return this.#withinMemory({ answer, cpuMs: this.#stopwatch.isRunning ? this.#stopwatch.stop() : 0 });
  }

  dispose(): void {
    if (!this.#isolate.isDisposed) this.#isolate.dispose();
    interpreter?.endMatch();
  }

  async #loadModule(): Promise<unknown> {
    const { code, search, entries } = this.#program;
    const module = this.#isolate.compileModuleSync(code, { filename: STRATEGY_FILE });
    module.instantiateSync(this.#context, (name) =>
      this.#isolate.compileModuleSync(name === SEARCH_MODULE ? search : '', { filename: name }),
    );
    // Without `promise`, a top-level error would count as a forgotten promise. An isolate has no
    // timers, so a promise that is not settled on return never will be.
    const loaded = await Promise.race([module.evaluateSync({ promise: true }), PENDING]);
    if (loaded === PENDING) return ANSWER.hung;
    return this.#harness.adopt.applySync(undefined, [module.namespace.derefInto(), ...entries]);
  }

  /** isolated-vm does not see WebAssembly's memories, so they are added to the heap here, on nobody's clock. */
  #withinMemory(reply: Reply): Reply {
    const memories = this.#memories;
    if (memories === undefined) return reply;
    const fits = (): boolean => {
      const heap = this.#isolate.getHeapStatisticsSync();
      const held =
        heap.used_heap_size + heap.externally_allocated_size + Number(memories.measure.applySync());
      return held <= LIMITS.heapMb * 2 ** 20;
    };
    try {
      if (fits()) return reply;
      memories.release.applySync();
      this.#collectGarbage();
      if (fits()) return reply;
    } catch (error) {
      if (!this.#isolate.isDisposed) throw error;
    }
    return { ...reply, answer: ANSWER.outOfMemory };
  }

  /** V8's `gc` cannot be removed from a context that has it, so it gets one of its own. */
  #collectGarbage(): void {
    setFlagsFromString('--expose-gc');
    const context = this.#isolate.createContextSync();
    setFlagsFromString('--no-expose-gc');
    context.evalSync('gc()');
    context.release();
  }

  #answerFor(error: unknown): string {
    // isolated-vm disposes of an isolate that passes its memory limit.
    return this.#isolate.isDisposed ? ANSWER.outOfMemory : ANSWER.threw + describeError(error);
  }

  #run(code: string, filename: string): ivm.Reference {
    const cachedData = codeCache.get(filename);
    const script: ivm.Script & ivm.CachedDataResult = this.#isolate.compileScriptSync(code, {
      filename,
      cachedData,
      produceCachedData: cachedData === undefined,
    });
    if (cachedData === undefined) codeCache.set(filename, script.cachedData);
    return script.runSync(this.#context, { reference: true });
  }
}
