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
    if (Array.isArray(line)) {
      batch.push(line);
      for (const value of line) characters += 1 + (value?.length ?? 0);
      if (characters < BATCH_CHARACTERS) continue;
    }
    if (table !== undefined && batch.length > 0) {
      await insert(client, table, batch);
      counts[table.name] += batch.length;
      [batch, characters] = [[], 0];
    }
    if ('table' in line) {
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
  await client.query(
    `INSERT INTO ${quote(name)} (${names}) OVERRIDING SYSTEM VALUE
     SELECT ${columns.map(({ type }, index) => `${names[index]}::${type}`)}
     FROM unnest(${columns.map((_, index) => `$${index + 1}::text[]`)}) AS given(${names})`,
    columns.map((_, index) => rows.map((row) => row[index])),
  );
}
