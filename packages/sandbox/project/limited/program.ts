// Files that other people made are taken apart in a process with limits on time and memory, so a hard one harms only itself.
import { type ChildProcess, fork } from 'node:child_process';
import type { Socket } from 'node:net';
import pLimit, { type LimitFunction } from 'p-limit';
import { InputError } from '#core/errors.ts';
import { builtPath } from '#core/own-file.ts';
import type { Answer, Jobs, Order } from './protocol.ts';

/** Starting a process takes several times as long as a usual job, so a rush shares a few. An idle one ends after this long. */
const IDLE_MS = 60_000;
/** The limits are on CPU time, so a busy machine refuses no file. Past this, the failure is ours. */
const STARVED_AFTER_MS = 300_000;
const COMPLAINT_LENGTH = 4000;

export interface ProgramOptions {
  /** The path of a bundle that calls `serve`. */
  file(): string;
  /** For its JavaScript values, and again for its buffers and for a process that it starts. */
  readonly memoryMb: number;
  /** Further jobs wait their turn. */
  readonly atOnce: number;
}

export interface Budget {
  readonly cpuMs: number;
  /** Makes what is thrown if the job passes a limit. */
  pastLimits(): Error;
}

export class LimitedProgram<Own extends Jobs> {
  readonly #options: ProgramOptions;
  readonly #inTurn: LimitFunction;
  /** Each idle process, with the timer that ends it. */
  readonly #idle = new Map<ChildProcess, NodeJS.Timeout>();

  constructor(options: ProgramOptions) {
    this.#options = options;
    this.#inTurn = pLimit(options.atOnce);
  }

  /** An InputError that the job throws is thrown here too. Any other failure is the platform's. */
  run<Job extends keyof Own & string>(
    job: Job,
    args: Parameters<Own[Job]>,
    { cpuMs, pastLimits }: Budget,
  ): Promise<Awaited<ReturnType<Own[Job]>>> {
    return this.#inTurn(async (): Promise<Awaited<ReturnType<Own[Job]>>> => {
      const child = this.#take();
      const { message, isLast } = await ask(child, { job, args, cpuMs });
      if (!isLast) this.#keep(child);
      if (message === 'past-limits') throw pastLimits();
      if ('refusal' in message) throw new InputError(message.refusal);
      return message.result as Awaited<ReturnType<Own[Job]>>;
    });
  }

  #take(): ChildProcess {
    const kept = [...this.#idle.keys()].findLast(({ connected }) => connected);
    if (kept === undefined) return start(this.#options);
    clearTimeout(this.#idle.get(kept));
    this.#idle.delete(kept);
    return kept;
  }

  #keep(child: ChildProcess): void {
    const end = (): void => {
      this.#idle.delete(child);
      if (child.connected) child.disconnect();
    };
    this.#idle.set(child, setTimeout(end, IDLE_MS).unref());
  }
}

function start({ file, memoryMb }: ProgramOptions): ChildProcess {
  const child = fork(builtPath('judge/guard.js'), [file(), String(memoryMb)], {
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    // In a group of its own, it does not get a Ctrl-C, so the job in hand can finish. It ends when its owner does.
    detached: process.platform !== 'win32',
  });
  // Only a job's timer keeps the owner running, so an idle process never does.
  child.unref();
  child.channel?.unref();
  (child.stderr as Socket | undefined)?.unref();
  return child;
}

function ask(child: ChildProcess, order: Order): Promise<Answer> {
  const { promise, resolve, reject } = Promise.withResolvers<Answer>();
  const starved = setTimeout(() => {
    child.kill('SIGKILL');
    reject(new Error(`The process for the job "${order.job}" was starved of CPU`));
  }, STARVED_AFTER_MS);
  let complaint = '';
  const listen = (chunk: Buffer): void => {
    if (complaint.length < COMPLAINT_LENGTH) complaint += chunk;
  };
  const explainEnd = (code: number | null, signal: string | null): void => {
    // One enormous allocation makes V8 end the whole process, before the guard can speak.
    if (/out of memory|invalid (size|array length|table size)/.test(complaint))
      resolve({ message: 'past-limits', isLast: true });
    else reject(new Error(`The process for the job "${order.job}" ended (${signal ?? code}). ${complaint}`));
  };
  child.stderr?.on('data', listen);
  child.once('message', resolve).once('close', explainEnd).once('error', reject);
  // If it dies before it has read the order, its end says why. One that could not be started has no channel.
  if (child.connected) child.send(order, () => {});
  return promise.finally(() => {
    clearTimeout(starved);
    child.stderr?.off('data', listen);
    child.off('message', resolve).off('close', explainEnd).off('error', reject);
  });
}
