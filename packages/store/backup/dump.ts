import { randomUUID } from 'node:crypto';
import manifest from 'joute/package.json' with { type: 'json' };
import type pg from 'pg';
import { isPooled } from '../connection/pooler.ts';
import { enterSchema } from '../connection/schema.ts';
import { appliedMigrations } from '../migrate.ts';
import { dataSequences, dataTables, quote, type Table } from './catalog.ts';
import { BACKUP_FORMAT, type Counts, type Header, type Line, type Row } from './format.ts';
import { readTimeZone } from './time-zone.ts';

const ROWS_AT_ONCE = 200;
/** Fewer rows are fetched at once from a table that has a large file. */
const FILE_BYTES_AT_ONCE = 16 * 2 ** 20;

interface Snapshot {
  readonly header: Header;
  readonly tables: readonly (Table & { cursor: string; rowsAtOnce: number })[];
  readonly sequences: readonly Line[];
}

/** Takes a snapshot of the database, and streams its backup text to `write`. */
export async function dump(
  client: pg.Client,
  schema: string,
  write: (text: AsyncIterable<string>) => Promise<void>,
): Promise<Counts> {
  const { header, tables, sequences } = await takeSnapshot(client, schema);
  // A transaction blocks everyone else on the embedded database, so this one commits at once. Cursors
  // WITH HOLD are copied to disk, and can be read while the site runs. Behind a pooler the transaction stays
  // open, because the next one could get another PostgreSQL process, which would not have the cursors.
  const staysInTransaction = await isPooled(client);
  if (!staysInTransaction) await client.query('COMMIT');
  const counts: Counts = {};
  async function* text(): AsyncGenerator<string> {
    yield asLines([header]);
    for (const { name, columns, cursor, rowsAtOnce } of tables) {
      yield asLines([{ table: name, columns: columns.map((column) => column.name) }]);
      counts[name] = 0;
      for (;;) {
        const { rows } = await client.query<Row>({
          text: `FETCH ${rowsAtOnce} FROM ${cursor}`,
          rowMode: 'array',
        });
        if (rows.length === 0) break;
        counts[name] += rows.length;
        yield asLines(rows);
      }
    }
    yield asLines([
      ...sequences,
      { end: true, rows: Object.values(counts).reduce((sum, each) => sum + each, 0) },
    ]);
  }
  try {
    await write(text());
  } finally {
    // The cursors must be closed, because the embedded database's single session outlives this connection.
    await client.query(
      staysInTransaction ? 'ROLLBACK' : tables.map(({ cursor }) => `CLOSE ${cursor}`).join(';'),
    );
  }
  return counts;
}

/** Begins a transaction, and opens a cursor on each table. */
async function takeSnapshot(client: pg.Client, schema: string): Promise<Snapshot> {
  const timeZone = await readTimeZone(client);
  await client.query(`
    BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
    SET LOCAL datestyle = 'ISO'; SET LOCAL timezone = 'UTC';
    SET LOCAL bytea_output = 'hex'; SET LOCAL extra_float_digits = 3`);
  await enterSchema(client, schema);
  const header: Header = {
    joute: 'backup',
    format: BACKUP_FORMAT,
    version: manifest.version,
    madeAt: new Date().toISOString(),
    migrations: await appliedMigrations(client, schema),
    timeZone,
  };
  const tables: Snapshot['tables'][number][] = [];
  for (const table of await dataTables(client)) {
    const { name, columns } = table;
    const cursor = quote(randomUUID());
    tables.push({ ...table, cursor, rowsAtOnce: await rowsAtOnceFrom(client, table) });
    const values = columns.map((column) => `${quote(column.name)}::text`);
    await client.query(
      `DECLARE ${cursor} NO SCROLL CURSOR WITH HOLD FOR SELECT ${values} FROM ${quote(name)}`,
    );
  }
  const sequences: Line[] = [];
  for (const sequence of await dataSequences(client)) {
    const { rows } = await client.query(
      `SELECT last_value::text AS value, is_called AS "isCalled" FROM ${quote(sequence)}`,
    );
    sequences.push({ sequence, ...rows[0] });
  }
  return { header, tables, sequences };
}

async function rowsAtOnceFrom(client: pg.Client, { name, columns }: Table): Promise<number> {
  const sizes = columns
    .filter(({ type }) => type === 'bytea')
    .map((column) => `coalesce(octet_length(${quote(column.name)}), 0)`);
  if (sizes.length === 0) return ROWS_AT_ONCE;
  const { rows } = await client.query(`SELECT max(${sizes.join(' + ')}) AS largest FROM ${quote(name)}`);
  return Math.min(ROWS_AT_ONCE, Math.ceil(FILE_BYTES_AT_ONCE / (rows[0].largest || 1)));
}

function asLines(lines: readonly (Header | Line)[]): string {
  return lines.map((line) => `${JSON.stringify(line)}\n`).join('');
}
