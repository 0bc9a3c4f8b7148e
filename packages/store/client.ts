import pg from 'pg';
import { findSchema } from './connection/schema.ts';
import { useIsoDates } from './connection/session.ts';
import { connectionSettings, requestedSchema } from './connection/settings.ts';

/**
 * One plain connection, for work on tables that today's Prisma schema may not describe. `work` is
 * told which schema is Joute's, and enters it inside its own transaction.
 */
export async function withClient<Result>(
  databaseUrl: string,
  work: (client: pg.Client, schema: string) => Promise<Result>,
  settings: pg.ClientConfig = {},
): Promise<Result> {
  const client = new pg.Client({ ...connectionSettings(databaseUrl), ...settings });
  // A lost connection also fails the next query, which is where it is reported.
  client.on('error', () => {});
  await client.connect();
  try {
    await useIsoDates(client);
    return await work(client, await findSchema(client, requestedSchema(databaseUrl)));
  } finally {
    // This rolls back what was not committed.
    await client.end();
  }
}
