// Other programs may take every free connection of PostgreSQL. A pool then makes do with those that it has.
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { isOutage, isOutOfConnections } from '../outage.ts';

/** How long a caller keeps asking a database that has no connection left. */
const PATIENCE_MS = 10_000;
const RETRY_MS = 250;
/** After a refusal, the pool asks for no further connection for this long. */
const STAY_SMALL_MS = 2000;

/** The size of each pool. A worker's does not grow with its jobs, so that a default PostgreSQL has room for 20 workers. */
export const CONNECTIONS = { server: 8, worker: 2, queue: 1 } as const;

export const POOL_SETTINGS = {
  // A connection that was given up might never be had again, so this many are kept even when idle.
  min: 2,
  // Linux would first probe an idle one after two hours. A router forgets it sooner, and its next query then hangs.
  keepAliveInitialDelayMillis: 10_000,
  connectionTimeoutMillis: 20_000,
  // A database that vanished without closing the connection must not hold a job for ever.
  query_timeout: 120_000,
} satisfies pg.PoolConfig;

type Lent = (error?: Error, client?: pg.PoolClient) => void;

/** Makes the callers of a pool wait their turn for its connections, where the database refuses it another. */
export function waitWhenFull(pool: pg.Pool): pg.Pool {
  const borrow = pool.connect.bind(pool) as () => Promise<pg.PoolClient>;
  const { max } = pool.options;
  const held = new Set<pg.PoolClient>();
  pool.on('connect', (client) => held.add(client)).on('remove', (client) => held.delete(client));
  let growAgain: NodeJS.Timeout | undefined;

  async function borrowPatiently(): Promise<pg.PoolClient> {
    const end = performance.now() + PATIENCE_MS;
    for (;;) {
      try {
        return await borrow();
      } catch (error) {
        if (!isOutOfConnections(error) || performance.now() > end) throw error;
      }
      // A pool that has reached its size puts callers in a line.
      pool.options.max = Math.max(held.size, 1);
      clearTimeout(growAgain);
      growAgain = setTimeout(() => Object.assign(pool.options, { max }), STAY_SMALL_MS).unref();
      if (held.size === 0) await sleep(RETRY_MS);
    }
  }

  /** `pool.query` is the caller that gives a callback. */
  function connect(lent?: Lent): Promise<pg.PoolClient> | undefined {
    if (lent === undefined) return borrowPatiently();
    borrowPatiently().then((client) => lent(undefined, keptAfterErrors(client)), lent);
    return undefined;
  }
  return Object.assign(pool, { connect });
}

/** `pool.query` would close a sound connection after any error, such as a name that is already taken. */
function keptAfterErrors(client: pg.PoolClient): pg.PoolClient {
  const { release } = client;
  client.release = (error) =>
    release(error instanceof pg.DatabaseError && !isOutage(error) ? undefined : error);
  return client;
}
