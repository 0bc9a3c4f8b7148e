import { PULSE_MS } from '#core/service.ts';
import { mainThread } from '#sandbox/supervision/proc.ts';

/** A process has stopped turning once it has missed this many pulses. */
const MOST_MISSED = 30;
/** What a missed pulse counts for at the least, so that even a busy machine replaces a process in the end. */
const LEAST_SHARE = 1 / 4;

/**
 * Follows how long a process has sent no pulse. It counts its own looks and not the time, so it blames
 * nobody for a pause of this process: a laptop's sleep, Ctrl-Z, or a long query in the embedded database.
 */
export class Silence {
  readonly #pid: number;
  readonly #timer: NodeJS.Timeout;
  #allowed = MOST_MISSED;
  #missed = 0;
  #last = { at: performance.now(), cpuMs: 0 };

  constructor(pid: number, onTooLong: () => void) {
    this.#pid = pid;
    this.#timer = setInterval(() => {
      this.#missed += this.#ownShare();
      if (this.#missed >= this.#allowed) onTooLong();
    }, PULSE_MS);
  }

  /** A process that a debugger may hold at a breakpoint can be silent for as long as it likes. */
  notePulse(isDebugged: boolean): void {
    this.#allowed = isDebugged ? Infinity : MOST_MISSED;
    this.#missed = 0;
  }

  close(): void {
    clearInterval(this.#timer);
  }

  /** The part of the time since the last look in which it was not waiting for a core. Only Linux tells. */
  #ownShare(): number {
    const thread = mainThread(this.#pid);
    if (thread === null) return 1;
    const before = this.#last;
    this.#last = { at: performance.now(), cpuMs: thread.cpuMs };
    if (!thread.wantsCore) return 1;
    const share = (thread.cpuMs - before.cpuMs) / (this.#last.at - before.at);
    return Math.min(1, Math.max(LEAST_SHARE, share));
  }
}
