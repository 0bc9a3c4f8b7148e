import type pg from 'pg';

/** Detects a pooler such as PgBouncer: the process id that it gives on connecting is not the real backend's. */
export async function isPooled(client: pg.ClientBase): Promise<boolean> {
  // pg stores that id, but its type definitions leave it out.
  return (client as pg.Client & { processID: number }).processID !== (await backendOf(client));
}

/**
 * Whether a pooler lends its backends for one transaction at a time. It cannot be asked, so this
 * watches two connections: in session mode each keeps one backend, which is never the other's.
 */
export async function sharesSessions(first: pg.Client, second: pg.Client): Promise<boolean> {
  const backends = new Map<pg.Client, number>();
  for (const client of [first, first, second, first, second, second]) {
    const backend = await backendOf(client);
    if ((backends.get(client) ?? backend) !== backend) return true;
    backends.set(client, backend);
    if (backends.get(first) === backends.get(second)) return true;
  }
  return false;
}

async function backendOf(client: pg.ClientBase): Promise<number> {
  return (await client.query('SELECT pg_backend_pid() AS id')).rows[0].id;
}
