import { url as debuggerUrl } from 'node:inspector';
import { InputError } from '#core/errors.ts';
import { type News, type Order, PULSE_MS, type Report } from '#core/service.ts';

export interface Service<Details> {
  readonly details: Details;
  drain(): Promise<void>;
  hurry(): void;
}

/** A stop that takes longer than this is cut short. That is safe, since all the state is in the database. */
const HURRY_MS = 3000;
const DRAIN_MS = 80_000;

/** Starts and stops a server or worker process, on the orders of the command that forked it. */
export function runService<Config, Details = null>(
  logger: { error(details: object, message: string): void },
  start: (config: Config, tell: (news: News) => void) => Promise<Service<Details>>,
): void {
  const report = (message: Report<Details>, then?: () => void): unknown =>
    process.send?.(message, () => then?.());
  const pulse = (): unknown => report({ pulse: { isDebugged: debuggerUrl() !== undefined } });
  let service: Service<Details> | undefined;
  let isDraining = false;

  const stop = (inHurry: boolean): void => {
    if (service === undefined) process.exit();
    setTimeout(() => process.exit(), inHurry ? HURRY_MS : DRAIN_MS);
    if (!isDraining) void service.drain().finally(() => process.exit());
    isDraining = true;
    if (inHurry) service.hurry();
  };

  process.on('message', async (order: Order<Config>) => {
    if (typeof order === 'string') return stop(order === 'hurry');
    pulse();
    setInterval(pulse, PULSE_MS);
    const logStray = (err: unknown): void => logger.error({ err }, 'a fault that nothing caught');
    process.on('unhandledRejection', logStray);
    try {
      service = await start(order.start, (news) => report({ news }));
      // An exception may leave the work that it cut short waiting for ever. In the server that is one request.
      // In a worker it would be a core, so a worker is left to die and be replaced.
      if (order.name === 'server') process.on('uncaughtException', logStray);
      report({ ready: service.details });
    } catch (error) {
      if (error instanceof InputError) return void report({ failed: error.message }, () => process.exit(1));
      // A person is watching the start, so the stack is printed as Node would, and not as a line of the log.
      console.error(error);
      process.exit(1);
    }
  });
  process.on('SIGTERM', () => stop(false));
  process.on('SIGINT', () => stop(true));
  // The command that started this was killed.
  process.on('disconnect', () => process.exit(1));
}
