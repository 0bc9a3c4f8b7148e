// Loading libraries is half of a service's start, so its next process does that before the next save.
import { type ChildProcess, fork } from 'node:child_process';
import type { Report } from '#core/service.ts';
import type { Fork } from '../../apps/cli/platform/supervised.ts';

const STANDBY = new URL('./standby.mjs', import.meta.url);

/** Starts each service from a process that is already waiting, when there is one. */
export class Spares {
  readonly #waiting = new Map<string, ChildProcess>();

  readonly fork: Fork = (entry, options) => {
    const spare = this.#waiting.get(entry);
    this.#waiting.delete(entry);
    if (spare?.connected) spare.send('wake');
    const child = spare?.connected ? spare : fork(entry, options);
    // The next spare starts once this process has, so as not to slow it.
    const execArgv = [...(options.execArgv ?? []), `--import=${STANDBY}`];
    child.on('message', (report: Report<unknown>) => {
      if (!('pulse' in report)) this.#waiting.set(entry, fork(entry, { ...options, execArgv }));
    });
    return child;
  };

  close(): void {
    for (const spare of this.#waiting.values()) spare.kill();
  }
}
