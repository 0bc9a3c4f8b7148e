import { randomUUID } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { InputError } from '#core/errors.ts';
import { dump } from '#store/backup/dump.ts';
import { withClient } from '#store/client.ts';
import { syncFolder } from '#store/disk.ts';
import { explainFileError } from '../kit/files.ts';
import { t } from '../language.ts';
import { print } from '../output.ts';
import { describeContents } from './contents.ts';
import { type DataLocation, withData } from './location.ts';

export async function backUp(location: DataLocation, path: string, force: boolean): Promise<void> {
  if (!force && existsSync(path))
    throw new InputError(`${path} already exists. Choose another name, or add --force to replace it.`);
  const counts = await withData(location, (url) =>
    explainFileError(
      t('back up to {path}', { path }),
      withClient(url, (client, schema) => dump(client, schema, (text) => writeAtomically(path, text, force))),
    ),
  );
  print(`Saved ${describeContents(counts)} from ${location.name} in ${path}.`);
}

/** Writes to a temporary file and then renames it, so that the backup is either complete or absent. */
async function writeAtomically(path: string, text: AsyncIterable<string>, force: boolean): Promise<void> {
  const draft = `${path}.${randomUUID().slice(0, 8)}.part`;
  const interrupted = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => interrupted.abort());
  try {
    const file = createWriteStream(draft, { flags: 'wx', mode: 0o600, flush: true });
    // A higher level is several times slower on binary files, and gains little.
    await pipeline(text, createGzip({ level: 1, chunkSize: 2 ** 18 }), file, { signal: interrupted.signal });
    // Fails if the file has appeared meanwhile, as `rename` would overwrite it. USB sticks do not support `link`.
    if (!force) await writeFile(path, '', { flag: 'wx', mode: 0o600 });
    await rename(draft, path);
    await syncFolder(dirname(path));
  } finally {
    await rm(draft, { force: true });
  }
}
