import { Redis } from 'ioredis';
import { InputError } from '#core/errors.ts';
import { withClient } from './client.ts';
import { explainFailure, requireUsableSchema } from './connection/requirements.ts';
import { requestedSchema } from './connection/settings.ts';

/** Where the data and the queue are. With no Redis, the queue lives in the database too. */
export interface Services {
  readonly databaseUrl: string;
  readonly redisUrl?: string;
}

export interface ReachedServices extends Services {
  /** The PostgreSQL schema of Joute's tables. */
  readonly schema: string;
}

const CONNECT_TIMEOUT_MS = 5000;

/** Fails with one clear line if either cannot be reached or used. Later outages are waited out instead. */
export async function reachServices({ databaseUrl, redisUrl }: Services): Promise<ReachedServices> {
  const schema = await reach(
    'the database',
    'DATABASE_URL',
    databaseUrl,
    ['postgresql:', 'postgres:'],
    (url) =>
      withClient(url, async (_client, found) => found, { connectionTimeoutMillis: CONNECT_TIMEOUT_MS }),
  );
  const requested = requestedSchema(databaseUrl) ?? schema;
  if (requested !== schema) {
    console.warn(
      `DATABASE_URL names the schema ${requested}, but Joute's tables are already in ${schema}. It uses those.`,
    );
  }
  await requireUsableSchema(databaseUrl);
  if (redisUrl !== undefined) await reach('Redis', 'REDIS_URL', redisUrl, ['redis:', 'rediss:'], pingRedis);
  return { databaseUrl, redisUrl, schema };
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

async function reach<Result>(
  what: string,
  setting: string,
  url: string,
  protocols: string[],
  connect: (url: string) => Promise<Result>,
): Promise<Result> {
  if (!protocols.some((protocol) => url.startsWith(`${protocol}//`))) {
    throw new InputError(`${setting} must be an address that begins with ${protocols[0]}//.`);
  }
  try {
    return await connect(url);
  } catch (error) {
    // Only the host is shown, since the rest of the address may hold a password.
    const host = URL.parse(url)?.host;
    throw new InputError(
      `Cannot reach ${what}${host ? ` at ${host}` : ''} (${setting}): ${explainFailure(error)}`,
    );
  }
}
