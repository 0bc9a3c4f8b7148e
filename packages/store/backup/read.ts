import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { InputError, messageOf } from '#core/errors.ts';
import { linesOf } from '#core/text/lines.ts';
import { knownMigrations } from '../migrate.ts';
import {
  BACKUP_FORMAT,
  type Header,
  headerSchema,
  type Line,
  lineSchema,
  signatureSchema,
} from './format.ts';

export interface Backup {
  readonly header: Header;
  /** Yields the lines after the header. If the file is damaged or incomplete, it throws before it ends. */
  lines(): AsyncGenerator<Line>;
}

/** Reads the file to its end, so that a bad one is refused before any database is opened. */
export async function openBackup(path: string): Promise<Backup> {
  const backup = { header: await readHeader(path), lines: () => readLines(path) };
  for await (const _ of backup.lines());
  return backup;
}

function textOf(path: string): AsyncGenerator<string> {
  // Errors reach the reader through the last stream.
  return linesOf(pipeline(createReadStream(path), createGunzip({ chunkSize: 2 ** 18 }), () => {}));
}

async function readHeader(path: string): Promise<Header> {
  let first: unknown;
  try {
    for await (const text of textOf(path)) {
      first = JSON.parse(text);
      break;
    }
  } catch (error) {
    // A file system error, such as a missing file, says nothing about the content, so it is thrown as it is.
    if (error instanceof Error && 'syscall' in error) throw error;
    throw new InputError(`${path} is not a Joute backup, or it is damaged (${messageOf(error)}).`);
  }
  const signature = signatureSchema.safeParse(first).data;
  if (signature === undefined) throw new InputError(`${path} is not a Joute backup.`);
  const newer = (sign: string): InputError =>
    new InputError(`${path} was made by a newer Joute (${sign}). Update this one, then restore it.`);
  if (signature.format > BACKUP_FORMAT) throw newer(`format ${signature.format}`);

  const header = headerSchema.safeParse(first).data;
  if (header === undefined) throw damaged(path, 'its header cannot be read');
  const known = await knownMigrations();
  const unknown = header.migrations.find((name, index) => name !== known[index]);
  if (unknown !== undefined) throw newer(`version ${header.version}, with the migration ${unknown}`);
  return header;
}

async function* readLines(path: string): AsyncGenerator<Line> {
  let [rows, width] = [0, -1];
  let last: Line | undefined;
  try {
    const texts = textOf(path);
    await texts.next();
    for await (const text of texts) {
      last = lineSchema.safeParse(JSON.parse(text)).data;
      if (last === undefined) throw new Error('a line cannot be read');
      if (!Array.isArray(last)) width = 'table' in last ? last.columns.length : -1;
      else if (last.length === width) rows++;
      else throw new Error('a row does not fit its table');
      yield last;
    }
  } catch (error) {
    throw damaged(path, messageOf(error));
  }
  if (last === undefined || !('end' in last)) throw damaged(path, 'its end is missing');
  if (last.rows !== rows) throw damaged(path, `it has ${rows} rows, and should have ${last.rows}`);
}

function damaged(path: string, cause: string): InputError {
  return new InputError(`${path} is damaged or incomplete (${cause}).`);
}
