// The one place that turns a DATABASE_URL into the settings of a connection. The pg library lets the
// URL's parameters win over every other setting, so some settings are added to the URL itself.
import type pg from 'pg';

/** The names under which PostgreSQL lists Joute's connections. A restore and the embedded database go by them. */
export const APPLICATIONS = { server: 'joute', worker: 'joute-worker', queue: 'joute-queue' } as const;

/** Gives `sslmode` the meaning that it has in `psql`, because hosting providers write their URLs for that. */
export function connectionSettings(databaseUrl: string, applicationName?: string): pg.ClientConfig {
  const given = parametersOf(databaseUrl);
  const added = new URLSearchParams();
  const mode = given.get('sslmode');
  if (given.get('sslrootcert') === 'system') {
    // pg would look for a file of that name. Without one, it trusts the usual authorities.
    // Anyone can get a certificate from those, so the host's name must be checked too.
    added.set('sslrootcert', '');
    if (mode !== 'disable') added.set('sslmode', 'verify-full');
  } else if (mode === 'require' || mode === 'prefer' || (mode === 'verify-ca' && given.has('sslrootcert'))) {
    // The flag is added only for these modes, because with it pg no longer accepts its own `no-verify` mode.
    if (!given.has('uselibpqcompat')) added.set('uselibpqcompat', 'true');
  }
  if (applicationName !== undefined) added.set('application_name', applicationName);
  // An empty value keeps BullMQ from sending start-up options of its own, which PgBouncer refuses.
  if (!given.has('options')) added.set('options', '');

  const separator = databaseUrl.includes('?') ? '&' : '?';
  return { connectionString: `${databaseUrl}${added.size > 0 ? separator : ''}${added}`, keepAlive: true };
}

/** The `?schema=` of a URL that was written for Prisma. */
export function requestedSchema(databaseUrl: string): string | null {
  return parametersOf(databaseUrl).get('schema') || null;
}

/** `new URL` would refuse some addresses that pg takes, such as one with a user and no host. */
function parametersOf(databaseUrl: string): URLSearchParams {
  return new URLSearchParams(/\?.*/.exec(databaseUrl)?.[0]);
}
