import { InputError, messageOf } from '#core/errors.ts';
import { openBackup } from '#store/backup/read.ts';
import { restore } from '#store/backup/restore.ts';
import { withClient } from '#store/client.ts';
import { attempt } from '../kit/files.ts';
import { print } from '../output.ts';
import { describeContents } from './contents.ts';
import { type Place, withTarget } from './place.ts';

export async function restoreFile(place: Place, path: string, force: boolean): Promise<void> {
  const backup = await attempt(`read ${path}`, openBackup(path));
  const counts = await withTarget(place, (url) =>
    withClient(url, (client) => restore(client, backup, { force })).catch((error) => {
      const cause = error instanceof InputError ? error.message : `The cause: ${messageOf(error)}.`;
      throw new InputError(`Nothing was restored into ${place.name}. ${cause}`);
    }),
  );
  print(`Restored ${describeContents(counts)} into ${place.name}, as they were at ${backup.header.madeAt}.`);
}
