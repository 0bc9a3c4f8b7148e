import { inspect } from 'node:util';
import { t } from '../language.ts';
import { warn } from '../output.ts';
import type { Supervised } from './supervised.ts';

/**
 * Runs `start`, then waits for a signal and stops the services. SIGTERM lets the matches in hand
 * finish. Ctrl-C does not, and they are played again later.
 */
export async function runUntilSignalled(
  services: readonly Pick<Supervised<unknown, unknown>, 'stop'>[],
  start: (stopping: AbortSignal) => Promise<void>,
): Promise<void> {
  const stopping = new AbortController();
  const stopped = Promise.withResolvers<unknown>();
  const stopAll = (order: 'drain' | 'hurry'): Promise<unknown> =>
    Promise.all(services.map((each) => each.stop(order)));
  // One Ctrl-C arrives several times, through npm and the launcher, so a repeat changes nothing.
  const onSignal = (signal: NodeJS.Signals): void => {
    if (!stopping.signal.aborted)
      warn(signal === 'SIGTERM' ? t('Stopping, once the matches in hand are over…') : t('Stopping…'));
    stopping.abort();
    stopped.resolve(stopAll(signal === 'SIGTERM' ? 'drain' : 'hurry'));
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, onSignal);
  // After a hang-up there is no terminal to write to.
  process.stderr.on('error', () => {});
  // Nothing would replace this process, and every other one ends with it.
  process.on('unhandledRejection', (error) => warn(`A fault that nothing caught: ${inspect(error)}`));

  try {
    await start(stopping.signal);
    await stopped.promise;
  } catch (error) {
    if (!stopping.signal.aborted) throw error;
  } finally {
    await stopAll('hurry');
  }
}
