// Joute's tables are all in one schema. It is `public` unless the role or the URL says otherwise.
import pg from 'pg';
import { InputError } from '#core/errors.ts';

export const MIGRATIONS_TABLE = 'joute_migrations';
const INSUFFICIENT_PRIVILEGE = '42501';

/** The schema that has Joute's tables, or else the one that is to get them. */
export async function findSchema(client: pg.ClientBase, requested: string | null): Promise<string> {
  const { rows } = await client.query<{ path: string[] }>('SELECT current_schemas(false)::text[] AS path');
  const [{ path }] = rows;
  // Joute used to ignore `?schema=`, so the tables for such a URL may be in `public`.
  const candidates = requested === null ? path : [requested, ...path.filter((name) => name === 'public')];
  for (const schema of candidates) {
    if ((await hasTable(client, schema, 'Contest')) && (await hasTable(client, schema, MIGRATIONS_TABLE)))
      return schema;
  }
  return candidates[0] ?? 'public';
}

export async function hasTable(client: pg.ClientBase, schema: string, table: string): Promise<boolean> {
  const { rows } = await client.query('SELECT 1 FROM pg_tables WHERE schemaname = $1 AND tablename = $2', [
    schema,
    table,
  ]);
  return rows.length > 0;
}

/** Makes plain table names mean this schema's, until the end of the caller's transaction. */
export async function enterSchema(client: pg.ClientBase, schema: string): Promise<void> {
  await client.query(`SET LOCAL search_path = ${pg.escapeIdentifier(schema)}`);
}

/** Makes the schema if it is missing, and refuses a role that may not create tables in it. */
export async function ensureSchema(client: pg.ClientBase, schema: string): Promise<void> {
  const { rows } = await client.query(
    `SELECT quote_ident(current_user) AS role, quote_ident(current_database()) AS database, quote_ident($1) AS name,
       (SELECT has_schema_privilege(oid, 'USAGE') AND has_schema_privilege(oid, 'CREATE')
        FROM pg_namespace WHERE nspname = $1) AS "mayCreate"`,
    [schema],
  );
  const [{ role, database, name, mayCreate }] = rows;
  if (mayCreate === false) {
    throw new InputError(
      `The role ${role} may not create tables in the schema ${name}. Ask the database's owner to run "GRANT USAGE, CREATE ON SCHEMA ${name} TO ${role}", or name a schema of your own with ?schema= in DATABASE_URL.`,
    );
  }
  if (mayCreate) return;
  await client.query(`CREATE SCHEMA ${name}`).catch((error) => {
    if (error.code !== INSUFFICIENT_PRIVILEGE) throw error;
    throw new InputError(
      `The schema ${name} does not exist, and the role ${role} may not create it. Ask the owner of ${database} to run "CREATE SCHEMA ${name} AUTHORIZATION ${role}".`,
    );
  });
}
