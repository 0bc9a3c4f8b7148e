import { STRATEGY_FILE } from '../protocol.ts';
import { slice } from './answer.ts';
import { formatLine } from './format.ts';

const { isArray } = Array;
const OwnError = Error;

/**
 * Gives the strategy a console. In each decision it sends a little more than `limit` characters, so that
 * the referee can tell that the log was cut. After that, printing returns at once.
 */
export function installConsole(
  write: (text: string) => void,
  limit: number,
  now: () => number,
): { write(text: string): void; startAfresh(): void } {
  let room = limit;
  let margin = '';
  const counts: Record<string, number | undefined> = Object.create(null);
  const timers: Record<string, number | undefined> = Object.create(null);

  const print = (before: string, values: readonly unknown[], after = ''): void => {
    if (room < 0) return;
    const text = before + formatLine(values, limit) + after;
    const line = margin === '' ? text : margin + text.replaceAll('\n', `\n${margin}`);
    room -= line.length + 1;
    write(`${line}\n`);
  };
  const log = (...values: unknown[]): void => print('', values);
  const group = (...values: unknown[]): void => {
    if (values.length > 0) print('', values);
    if (margin.length < 80) margin += '  ';
  };
  const nameOf = (label: unknown = 'default'): string => formatLine([label], limit);
  const timeLog = (label?: unknown, ...values: unknown[]): void => {
    const name = nameOf(label);
    const since = timers[name];
    if (since === undefined) print(`Warning: No such label '${name}' for console.timeEnd()`, []);
    else print(`${name}: ${Number((now() - since).toFixed(3))}ms${values.length > 0 ? ' ' : ''}`, values);
  };

  // The engine's own `clear`, `profile` and the like stay, and do nothing, as in Node outside a terminal.
  Object.assign(console, {
    ...{ log, info: log, debug: log, warn: log, error: log, dirxml: log },
    dir: (value: unknown): void => log(value),
    table(rows: unknown): void {
      if (!isArray(rows)) log(rows);
      else for (let index = 0; index < rows.length && room >= 0; index++) log(rows[index]);
    },
    assert(isTrue: unknown, ...values: unknown[]): void {
      if (!isTrue) print(values.length > 0 ? 'Assertion failed: ' : 'Assertion failed', values);
    },
    trace(...values: unknown[]): void {
      if (room < 0) return;
      const frames = `${new OwnError().stack}`.split('\n').filter((frame) => frame.includes(STRATEGY_FILE));
      print(values.length > 0 ? 'Trace: ' : 'Trace', values, `\n${frames.join('\n')}`);
    },
    ...{ group, groupCollapsed: group },
    groupEnd(): void {
      margin = margin.slice(2);
    },
    count(label?: unknown): void {
      const name = nameOf(label);
      counts[name] = (counts[name] ?? 0) + 1;
      print(`${name}: ${counts[name]}`, []);
    },
    countReset(label?: unknown): void {
      counts[nameOf(label)] = 0;
    },
    time(label?: unknown): void {
      timers[nameOf(label)] ??= now();
    },
    timeLog,
    timeEnd(label?: unknown): void {
      timeLog(label);
      timers[nameOf(label)] = undefined;
    },
  });

  return {
    write(text) {
      if (room < 0) return;
      room -= text.length;
      write(slice(text, 0, limit + 1));
    },
    startAfresh() {
      room = limit;
    },
  };
}
