import { InputError } from '#core/errors.ts';
import { withClient } from '#store/client.ts';
import { type EmbeddedDatabase, joinEmbedded, startEmbedded } from '#store/embedded/embedded.ts';
import { appliedMigrations } from '#store/migrate.ts';
import { reachServices } from '#store/services.ts';

/** Where the data is. `name` is for messages. */
export type DataLocation = { readonly name: string } & (
  | { readonly folder: string }
  | { readonly databaseUrl: string }
);

type Work<Result> = (databaseUrl: string) => Promise<Result>;

/** Runs `work` on a database that already has Joute's data. Its server may be running. */
export function withData<Result>(location: DataLocation, work: Work<Result>): Promise<Result> {
  return withDatabase(location, joinEmbedded, async (url) => {
    if ((await withClient(url, appliedMigrations)).length === 0)
      throw new InputError(`There is no Joute data in ${location.name}.`);
    return work(url);
  });
}

/** Runs `work` on a database that may be new. A data folder is made if it is missing, and is locked meanwhile. */
export function withTarget<Result>(location: DataLocation, work: Work<Result>): Promise<Result> {
  return withDatabase(location, startEmbedded, work);
}

async function withDatabase<Result>(
  location: DataLocation,
  open: (folder: string) => Promise<EmbeddedDatabase>,
  work: Work<Result>,
): Promise<Result> {
  if ('databaseUrl' in location) {
    await reachServices(location);
    return work(location.databaseUrl);
  }
  const embedded = await open(location.folder);
  try {
    return await work(embedded.url);
  } finally {
    await embedded.close();
  }
}
