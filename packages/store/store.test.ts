import { readFileSync, statSync } from 'node:fs';
import pg from 'pg';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { emptyData } from '../../test/support/joute.ts';
import { openDatabase } from './database.ts';
import { startEmbedded } from './embedded/embedded.ts';
import { migrate } from './migrate.ts';

const folder = emptyData();
let embedded;
let pool;
beforeAll(async () => {
  embedded = await startEmbedded(folder);
  await migrate(embedded.url);
  pool = new pg.Pool({ connectionString: embedded.url });
});
afterAll(async () => {
  await pool.end();
  await embedded.close();
});
const column = async (sql) => (await pool.query({ text: sql, rowMode: 'array' })).rows.flat().sort();

test('the migrations, applied twice, give the tables of schema.prisma', async () => {
  await migrate(embedded.url);
  const schema = readFileSync('prisma/schema.prisma', 'utf8').replace(/\/\/.*/g, '');
  const blocks = (kind) =>
    [...schema.matchAll(new RegExp(`${kind} (\\w+) {(.*?)^}`, 'gms'))].map(([, name, body]) => [
      name,
      body.trim().split(/\s*\n\s*/),
    ]);
  const types = {
    Int: 'int4',
    'Int[]': '_int4',
    BigInt: 'int8',
    Float: 'float8',
    'Float[]': '_float8',
    String: 'text',
    'String[]': '_text',
    Boolean: 'bool',
    Json: 'jsonb',
    Bytes: 'bytea',
    DateTime: 'timestamp',
  };
  for (const [name] of blocks('enum')) types[name] = name;

  const expected = { columns: [], indexes: [], references: [] };
  for (const [model, lines] of blocks('model')) {
    for (const line of lines) {
      const [, group, fields] = /^@@(id|unique|index)\(\[(.*)\]/.exec(line) ?? [];
      const [, name, type, optional] = /^(\w+) +(\w+(?:\[\])?)(\??)/.exec(line) ?? [];
      const reference = /fields: \[(\w+)\]/.exec(line)?.[1];
      if (group) expected.indexes.push(`${model} ${group !== 'index'} ${fields}`);
      if (reference) expected.references.push(`${model} ${reference} ${type}`);
      if (!(type in types)) continue;
      expected.columns.push(
        `${model} ${name} ${types[type]} ${optional ? 'YES' : 'NO'} ${line.includes('@default')}`,
      );
      if (/@(id|unique)/.test(line)) expected.indexes.push(`${model} true ${name}`);
    }
  }

  const names = (table, numbers) =>
    `(SELECT string_agg(attname, ', ' ORDER BY n) FROM unnest(${numbers}) WITH ORDINALITY k(num, n) JOIN pg_attribute ON attrelid = ${table} AND attnum = num)`;
  const bare = (table) => `btrim(${table}::regclass::text, '"')`;
  expect(
    await column(`SELECT concat_ws(' ', table_name, column_name, udt_name, is_nullable, (column_default IS NOT NULL)::text)
      FROM information_schema.columns WHERE table_schema = 'public' AND table_name <> 'joute_migrations'`),
  ).toEqual(expected.columns.sort());
  expect(
    await column(`SELECT concat_ws(' ', ${bare('indrelid')}, indisunique::text, ${names('indrelid', 'indkey')})
      FROM pg_index WHERE indrelid::regclass::text LIKE '"%'`),
  ).toEqual(expected.indexes.sort());
  expect(
    await column(`SELECT concat_ws(' ', ${bare('conrelid')}, ${names('conrelid', 'conkey')}, ${bare('confrelid')})
      FROM pg_constraint WHERE contype = 'f'`),
  ).toEqual(expected.references.sort());
  expect(
    await column(
      `SELECT typname || ' ' || string_agg(enumlabel, ',' ORDER BY enumsortorder) FROM pg_enum JOIN pg_type t ON t.oid = enumtypid GROUP BY typname`,
    ),
  ).toEqual(
    blocks('enum')
      .map(([name, values]) => `${name} ${values}`)
      .sort(),
  );
});

test('connections that share the embedded session each get their own answers', async () => {
  const repeat = async (step) => {
    for (let round = 0; round < 100; round++) await step(round);
  };
  const client = await pool.connect();
  await Promise.all([
    repeat(async () => {
      for (const sql of ['BEGIN', 'SELECT 1', 'COMMIT']) await client.query(sql);
    }),
    repeat(() => expect(pool.query('SELECT 1 / $1::int', [0])).rejects.toThrow('division by zero')),
    repeat(async (round) => {
      const text = 'x'.repeat(round % 10 === 0 ? 2_000_000 : 1);
      expect((await pool.query('SELECT $1::text AS text', [text])).rows[0].text.length).toBe(text.length);
    }),
    ...[2, 3, 4].map((factor) =>
      repeat(async (round) => {
        expect((await pool.query(`SELECT $1::int * ${factor} AS n`, [round])).rows).toEqual([
          { n: round * factor },
        ]);
      }),
    ),
  ]);
  client.release();
});

test('a connection that dies in a transaction is rolled back, and holds nobody up', async () => {
  const client = await pool.connect();
  await client.query(`BEGIN; INSERT INTO "OrganizerToken" (hash) VALUES ('lost')`);
  const reading = column('SELECT hash FROM "OrganizerToken"');
  client.release(true);
  expect(await reading).toEqual([]);
});

test('a notification reaches another connection', async () => {
  const listener = await pool.connect();
  const heard = new Promise((resolve) => listener.once('notification', resolve));
  await listener.query('LISTEN news');
  await pool.query("SELECT pg_notify('news', $1)", ['hello']);
  expect(await heard).toMatchObject({ channel: 'news', payload: 'hello' });
  listener.release();
});

test.skipIf(process.platform === 'win32')('the socket is private to the user', () => {
  expect(statSync(new URL(embedded.url).searchParams.get('host')).mode & 0o077).toBe(0);
});

test("a worker's connections keep their plans, each under its own names, until they end", async () => {
  const countKept = async () =>
    (await column("SELECT 1 FROM pg_prepared_statements WHERE statement LIKE '%AS twice'")).length;
  const workers = [1, 2].map(() => openDatabase(embedded.url, { isWorker: true }));
  for (const number of [1, 2, 3])
    for (const db of workers)
      expect(await db.$queryRaw`SELECT 2 * ${number}::int AS twice`).toEqual([{ twice: 2 * number }]);
  expect(await countKept()).toBe(2);
  for (const db of workers) await db.$disconnect();
  await expect.poll(countKept).toBe(0);
});
