import { readdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { PG_MIGRATE_LOCK_ID, runner } from 'node-pg-migrate';
import pg from 'pg';
import { ownFile } from '#core/own-file.ts';
import { withClient } from './client.ts';
import { ensureSchema, enterSchema, hasTable, MIGRATIONS_TABLE } from './connection/schema.ts';

const MIGRATIONS = ownFile('prisma/migrations');
const quiet = (): void => {};

/**
 * Applies what is new in prisma/migrations: all or nothing, and one server at a time. It keeps the
 * connection's own time zone, in which the migration to zoneless times must run.
 */
export function migrate(databaseUrl: string): Promise<void> {
  return withClient(databaseUrl, async (client, schema) => {
    await beginMigrating(client, schema);
    const applied = await appliedMigrations(client, schema);
    const due = (await knownMigrations()).filter((name) => !applied.includes(name));
    if (due.length > 0) await migrateWithin(client, schema, due);
    await client.query('COMMIT');
  });
}

/** The names of this Joute's migrations, oldest first. */
export async function knownMigrations(): Promise<string[]> {
  return (await readdir(MIGRATIONS))
    .filter((file) => file.endsWith('.sql'))
    .map((file) => basename(file, '.sql'))
    .sort();
}

/** Lists the migrations that have run. There are none in a database that Joute has never used. */
export async function appliedMigrations(client: pg.Client, schema: string): Promise<string[]> {
  if (!(await hasTable(client, schema, MIGRATIONS_TABLE))) return [];
  const applied = await client.query<{ name: string }>(
    `SELECT name FROM ${pg.escapeIdentifier(schema)}.${MIGRATIONS_TABLE} ORDER BY id`,
  );
  return applied.rows.map(({ name }) => name);
}

/** Begins a transaction in the schema. A server that starts meanwhile waits for its end. */
export async function beginMigrating(client: pg.Client, schema: string): Promise<void> {
  await client.query('BEGIN');
  // A session's lock would stay behind on a pooler's backend. This one ends with the transaction.
  await client.query(`SELECT pg_advisory_xact_lock(${PG_MIGRATE_LOCK_ID})`);
  await enterSchema(client, schema);
  await fetchStrayList(client, schema);
}

/** Joute used to make its tables in the role's own schema, list the migrations in `public`, and then fail. */
async function fetchStrayList(client: pg.Client, schema: string): Promise<void> {
  const isStray =
    (await hasTable(client, schema, 'Contest')) &&
    !(await hasTable(client, schema, MIGRATIONS_TABLE)) &&
    (await hasTable(client, 'public', MIGRATIONS_TABLE)) &&
    !(await hasTable(client, 'public', 'Contest'));
  if (isStray)
    await client.query(`ALTER TABLE public.${MIGRATIONS_TABLE} SET SCHEMA ${pg.escapeIdentifier(schema)}`);
}

/** Applies the next migrations inside the caller's transaction. The runner would commit it, so it only notes them. */
export async function migrateWithin(
  client: pg.Client,
  schema: string,
  names: readonly string[],
): Promise<void> {
  if (names.length > 0) await ensureSchema(client, schema);
  for (const name of names) await client.query(await readFile(join(MIGRATIONS, `${name}.sql`), 'utf8'));
  await runner({
    dbClient: client,
    dir: MIGRATIONS,
    direction: 'up',
    count: names.length,
    migrationsSchema: schema,
    migrationsTable: MIGRATIONS_TABLE,
    fake: true,
    noLock: true,
    logger: { info: quiet, warn: quiet, error: quiet },
  });
}
