// What both the global setup and the tests need to run the machine's PostgreSQL.
import { chownSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

const NOBODY = 65_534;

/** The database that already has Joute's tables. */
export const MIGRATED = 'migrated';

/** PostgreSQL and PgBouncer will not run as root. Gives them that folder, and returns the options to spawn them with. */
export function handOver(folder) {
  if (process.getuid?.() !== 0) return {};
  for (const path of ['', ...readdirSync(folder, { recursive: true })])
    chownSync(join(folder, path), NOBODY, NOBODY);
  return { uid: NOBODY, gid: NOBODY, cwd: folder };
}
