import { InputError, messageOf } from '#core/errors.ts';
import type { Header } from '#store/backup/format.ts';
import { openBackup } from '#store/backup/read.ts';
import { type RestoreOptions, restore } from '#store/backup/restore.ts';
import { hasShiftedTimes } from '#store/backup/time-zone.ts';
import { withClient } from '#store/client.ts';
import { explainFileError } from '../kit/files.ts';
import { t } from '../language.ts';
import { print, warn } from '../output.ts';
import { describeContents } from './contents.ts';
import { type DataLocation, withTarget } from './location.ts';

export async function restoreFile(
  location: DataLocation,
  path: string,
  options: RestoreOptions,
): Promise<void> {
  const backup = await explainFileError(t('read {path}', { path }), openBackup(path));
  const counts = await withTarget(location, (url) =>
    withClient(url, (client, schema) => restore(client, schema, backup, options)).catch((error) => {
      const cause = error instanceof InputError ? error.message : `The cause: ${messageOf(error)}.`;
      throw new InputError(`Nothing was restored into ${location.name}. ${cause}`);
    }),
  );
  print(
    `Restored ${describeContents(counts)} into ${location.name}, as they were at ${backup.header.madeAt}.`,
  );
  warnOfTimeZone(backup.header, options);
}

function warnOfTimeZone(header: Header, { timeZone }: RestoreOptions): void {
  const needsZone = hasShiftedTimes(header) && header.timeZone === undefined;
  if (needsZone && timeZone === undefined) {
    warn(
      'This backup does not record the time zone of its database, so UTC was assumed. That is right for the embedded database. ' +
        'If it came from a PostgreSQL server in another zone, its deadlines and other times are now wrong: ' +
        'restore it again with --force and that zone, as in --time-zone Europe/Paris.',
    );
  }
  if (!needsZone && timeZone !== undefined)
    warn('This backup says what its times mean, so --time-zone was not used.');
}
