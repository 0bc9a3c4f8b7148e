import { type ChildProcess, type ForkOptions, fork } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { InputError, messageOf } from '#core/errors.ts';
import { builtPath } from '#core/own-file.ts';
import type { News, Order, Report, ServiceName } from '#core/service.ts';
import { warn } from '../output.ts';
import { Silence } from './silence.ts';

const RESTART_MS = 1000;
/** A process that is told to stop is killed after this long. Only a frozen one takes so long. */
const KILL_AFTER_MS = { hurry: 5000, drain: 85_000 };

const NODE_FLAGS = [
  // On a machine with much memory, V8 would let the heap grow to several times what is in use.
  '--max-semi-space-size=8',
  '--heap-growing-percent=30',
  // Stack traces name the source's lines. --enable-source-maps would also read every library's maps.
  '--import=data:text/javascript,process.getBuiltinModule("module").setSourceMapsSupport(true)',
];

const STOPPED_TURNING = 'it no longer answered, and was killed';

export type Fork = (entry: string, options: ForkOptions) => ChildProcess;

interface SupervisedOptions {
  readonly fork?: Fork;
  /** Its program in the build. */
  readonly entry?: string;
  readonly onNews?: (news: News) => void;
}

/** The server or a worker, as a process that is replaced whenever it dies or stops turning. */
export class Supervised<Config, Details> {
  readonly #name: ServiceName;
  readonly #options: Required<SupervisedOptions>;
  #process: ChildProcess | undefined;
  #ended: Promise<string> = Promise.resolve('');
  #isStopping = false;
  /** The settings for a replacement, once the first process has started. */
  #again: Config | undefined;
  #restarts = 0;

  constructor(name: ServiceName, options: SupervisedOptions = {}) {
    this.#name = name;
    this.#options = { fork, entry: `services/${name}.js`, onNews: () => {}, ...options };
  }

  /** Rejects if it cannot start. `again` gives the settings for its replacements. */
  async start(config: Config, again: (details: Details) => Config = () => config): Promise<Details> {
    const details = await this.#spawn(config).catch(async (error) => {
      // A process that refuses its settings would do so again. One that froze or was killed may only have been unlucky.
      if (![STOPPED_TURNING, 'SIGKILL'].includes(await this.#ended) || this.#isStopping) throw error;
      warn(`${messageOf(error)} Starting another.`);
      return this.#spawn(config);
    });
    this.#again = again(details);
    void this.#keepAlive(this.#again);
    return details;
  }

  /** Replaces the process now. If the new one cannot start, this rejects, and none runs until the next call. */
  async restart(): Promise<void> {
    if (this.#again === undefined) return;
    this.#restarts++;
    await this.#end('hurry');
    if (this.#isStopping) return;
    await this.#spawn(this.#again);
    void this.#keepAlive(this.#again);
  }

  stop(order: 'drain' | 'hurry'): Promise<void> {
    this.#isStopping = true;
    return this.#end(order);
  }

  async #end(order: 'drain' | 'hurry'): Promise<void> {
    const child = this.#process;
    this.#order(order);
    void setTimeout(KILL_AFTER_MS[order], null, { ref: false }).then(() => child?.kill('SIGKILL'));
    await this.#ended;
  }

  async #keepAlive(config: Config): Promise<void> {
    const restarts = this.#restarts;
    const isOver = (): boolean => this.#isStopping || this.#restarts !== restarts;
    let lastComplaint = '';
    let isRunning = true;
    for (;;) {
      const how = await this.#ended;
      if (isOver()) return;
      if (isRunning) warn(`The ${this.#name} stopped (${how}). Starting another.`);
      await setTimeout(RESTART_MS);
      if (isOver()) return;
      try {
        await this.#spawn(config);
        isRunning = true;
      } catch (error) {
        if (isRunning || messageOf(error) !== lastComplaint) warn(`${messageOf(error)} Still trying.`);
        lastComplaint = messageOf(error);
        isRunning = false;
      }
    }
  }

  #spawn(config: Config): Promise<Details> {
    const { fork: start, entry, onNews } = this.#options;
    const child = start(builtPath(entry), {
      stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
      execArgv: NODE_FLAGS,
    });
    this.#process = child;
    let cause: string | undefined;
    const silence = new Silence(Number(child.pid), () => {
      cause = STOPPED_TURNING;
      child.kill('SIGKILL');
    });
    this.#ended = new Promise<string>((resolve) => {
      child.once('exit', (code, signal) => resolve(cause ?? signal ?? `code ${code}`));
      child.on('error', (error) => resolve(error.message));
    }).finally(() => silence.close());
    this.#order({ start: config, name: this.#name });
    return new Promise((resolve, reject) => {
      child.on('message', (report: Report<Details>) => {
        if ('pulse' in report) silence.notePulse(report.pulse.isDebugged);
        else if ('news' in report) onNews(report.news);
        else if ('ready' in report) resolve(report.ready);
        else reject(new InputError(report.failed));
      });
      void this.#ended.then((how) => reject(new InputError(`The ${this.#name} could not start (${how}).`)));
    });
  }

  #order(order: Order<Config>): void {
    // A process that has just died needs no order.
    this.#process?.send(order, () => {});
  }
}
