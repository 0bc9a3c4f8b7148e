import { destination, type Logger, pino } from 'pino';

export type { Logger };

/** JSON lines on standard error. Callers never pass it a request or a token. */
export function makeLogger(name: string): Logger {
  return pino({ name, level: process.env.JOUTE_LOG_LEVEL || 'warn' }, destination({ dest: 2, sync: true }));
}

/** Logs an error unless it repeats a recent one: an outage fails the same way many times a second. */
export function outageReporter(logger: Logger, what: string): (error: unknown) => void {
  let quietUntil = 0;
  return (error) => {
    if (Date.now() < quietUntil) return;
    quietUntil = Date.now() + 10_000;
    logger.warn({ cause: String(error).trim() }, what);
  };
}
