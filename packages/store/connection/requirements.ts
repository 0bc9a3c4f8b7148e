// Refuses at start a database that can be reached but not used, with a message that says how to fix it.
import type pg from 'pg';
import { InputError, messageOf } from '#core/errors.ts';
import { withClient } from '../client.ts';
import { isPooled, sharesSessions } from './pooler.ts';
import { jouteTables, queueTables, seesTables, type Tables } from './session.ts';

const TRANSACTION_MODE = 'DATABASE_URL leads to a pooler in transaction mode, such as PgBouncer,';
const GO_DIRECT = "Use the database's direct address or a pooler in session mode";

/** Advice for a failed connection, chosen by the error message of Node, pg, PostgreSQL or PgBouncer. */
const ADVICE: readonly (readonly [RegExp, string])[] = [
  [
    /self.signed certificate|unable to (verify|get).*certificate|does not match certificate/,
    "Give the host's certificate with sslrootcert=FILE, or use sslmode=require to encrypt without checking it.",
  ],
  [/does not support SSL/, 'Use sslmode=disable if you trust the network.'],
  [
    /no encryption|SSL off|SSL required/,
    'If the server takes only encrypted connections, add sslmode=require.',
  ],
  [
    /unsupported startup parameter/,
    'PgBouncer refuses that parameter. Take it out of the address, and use ALTER ROLE … SET in its place.',
  ],
];

/** Returns the cause of a failed connection, followed by advice if we have any. */
export function explainFailure(error: unknown): string {
  const cause = messageOf(error);
  const advice = ADVICE.find(([pattern]) => pattern.test(cause))?.[1];
  return advice === undefined ? cause : `${cause}. ${advice}`;
}

export function requireUsableSchema(databaseUrl: string): Promise<void> {
  return withClient(databaseUrl, async (client, schema) => {
    if (!(await losesSearchPath(databaseUrl, client, jouteTables(schema)))) return;
    throw new InputError(
      `${TRANSACTION_MODE} which cannot keep the schema ${schema} selected. ${GO_DIRECT}, or put that schema first in the role's search_path.`,
    );
  });
}

/** Without Redis, the queue needs a schema of its own, and a session in which to listen for work. */
export function requireRoomForQueue(databaseUrl: string): Promise<void> {
  return withClient(databaseUrl, async (client, schema) => {
    if (await losesSearchPath(databaseUrl, client, queueTables(schema)))
      throw new InputError(
        `${TRANSACTION_MODE} which cannot carry the queue. ${GO_DIRECT}, or set REDIS_URL.`,
      );
    // BullMQ runs CREATE SCHEMA IF NOT EXISTS at each start, which needs this right even if the schema exists.
    const { rows } = await client.query(
      `SELECT quote_ident(current_user) AS role, quote_ident(current_database()) AS database
       WHERE NOT has_database_privilege(current_database(), 'CREATE')`,
    );
    if (rows.length === 0) return;
    const [{ role, database }] = rows;
    throw new InputError(
      `The role ${role} may not create the queue's schema. Ask the database's owner to run "GRANT CREATE ON DATABASE ${database} TO ${role}", or set REDIS_URL.`,
    );
  });
}

/** Whether Joute would have to set a search path, which the pooler would then hand to other clients. */
async function losesSearchPath(databaseUrl: string, client: pg.Client, tables: Tables): Promise<boolean> {
  if ((await seesTables(client, tables)) || !(await isPooled(client))) return false;
  return withClient(databaseUrl, (second) => sharesSessions(client, second));
}
