import { fileURLToPath } from 'node:url';
import { runner } from 'node-pg-migrate';
import { ownFile } from '#core/own-file.ts';

const MIGRATIONS = fileURLToPath(ownFile('prisma/migrations'));
const quiet = (): void => {};

/** Applies what is new in prisma/migrations: all or nothing, and one server at a time. */
export async function migrate(databaseUrl: string): Promise<void> {
  await runner({
    databaseUrl,
    dir: MIGRATIONS,
    direction: 'up',
    migrationsTable: 'joute_migrations',
    singleTransaction: true,
    advisoryLockMode: 'wait',
    logger: { info: quiet, warn: quiet, error: quiet },
  });
}
