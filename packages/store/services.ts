import { Redis } from 'ioredis';
import pg from 'pg';
import { InputError, messageOf } from '#core/errors.ts';

/** Where the data and the queue are. With no Redis, the queue lives in the database too. */
export interface Services {
  readonly databaseUrl: string;
  readonly redisUrl?: string;
}

const CONNECT_TIMEOUT_MS = 5000;

/** Fails with one clear line if either cannot be reached. Later outages are waited out instead. */
export async function reachServices({ databaseUrl, redisUrl }: Services): Promise<void> {
  await reach('the database', 'DATABASE_URL', databaseUrl, ['postgresql:', 'postgres:'], async () => {
    const client = new pg.Client({
      connectionString: databaseUrl,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    });
    await client.connect();
    await client.end();
  });
  if (redisUrl !== undefined) await reach('Redis', 'REDIS_URL', redisUrl, ['redis:', 'rediss:'], pingRedis);
}

async function pingRedis(url: string): Promise<void> {
  const redis = new Redis(url, {
    connectTimeout: CONNECT_TIMEOUT_MS,
    commandTimeout: CONNECT_TIMEOUT_MS,
    retryStrategy: () => null,
  });
  try {
    // A failed command says only "Connection is closed". The event has the cause.
    await new Promise((resolve, reject) => {
      redis.on('error', reject).ping().then(resolve, reject);
    });
  } finally {
    redis.disconnect();
  }
}

async function reach(
  what: string,
  setting: string,
  url: string,
  protocols: string[],
  connect: (url: string) => Promise<void>,
): Promise<void> {
  if (!protocols.some((protocol) => url.startsWith(`${protocol}//`))) {
    throw new InputError(`${setting} must be an address that begins with ${protocols[0]}//.`);
  }
  try {
    await connect(url);
  } catch (error) {
    // The host alone: the rest of the address may hold a password.
    const host = URL.parse(url)?.host;
    throw new InputError(
      `Cannot reach ${what}${host ? ` at ${host}` : ''} (${setting}): ${messageOf(error)}`,
    );
  }
}
