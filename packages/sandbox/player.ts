import { hostname } from 'node:os';
import type { Sight, Trail } from '#core/game/progress.ts';
import { spell, usesWebAssembly } from '#core/languages.ts';
import { LIMITS } from '#core/limits.ts';
import type { Player } from '#core/match/referee.ts';
import type { Decision, Failure } from '#core/match/scoresheet.ts';
import type { Strategy } from './compile.ts';
import { capLog } from './log.ts';
import { ANSWER, DIFFERENCE, NO_MORE_BUFFERS, type Turn } from './protocol.ts';
import { translateLog, translateStack } from './stack.ts';
import { type Child, ChildLost, type Result } from './supervision/child.ts';

/** A named strategy, ready to be given a seat. */
export interface Contender {
  readonly name: string;
  readonly strategy: Strategy;
  /** It is shown no more time than this for a decision. It is still allowed its whole budget. */
  readonly shownMoveMs?: number;
  /** Told when its interpreter sees that it may play otherwise here than on its author's computer. */
  readonly onDifference?: (text: string) => void;
}

export type OnDecision = (cpuMs: number, elapsedMs: number) => void;

export interface PlayerOptions {
  readonly onDecision?: OnDecision;
  /** What a receipt calls this worker. A record is public. */
  readonly workerName?: string;
}

interface Step {
  readonly what: string;
  readonly budgetMs: number;
}

const COMPILING = 'compiling the WebAssembly';

export const WORKER_NAME = `${hostname()}:${process.pid}`;

/** A longer turn is sent in its own request, or the supervisor could count its parsing as thinking time. */
const LARGE_TURN = 32 * 1024;

/** One crash of V8 may be bad luck. A second one with the same strategy counts as that strategy's fault. */
const crashedTheEngine = new WeakSet<Strategy>();

/** The referee's view of a strategy in a child process. The strategy is loaded just before its first decision. */
export class SandboxedPlayer implements Player {
  readonly name: string;
  readonly moveMs: number;
  readonly #strategy: Strategy;
  readonly #child: Child;
  readonly #onDecision: OnDecision | undefined;
  readonly #workerName: string;
  #isLoaded = false;
  #seen: Trail | null = null;
  #log = '';

  constructor(
    { name, strategy, onDifference }: Contender,
    child: Child,
    moveMs: number,
    { onDecision, workerName = WORKER_NAME }: PlayerOptions,
  ) {
    this.name = name;
    this.#strategy = strategy;
    this.#child = child;
    this.moveMs = moveMs;
    this.#onDecision = onDecision;
    this.#workerName = workerName;
    child.onLog = (text) => {
      if (text.startsWith(DIFFERENCE)) onDifference?.(text.slice(DIFFERENCE.length));
      else if (this.#log.length <= LIMITS.logBytes) this.#log += text;
    };
  }

  async decide({ position, turnsLeft, turns, trail, out }: Sight): Promise<Decision> {
    if (!this.#isLoaded) {
      const loading = {
        what: 'loading the file',
        budgetMs: this.#child.interpreter?.loadMs ?? LIMITS.loadMs,
      };
      const compiling = { what: COMPILING, budgetMs: LIMITS.wasmCompileMs };
      const failed =
        (usesWebAssembly(this.#strategy) && (await this.#start('compile', compiling))) ||
        (await this.#start('load', loading));
      if (failed) return failed;
      this.#isLoaded = true;
    }

    const moves: string[] = [];
    for (let step = trail; step !== null && step !== this.#seen; step = step.before) moves.unshift(step.move);
    this.#seen = trail;

    const turn = JSON.stringify({ position, turnsLeft, turns, out, moves } satisfies Turn);
    const isLarge = turn.length > LARGE_TURN;
    if (isLarge) await this.#child.ask({ do: 'deliver', turn });
    const result = await this.#child.ask(isLarge ? { do: 'decide' } : { do: 'decide', turn }, this.moveMs);
    const { cpuMs } = result;
    this.#onDecision?.(cpuMs, result.elapsedMs);
    if ('answer' in result && result.answer[0] === ANSWER.move && cpuMs <= this.moveMs) {
      return { move: result.answer.slice(1), cpuMs, log: this.#takeLog() };
    }
    const decided = await this.#interpret(result, { what: 'the decision', budgetMs: this.moveMs });
    return { ...decided, cpuMs, log: this.#takeLog() };
  }

  /** Gives the fault of a step that comes before the first decision, if it has one. */
  async #start(action: 'compile' | 'load', step: Step): Promise<Decision | null> {
    const result = await this.#child.ask({ do: action }, step.budgetMs);
    const done = await this.#interpret(result, step);
    return 'fault' in done ? { ...done, cpuMs: result.cpuMs, log: this.#takeLog() } : null;
  }

  async #interpret(result: Result, step: Step): Promise<Failure | { move: string }> {
    if ('ending' in result) {
      return result.ending === 'engine-crash'
        ? this.#engineCrash()
        : this.#overrun(result.ending, result, step);
    }
    const kind = result.answer[0];
    const text = result.answer.slice(1);
    const ranOutOfBuffers = kind === ANSWER.threw && text.startsWith(`RangeError: ${NO_MORE_BUFFERS}`);
    if (kind === ANSWER.outOfMemory || ranOutOfBuffers) return this.#overrun('memory', result, step);
    if (result.cpuMs > step.budgetMs) return this.#overrun('timeout', result, step);

    switch (kind) {
      case ANSWER.done:
        return { move: text };
      case ANSWER.notMove:
        return { fault: 'illegal-move', detail: text };
      case ANSWER.threw:
        return { fault: 'crash', detail: translateStack(text, this.#strategy) };
      case ANSWER.hung:
        return {
          fault: 'crash',
          detail: 'The file never finished loading: a top-level await waits for ever.',
        };
      default:
        throw new ChildLost("A strategy's process gave an unknown answer");
    }
  }

  async #overrun(fault: 'timeout' | 'memory', result: Result, { what, budgetMs }: Step): Promise<Failure> {
    const receipt = {
      budgetMs,
      cpuMs: result.cpuMs,
      elapsedMs: Math.round(result.elapsedMs),
      peakMemoryMb: Math.round(await this.#child.measureMemory()),
      worker: this.#workerName,
    };
    const cause =
      fault === 'memory'
        ? `${what} passed the memory limit of ${LIMITS.heapMb} MB`
        : result.cpuMs > budgetMs
          ? `${what} took more than its ${budgetMs} ms`
          : `${what} hung, using no CPU`;
    const used = `${Math.ceil(receipt.cpuMs)} ms of CPU`;
    const cpu = 'ending' in result ? `stopped after ${used}` : used;
    const detail = `${cause} (${cpu}, ${receipt.elapsedMs} ms elapsed, peak memory ${receipt.peakMemoryMb} MB)`;
    const hinted = `${detail}. Look for an endless loop, or a search that ignores ${spell(this.#strategy.language, 'timeLeftMs')}()`;
    const mayLoop = fault === 'timeout' && 'ending' in result && what !== COMPILING;
    return { fault, detail: mayLoop ? hinted : detail, receipt };
  }

  #engineCrash(): Failure {
    if (crashedTheEngine.has(this.#strategy)) {
      return {
        fault: 'crash',
        detail: 'The strategy crashed the JavaScript engine, and did so again on a second try.',
      };
    }
    crashedTheEngine.add(this.#strategy);
    throw new ChildLost("A strategy's process crashed");
  }

  #takeLog(): string {
    const log = capLog(translateLog(this.#log, this.#strategy));
    this.#log = '';
    return log;
  }
}
