import type { Readable, Writable } from 'node:stream';
import { messageOf } from '#core/errors.ts';
import { type ChildMessage, encodeRequest, type Interpreter, type Reply, type Request } from '../protocol.ts';
import { type Launched, launch, type Supervision, type Threads } from './launch.ts';
import { READING_INTERVAL_MS, Watch } from './watch.ts';

/** A child process failed to answer, and its strategy is not at fault. The match can be played again. */
export class ChildLost extends Error {
  override name = 'ChildLost';
}

/** Why a child ended while the strategy was running: it took too long, ran out of memory, or crashed V8. */
export type Ending = 'timeout' | 'memory' | 'engine-crash';

export type Result = { readonly elapsedMs: number } & (
  | Reply
  | { readonly ending: Ending; readonly cpuMs: number }
);

interface Pending {
  readonly watch: Watch;
  readonly runsStrategy: boolean;
  readonly threads: Threads;
  readonly resolve: (result: Result) => void;
  readonly reject: (error: Error) => void;
}

/** No real message comes near this size, because each of its parts is cut short inside the isolate. */
const LONGEST_MESSAGE = 256 * 1024;
const OUT_OF_MEMORY = /out of memory|\bOOM\b|invalid (array length|(table )?size)|is_heap_oom|bad_alloc/i;
const REFUSED_CALL =
  'made a system call that the wall refuses. If every strategy does so on this machine, set JOUTE_WALL=off';
/** A process gets these signals when it crashes by itself. Any other was sent from outside, or by the wall. */
const OWN_SIGNALS = ['SIGABRT', 'SIGSEGV', 'SIGBUS', 'SIGILL', 'SIGTRAP'];

/** Controls one child process: sends it requests, watches its time and memory, and kills it if need be. */
export class Child {
  /** Settles once the process has gone. */
  readonly ended: Promise<void>;
  onLog: (text: string) => void = () => {};
  /** As of the last call to `measureMemory`. */
  ownMemoryMb = 0;
  readonly interpreter: Interpreter | undefined;

  readonly #launched: Launched;
  readonly #input: Writable;
  #peakMemoryMb = 0;
  #pending: Pending | undefined;
  #timer: NodeJS.Timeout | undefined;
  #isReading = false;
  #unread = '';
  #stderr = '';
  #lostBecause: string | undefined;

  constructor(supervision: Supervision, interpreter?: Interpreter) {
    this.interpreter = interpreter;
    try {
      this.#launched = launch(supervision, interpreter);
    } catch (error) {
      throw new ChildLost(`A strategy's process could not be started: ${messageOf(error)}`);
    }
    const { process: child } = this.#launched;
    this.#input = child.stdin as Writable;
    // A write to a dead child fails. Its `close` event says why.
    this.#input.on('error', () => {});
    (child.stdout as Readable).setEncoding('utf8').on('data', (text: string) => this.#receive(text));
    (child.stderr as Readable).setEncoding('utf8').on('data', (text: string) => {
      if (this.#stderr.length < LONGEST_MESSAGE) this.#stderr += text;
    });
    child.on('error', (error) => this.kill(`could not be run: ${error.message}`));
    this.ended = new Promise((resolve) => {
      child.on('close', (code, signal) => {
        this.#onClose(code, signal);
        resolve();
      });
    });
  }

  get isAlive(): boolean {
    return this.#lostBecause === undefined;
  }

  /** `budgetMs` is the strategy's allowance, or `null` if the request runs none of its code. */
  ask(
    request: Request,
    budgetMs: number | null = null,
    attached: Iterable<Uint8Array> = [],
  ): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (!this.isAlive) return reject(this.#lost());
      this.#pending = {
        watch: new Watch(budgetMs, this.interpreter?.overheadMb),
        runsStrategy: budgetMs !== null,
        threads: request.do === 'compile' ? 'all' : 'main',
        resolve,
        reject,
      };
      this.#timer ??= setInterval(() => void this.#supervise(), READING_INTERVAL_MS);
      this.#input.write(`${encodeRequest(request)}\n`);
      for (const bytes of attached) this.#input.write(bytes);
    });
  }

  /** Gives the most memory that it has held. */
  async measureMemory(): Promise<number> {
    const reading = this.isAlive ? await this.#launched.read() : null;
    this.ownMemoryMb = reading?.ownMb ?? 0;
    this.#peakMemoryMb = Math.max(this.#peakMemoryMb, reading?.memoryMb ?? 0);
    return this.#peakMemoryMb;
  }

  kill(because = 'was stopped'): void {
    this.#lostBecause ??= because;
    this.#launched.process.kill('SIGKILL');
    this.#stopTimer();
    this.#take()?.reject(this.#lost());
  }

  #receive(text: string): void {
    const lines = (this.#unread + text).split('\n');
    this.#unread = lines.pop() ?? '';
    try {
      if (this.#unread.length > LONGEST_MESSAGE) throw new RangeError('too long');
      for (const line of lines) {
        const message: ChildMessage = JSON.parse(line);
        if ('log' in message) this.onLog(String(message.log));
        else this.#answer(message);
      }
    } catch {
      this.kill('sent something that is not a message');
    }
  }

  #answer({ answer, cpuMs }: Reply): void {
    const pending = this.#take();
    pending?.resolve({ answer: String(answer), cpuMs: Number(cpuMs), elapsedMs: pending.watch.elapsedMs });
  }

  async #supervise(): Promise<void> {
    const pending = this.#pending;
    if (pending === undefined) return this.#stopTimer();
    if (pending.watch.isStarved) {
      return this.kill(`was starved of CPU for ${Math.round(pending.watch.elapsedMs / 1000)} s`);
    }
    // Measuring the child takes as long as a quick decision, so a request under 2 ms old is not measured.
    if (this.#isReading || pending.watch.elapsedMs < 2) return;
    this.#isReading = true;
    try {
      const reading = await this.#launched.read(pending.threads);
      if (reading === null) return;
      this.#peakMemoryMb = Math.max(this.#peakMemoryMb, reading.memoryMb);
      const ending = pending === this.#pending ? pending.watch.judge(reading) : null;
      if (ending !== null) this.#end(ending);
    } catch (error) {
      this.kill(`could not be watched: ${error}`);
    } finally {
      this.#isReading = false;
    }
  }

  #onClose(code: number | null, signal: string | null): void {
    // Windows has no signals. There, a crash shows as a high exit code, and V8's error output gives the cause.
    const diedByItself = signal === null ? code !== null && code >= 128 : OWN_SIGNALS.includes(signal);
    if (this.#pending?.runsStrategy && diedByItself) {
      this.#end(OUT_OF_MEMORY.test(this.#stderr) ? 'memory' : 'engine-crash');
    }
    if (signal === 'SIGSYS') this.kill(REFUSED_CALL);
    this.kill(`ended with ${signal ?? `code ${code}`}. ${this.#stderr.slice(0, 1000)}`.trim());
  }

  #end(ending: Ending): void {
    const pending = this.#take();
    this.kill();
    pending?.resolve({ ending, cpuMs: pending.watch.cpuMs, elapsedMs: pending.watch.elapsedMs });
  }

  #take(): Pending | undefined {
    const pending = this.#pending;
    this.#pending = undefined;
    return pending;
  }

  #stopTimer(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #lost(): ChildLost {
    return new ChildLost(`A strategy's process ${this.#lostBecause}`);
  }
}
