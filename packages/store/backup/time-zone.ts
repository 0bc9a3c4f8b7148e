// Until the migration below, a stored time was shifted by the time zone of its PostgreSQL server.
// That migration corrects times by the connection's zone, so a restore must run it in the old server's zone.
import type pg from 'pg';
import { InputError } from '#core/errors.ts';
import type { Header } from './format.ts';

const TIMES_IN_UTC = '0005_times_in_utc';

export function hasShiftedTimes({ migrations }: Header): boolean {
  return !migrations.includes(TIMES_IN_UTC);
}

/** The connection's time zone, unless its name would mean another zone on another machine. */
export async function readTimeZone(client: pg.Client): Promise<string | undefined> {
  const { rows } = await client.query(`SELECT current_setting('TimeZone') AS zone`);
  return rows[0].zone === 'localtime' ? undefined : rows[0].zone;
}

/** Sets the time zone until the end of the caller's transaction. */
export async function useTimeZone(client: pg.Client, zone: string): Promise<void> {
  await client.query(`SELECT set_config('TimeZone', $1, true)`, [zone]);
}

/** Accepts only a zone's name. PostgreSQL would also take "UTC+2", but reads it as two hours behind UTC. */
export async function requireZoneName(client: pg.Client, zone: string): Promise<void> {
  const { rows } = await client.query('SELECT 1 FROM pg_timezone_names WHERE lower(name) = lower($1)', [
    zone,
  ]);
  if (rows.length === 0)
    throw new InputError(`There is no time zone named ${zone}. A time zone is written as Europe/Paris.`);
}
