import { randomUUID } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { rename, rm, writeFile } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { InputError } from '#core/errors.ts';
import { dump } from '#store/backup/dump.ts';
import { withClient } from '#store/client.ts';
import { attempt } from '../kit/files.ts';
import { print } from '../output.ts';
import { describeContents } from './contents.ts';
import { type Place, withData } from './place.ts';

export async function backUp(place: Place, path: string, force: boolean): Promise<void> {
  if (!force && existsSync(path))
    throw new InputError(`${path} already exists. Choose another name, or add --force to replace it.`);
  const counts = await withData(place, (url) =>
    attempt(
      `back up to ${path}`,
      withClient(url, (client, schema) => dump(client, schema, (text) => writeAside(path, text, force))),
    ),
  );
  print(`Saved ${describeContents(counts)} from ${place.name} in ${path}.`);
}

/** The file appears whole, or not at all. */
async function writeAside(path: string, text: AsyncIterable<string>, force: boolean): Promise<void> {
  const draft = `${path}.${randomUUID().slice(0, 8)}.part`;
  const interrupted = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => interrupted.abort());
  try {
    const file = createWriteStream(draft, { flags: 'wx', mode: 0o600, flush: true });
    await pipeline(text, createGzip(), file, { signal: interrupted.signal });
    // Claims the name, which a rename would take from a file made meanwhile. A USB stick has no hard links.
    if (!force) await writeFile(path, '', { flag: 'wx', mode: 0o600 });
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}
