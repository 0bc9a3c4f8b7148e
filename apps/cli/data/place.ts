import { InputError } from '#core/errors.ts';
import { withClient } from '#store/client.ts';
import { type EmbeddedDatabase, joinEmbedded, startEmbedded } from '#store/embedded/embedded.ts';
import { appliedMigrations } from '#store/migrate.ts';
import { reachServices } from '#store/services.ts';

/** Where the data is. `name` is for messages. */
export type Place = { readonly name: string } & (
  | { readonly folder: string }
  | { readonly databaseUrl: string }
);

type Work<Result> = (databaseUrl: string) => Promise<Result>;

/** Works on data that exists, beside its server if one is running. */
export function withData<Result>(place: Place, work: Work<Result>): Promise<Result> {
  return withDatabase(place, joinEmbedded, async (url) => {
    if ((await withClient(url, appliedMigrations)).length === 0)
      throw new InputError(`There is no Joute data in ${place.name}.`);
    return work(url);
  });
}

/** Works on a database that may be new. A data folder is made if need be, and locked. */
export function withTarget<Result>(place: Place, work: Work<Result>): Promise<Result> {
  return withDatabase(place, startEmbedded, work);
}

async function withDatabase<Result>(
  place: Place,
  open: (folder: string) => Promise<EmbeddedDatabase>,
  work: Work<Result>,
): Promise<Result> {
  if ('databaseUrl' in place) {
    await reachServices(place);
    return work(place.databaseUrl);
  }
  const embedded = await open(place.folder);
  try {
    return await work(embedded.url);
  } finally {
    await embedded.close();
  }
}
