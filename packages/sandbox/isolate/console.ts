import { cut } from './answer.ts';

const { stringify } = JSON;
const { isArray } = Array;
const [OwnError, OwnMap, OwnSet, OwnString] = [Error, Map, Set, String];

/**
 * Gives the strategy a console. It passes on a little over `limit` characters a decision, so that
 * the referee sees that the log was cut, and then costs nothing.
 */
export function installConsole(write: (text: string) => void, limit: number): { startAfresh(): void } {
  let room = limit;

  const log = (...values: unknown[]): void => {
    if (room < 0) return;
    let line = '';
    for (let index = 0; index < values.length && line.length <= room; index++) {
      line += (index > 0 ? ' ' : '') + cut(show(values[index], limit), limit);
    }
    room -= line.length + 1;
    write(`${line}\n`);
  };
  const table = (rows: unknown): void => {
    if (!isArray(rows)) log(rows);
    else for (let index = 0; index < rows.length && room >= 0; index++) log(rows[index]);
  };
  Object.assign(console, { log, info: log, debug: log, warn: log, error: log, dir: log, table });

  return {
    startAfresh() {
      room = limit;
    },
  };
}

/** Never throws, and visits at most `budget` values: printing must not lose a match. */
function show(value: unknown, budget: number): string {
  if (typeof value === 'string') return value;
  try {
    if (typeof value !== 'object' || value === null || value instanceof OwnError) return OwnString(value);
    let visited = 0;
    return (
      stringify(value, (_, inner) => {
        if (++visited > budget) throw new RangeError('too large');
        if (inner instanceof OwnMap || inner instanceof OwnSet) {
          return inner.size > budget ? `[${inner.size} entries]` : [...inner];
        }
        // JSON would turn these into null, or refuse them.
        const isOdd = typeof inner === 'bigint' || (typeof inner === 'number' && inner - inner !== 0);
        return isOdd ? OwnString(inner) : inner;
      }) ?? 'undefined'
    );
  } catch {
    return '[an object too large or too circular to print]';
  }
}
