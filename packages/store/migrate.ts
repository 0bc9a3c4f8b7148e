import { readdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PG_MIGRATE_LOCK_ID, runner } from 'node-pg-migrate';
import type pg from 'pg';
import { ownFile } from '#core/own-file.ts';

const MIGRATIONS = fileURLToPath(ownFile('prisma/migrations'));
const quiet = (): void => {};
export const MIGRATIONS_TABLE = 'joute_migrations';
const OPTIONS = {
  dir: MIGRATIONS,
  direction: 'up',
  migrationsTable: MIGRATIONS_TABLE,
  logger: { info: quiet, warn: quiet, error: quiet },
} as const;

/** Applies what is new in prisma/migrations: all or nothing, and one server at a time. */
export async function migrate(databaseUrl: string): Promise<void> {
  await runner({ ...OPTIONS, databaseUrl, singleTransaction: true, advisoryLockMode: 'wait' });
}

/** The names of this Joute's migrations, oldest first. */
export async function knownMigrations(): Promise<string[]> {
  return (await readdir(MIGRATIONS))
    .filter((file) => file.endsWith('.sql'))
    .map((file) => basename(file, '.sql'))
    .sort();
}

/** None, in a database that Joute has never used. */
export async function appliedMigrations(client: pg.Client): Promise<string[]> {
  const { rows } = await client.query('SELECT to_regclass($1) AS found', [`public.${MIGRATIONS_TABLE}`]);
  if (rows[0].found === null) return [];
  const applied = await client.query<{ name: string }>(
    `SELECT name FROM public.${MIGRATIONS_TABLE} ORDER BY id`,
  );
  return applied.rows.map(({ name }) => name);
}

/** Makes a server that starts wait for the end of the caller's transaction. */
export async function holdMigrations(client: pg.Client): Promise<void> {
  await client.query(`SELECT pg_advisory_xact_lock(${PG_MIGRATE_LOCK_ID})`);
}

/** Applies the next migrations inside the caller's transaction. The runner would commit it, so it only notes them. */
export async function migrateWithin(client: pg.Client, names: readonly string[]): Promise<void> {
  for (const name of names) await client.query(await readFile(join(MIGRATIONS, `${name}.sql`), 'utf8'));
  await runner({ ...OPTIONS, dbClient: client, count: names.length, fake: true, noLock: true });
}
