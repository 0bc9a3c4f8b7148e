import pg from 'pg';

/** One plain connection, for work on tables that today's Prisma schema may not describe. */
export async function withClient<Result>(
  databaseUrl: string,
  work: (client: pg.Client) => Promise<Result>,
): Promise<Result> {
  const client = new pg.Client({ connectionString: databaseUrl, keepAlive: true });
  // A lost connection also fails the next query, which is where it is reported.
  client.on('error', () => {});
  await client.connect();
  try {
    return await work(client);
  } finally {
    // This rolls back what was not committed.
    await client.end();
  }
}
