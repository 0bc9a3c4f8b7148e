// Session settings are made with SQL, because a pooler refuses start-up options. Each is changed only
// if it is wrong, because the embedded database and some poolers share one session among many connections.
import pg from 'pg';

/** A schema, with one of the tables that it has or will get. */
export interface Tables {
  readonly schema: string;
  readonly sample: string;
}

export function jouteTables(schema: string): Tables {
  return { schema, sample: 'Contest' };
}

/** Where BullMQ keeps its tables. Two Joutes in one database must not share a queue. */
export function queueTables(jouteSchema: string): Tables {
  // BullMQ takes only a plain name, and PostgreSQL only 63 characters.
  const own = `bullmq_${jouteSchema.replace(/\W/g, '_')}`.slice(0, 63);
  return { schema: jouteSchema === 'public' ? 'bullmq' : own, sample: 'job' };
}

/** Readies a new connection of a pool, whose SQL names these tables without their schema. */
export async function prepareSession(client: pg.ClientBase, tables: Tables): Promise<void> {
  await useIsoDates(client);
  if (!(await seesTables(client, tables)))
    await client.query(`SET search_path = ${pg.escapeIdentifier(tables.schema)}`);
}

/** pg and Prisma can parse only ISO dates. PgBouncer keeps this setting for each client, in every mode. */
export async function useIsoDates(client: pg.ClientBase): Promise<void> {
  await client.query(
    `SELECT set_config('DateStyle', 'ISO', false) WHERE current_setting('DateStyle') NOT LIKE 'ISO%'`,
  );
}

/** Whether the search path leads to these tables, or will once they are made. */
export async function seesTables(client: pg.ClientBase, { schema, sample }: Tables): Promise<boolean> {
  const { rows } = await client.query<{ found: string | null; path: string; role: string }>(
    `SELECT current_setting('search_path') AS path, current_user AS role,
       (SELECT nspname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
        WHERE c.oid = to_regclass(quote_ident($1))) AS found`,
    [sample],
  );
  const [{ found, path, role }] = rows;
  if (found !== null) return found === schema;
  const names = path.split(',').map((name) => name.trim().replace(/^"(.*)"$/, '$1'));
  return names.some((name) => (name === '$user' ? role : name) === schema);
}
