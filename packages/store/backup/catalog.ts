// The tables to back up are read from the database's catalog, so that a new table cannot be forgotten.
// BullMQ's tables are in a schema of their own, and the server refills the queue from the rows.
import pg from 'pg';
import { MIGRATIONS_TABLE } from '../connection/schema.ts';

/** These are not backed up: workers' heartbeats are useless later, and the header lists the migrations. */
const LEFT_OUT = ['Worker', MIGRATIONS_TABLE];
/** The id of Joute's schema. The caller must have called `enterSchema` first. */
const SCHEMA = '(SELECT oid FROM pg_namespace WHERE nspname = current_schema())';

export interface Table {
  readonly name: string;
  readonly columns: { name: string; type: string }[];
}

export const quote = pg.escapeIdentifier;

export async function allTables(client: pg.Client): Promise<Table[]> {
  const { rows } = await client.query<Table>(`
    SELECT c.relname AS name,
      json_agg(json_build_object('name', a.attname, 'type', format_type(a.atttypid, a.atttypmod)) ORDER BY a.attnum) AS columns
    FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid
    WHERE c.relnamespace = ${SCHEMA} AND c.relkind = 'r'
      AND a.attnum > 0 AND NOT a.attisdropped AND a.attgenerated = ''
    GROUP BY c.relname ORDER BY c.relname`);
  return rows;
}

export async function dataTables(client: pg.Client): Promise<Table[]> {
  return (await allTables(client)).filter(({ name }) => !LEFT_OUT.includes(name));
}

export async function dataSequences(client: pg.Client): Promise<string[]> {
  const { rows } = await client.query<{ name: string }>(
    `SELECT sequencename AS name FROM pg_sequences WHERE schemaname = current_schema() AND sequencename <> $1 ORDER BY 1`,
    [`${MIGRATIONS_TABLE}_id_seq`],
  );
  return rows.map(({ name }) => name);
}

export async function enumTypes(client: pg.Client): Promise<string[]> {
  const { rows } = await client.query<{ name: string }>(
    `SELECT typname AS name FROM pg_type WHERE typnamespace = ${SCHEMA} AND typtype = 'e'`,
  );
  return rows.map(({ name }) => name);
}

export async function foreignKeys(
  client: pg.Client,
): Promise<{ table: string; name: string; definition: string }[]> {
  const { rows } = await client.query(`
    SELECT c.relname AS "table", k.conname AS name, pg_get_constraintdef(k.oid) AS definition
    FROM pg_constraint k JOIN pg_class c ON c.oid = k.conrelid
    WHERE k.connamespace = ${SCHEMA} AND k.contype = 'f'`);
  return rows;
}
