import { setTimeout } from 'node:timers/promises';
import type pg from 'pg';
import { InputError } from '#core/errors.ts';
import { isPooled } from '../connection/pooler.ts';
import { APPLICATIONS } from '../connection/settings.ts';
import { appliedMigrations, beginMigrating, knownMigrations, migrateWithin } from '../migrate.ts';
import { allTables, dataTables, enumTypes, quote, type Table } from './catalog.ts';
import type { Counts } from './format.ts';
import { load } from './load.ts';
import type { Backup } from './read.ts';
import { hasShiftedTimes, requireZoneName, useTimeZone } from './time-zone.ts';

/** A running server or worker always sends a query within this time. */
const SILENCE_MS = 5000;

/** The rows that do not count as data: those of a start, an organizers' link and a sign-in. Any change adds an audit entry. */
const UNTOUCHED: Record<string, string> = {
  OrganizerToken: 'true',
  Contest: `slug = 'walle'`,
  Stage: 'true',
  GameVersion: 'true',
  AuditEntry: `action IN ('sign-in', 'make-link', 'revoke-links')`,
};

/** An older Joute made these, and a migration has since replaced them. */
const FORMER_TABLES = ['Entry', 'Friendly', 'Draw'];

export interface RestoreOptions {
  /** Whether to replace the data that is there. */
  readonly force: boolean;
  /** The time zone of the database that an old backup came from, if the backup does not record it. */
  readonly timeZone?: string;
}

/** In one transaction, makes the tables as they were at the backup, loads its rows, and applies later migrations. */
export async function restore(
  client: pg.Client,
  schema: string,
  backup: Backup,
  { force, timeZone }: RestoreOptions,
): Promise<Counts> {
  const { header } = backup;
  if (timeZone !== undefined) await requireZoneName(client, timeZone);
  await beginMigrating(client, schema);
  await useTimeZone(client, hasShiftedTimes(header) ? (header.timeZone ?? timeZone ?? 'UTC') : 'UTC');
  await requireNoServerOrWorker(client);
  if (!force && (await holdsData(client)))
    throw new InputError('It already holds data. Back that up, then add --force to replace it.');

  const known = await knownMigrations();
  const isNewer = (await appliedMigrations(client, schema)).some((name) => !known.includes(name));
  const dropped = await allTables(client);
  for (const { name } of dropped) await client.query(`DROP TABLE ${quote(name)} CASCADE`);
  for (const name of await enumTypes(client)) await client.query(`DROP TYPE ${quote(name)}`);

  const { migrations } = header;
  await migrateWithin(client, schema, migrations);
  const counts = await load(client, backup.lines());
  await migrateWithin(client, schema, known.slice(migrations.length));
  const tables = await allTables(client);
  // Skip this check on a newer Joute's database: its extra tables are Joute's, and --force may drop them.
  if (!isNewer) requireNoneLost(dropped, tables);
  // The embedded database never gathers the planner's statistics by itself.
  await client.query(`ANALYZE ${tables.map(({ name }) => quote(name))}`);

  // A worker may have been started meanwhile.
  await requireNoServerOrWorker(client);
  await client.query('COMMIT');
  return counts;
}

/** Throws if a server or worker is running. They query every few seconds, so they always have a connection. */
async function requireNoServerOrWorker(client: pg.Client): Promise<void> {
  const before = await otherConnections(client);
  if (before.length === 0) return;
  // A pooler's idle connections keep the name of a client that has left, so wait to see if any is active.
  if (await isPooled(client)) {
    await setTimeout(SILENCE_MS);
    const isAbandoned = ({ state, since }: Connection): boolean =>
      state === 'idle' && before.some((earlier) => earlier.since === since);
    if ((await otherConnections(client)).every(isAbandoned)) return;
  }
  throw new InputError('A Joute server or worker is using it. Stop them all first.');
}

interface Connection {
  readonly state: string | null;
  readonly since: string | null;
}

async function otherConnections(client: pg.Client): Promise<Connection[]> {
  await client.query('SELECT pg_stat_clear_snapshot()');
  const { rows } = await client.query<Connection>(
    `SELECT state, state_change::text AS since FROM pg_stat_activity
     WHERE datname = current_database() AND application_name = ANY($1) AND pid <> pg_backend_pid()`,
    [[APPLICATIONS.server, APPLICATIONS.worker]],
  );
  return rows;
}

async function holdsData(client: pg.Client): Promise<boolean> {
  for (const { name } of await dataTables(client)) {
    const { rows } = await client.query(
      `SELECT 1 FROM ${quote(name)} WHERE NOT (${UNTOUCHED[name] ?? 'false'}) LIMIT 1`,
    );
    if (rows.length > 0) return true;
  }
  return false;
}

function requireNoneLost(before: readonly Table[], after: readonly Table[]): void {
  const known = [...FORMER_TABLES, ...after.map(({ name }) => name)];
  const lost = before.map(({ name }) => name).filter((name) => !known.includes(name));
  if (lost.length > 0)
    throw new InputError(
      `It has tables that are not Joute's (${lost.join(', ')}). Give Joute a database of its own.`,
    );
}
