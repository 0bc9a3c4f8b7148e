import { availableParallelism } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import type { WorkerView } from '#api/organizing.ts';
import { findSandboxProblem, type Trial } from '#sandbox/self-test.ts';
import { proveWall, whyNoWall } from '#sandbox/wall/wall.ts';
import { SlowdownMeter } from './slowdown.ts';
import { measureSpeed } from './speed.ts';

/** A machine that cannot run strategies may be mended while the worker waits. */
const PROVE_AGAIN_MS = 5000;

/** How fit this machine is to judge. Every worker reports it, whichever way it gets its matches. */
export class Vitals {
  readonly meter = new SlowdownMeter();
  /** A worker takes no task until it has played a move, or it would fail those that other workers could judge. */
  problem: string | null = null;
  #wall: string | null = null;
  readonly #speed = measureSpeed();
  readonly #trial: Trial;

  constructor(trial: Trial) {
    this.#trial = trial;
  }

  async prove(): Promise<void> {
    this.#wall = await proveWall();
    this.problem = await findSandboxProblem(this.#trial);
  }

  /** Other systems never have a wall, so there is nothing to mend on them. */
  warnOfNoWall(warn: (text: string) => void): void {
    if (this.#wall === null && process.platform === 'linux')
      warn(`Strategies run without the wall: ${whyNoWall()}`);
  }

  async waitForRepair(): Promise<void> {
    while (this.problem !== null) {
      await setTimeout(PROVE_AGAIN_MS);
      await this.prove();
    }
  }

  read(): Pick<WorkerView, 'problem' | 'wall' | 'speed' | 'cores' | 'slowdown'> & { cores: number } {
    return {
      problem: this.problem,
      wall: this.#wall,
      speed: this.#speed,
      cores: availableParallelism(),
      slowdown: this.meter.slowdown(),
    };
  }
}
