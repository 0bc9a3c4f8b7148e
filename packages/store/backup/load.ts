import type pg from 'pg';
import { dataTables, foreignKeys, quote, type Table } from './catalog.ts';
import type { Counts, Line, Row } from './format.ts';

const BATCH_CHARACTERS = 500_000;

/** Loads the backup's rows. The tables must have the same columns as when the backup was made. */
export async function load(client: pg.Client, lines: AsyncIterable<Line>): Promise<Counts> {
  const tables = await dataTables(client);
  // Foreign keys are dropped now and added back at the end, so the order of tables and rows does not matter.
  const keys = await foreignKeys(client);
  for (const { table, name } of keys)
    await client.query(`ALTER TABLE ${quote(table)} DROP CONSTRAINT ${quote(name)}`);
  // The tables are emptied first, because any row that a migration inserted is in the backup too.
  await client.query(`TRUNCATE ${tables.map(({ name }) => quote(name))}`);

  const counts: Counts = {};
  let table: Table | undefined;
  let batch: Row[] = [];
  let characters = 0;
  for await (const line of lines) {
    const length = Array.isArray(line)
      ? line.reduce((sum, value) => sum + 1 + (value?.length ?? 0), 0)
      : Infinity;
    if (table !== undefined && batch.length > 0 && characters + length > BATCH_CHARACTERS) {
      await insert(client, table, batch);
      counts[table.name] += batch.length;
      [batch, characters] = [[], 0];
    }
    if (Array.isArray(line)) {
      batch.push(line);
      characters += length;
    } else if ('table' in line) {
      table = findTable(tables, line.table, line.columns);
      counts[table.name] = 0;
    } else if ('sequence' in line) {
      await client.query('SELECT setval($1, $2, $3)', [quote(line.sequence), line.value, line.isCalled]);
    }
  }
  const missing = tables.find(({ name }) => !(name in counts));
  if (missing !== undefined) throw new Error(`the backup lacks the table ${missing.name}`);

  for (const { table, name, definition } of keys)
    await client.query(`ALTER TABLE ${quote(table)} ADD CONSTRAINT ${quote(name)} ${definition}`);
  return counts;
}

/** Names and types go into SQL from the database's own catalog, never from the file. */
function findTable(tables: readonly Table[], name: string, columns: readonly string[]): Table {
  const table = tables.find((each) => each.name === name);
  if (table === undefined || String(table.columns.map((column) => column.name)) !== String(columns))
    throw new Error(`the backup's table ${name} is not one that its migrations make`);
  return table;
}

async function insert(client: pg.Client, { name, columns }: Table, rows: readonly Row[]): Promise<void> {
  const names = columns.map((column) => quote(column.name));
  const into = `INSERT INTO ${quote(name)} (${names}) OVERRIDING SYSTEM VALUE`;
  if (rows.length === 1) {
    // A large file comes alone. As bytes it is half as long, and outside an array it is copied far less.
    const values = columns.map(({ type }, index) =>
      type === 'bytea' ? bytesOf(rows[0][index]) : rows[0][index],
    );
    return void (await client.query(`${into} VALUES (${values.map((_, index) => `$${index + 1}`)})`, values));
  }
  await client.query(
    `${into}
     SELECT ${columns.map(({ type }, index) => `${names[index]}::${type}`)}
     FROM unnest(${columns.map((_, index) => `$${index + 1}::text[]`)}) AS given(${names})`,
    columns.map((_, index) => rows.map((row) => row[index])),
  );
}

/** Anything but whole hexadecimal is left for PostgreSQL to read, or to refuse. */
function bytesOf(text: string | null): Buffer | string | null {
  const bytes = text?.startsWith('\\x') ? Buffer.from(text.slice(2), 'hex') : null;
  return bytes !== null && 2 * bytes.length + 2 === text?.length ? bytes : text;
}
