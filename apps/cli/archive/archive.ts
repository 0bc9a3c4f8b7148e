import { createHash } from 'node:crypto';
import { type FileHandle, open } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { type FileEntry, Reader, ZipReader } from '@zip.js/zip.js/lib/zip-core-native.js';
import { InputError, messageOf } from '#core/errors.ts';
import {
  ARCHIVE_FORMAT,
  type Manifest,
  manifestSchema,
  PATHS,
  signatureSchema,
} from '#core/ranking/archive.ts';
import { isFileInZip, pathInZip } from '#sandbox/project/zip.ts';
import { parseJson, validate } from '../json.ts';
import { explainFileError } from '../kit/files.ts';
import { t } from '../language.ts';

/** Node's `openAsBlob` would do in its place, but it does not say why a file cannot be opened. */
class DiskReader extends Reader<FileHandle> {
  readonly #file: FileHandle;

  constructor(file: FileHandle, size: number) {
    super(file);
    this.#file = file;
    this.size = size;
  }

  override async readUint8Array(position: number, length: number): Promise<Uint8Array> {
    // A damaged zip may ask for any length.
    const bytes = new Uint8Array(Math.max(0, Math.min(length, this.size - position)));
    return bytes.subarray(0, (await this.#file.read(bytes, { position })).bytesRead);
  }
}

/** An archive's files, each read as a stream. */
export class Archive {
  readonly #path: string;
  readonly #file: FileHandle;
  readonly #entries: readonly FileEntry[];
  /** The names of the files. A name that is in the zip twice is listed twice. */
  readonly names: readonly string[];

  private constructor(path: string, file: FileHandle, entries: readonly FileEntry[]) {
    this.#path = path;
    this.#file = file;
    this.#entries = entries;
    this.names = entries.map(pathInZip);
  }

  static async open(path: string): Promise<Archive> {
    const file = await explainFileError(t('read {path}', { path }), open(path));
    const list = async (): Promise<FileEntry[]> => {
      try {
        // In the first release's archives, a file's own header differs from its entry in the zip's directory.
        const options = { useWebWorkers: false, checkLocalDirectory: false };
        const zip = new ZipReader(new DiskReader(file, (await file.stat()).size), options);
        return (await zip.getEntries()).filter(isFileInZip);
      } catch (error) {
        await file.close();
        if (error instanceof Error && 'syscall' in error) throw error;
        throw new InputError(`${path} is not a zip file, or its download was cut short.`);
      }
    };
    return new Archive(path, file, await explainFileError(t('read {path}', { path }), list()));
  }

  async *read(name: string): AsyncGenerator<Uint8Array> {
    const entry = this.#entries[this.names.indexOf(name)];
    if (entry === undefined) throw new InputError(`${name} is missing.`);
    const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
    // Nothing more is unpacked until a piece has been read.
    entry.getData(writable).catch((error) => writable.abort(error).catch(() => {}));
    try {
      yield* readable;
    } catch (error) {
      throw new InputError(`${name} is damaged (${messageOf(error)}).`);
    }
  }

  async sha256(name: string): Promise<string> {
    const hash = createHash('sha256');
    for await (const bytes of this.read(name)) hash.update(bytes);
    return hash.digest('hex');
  }

  async manifest(): Promise<Manifest> {
    try {
      const content = parseJson(await text(this.read(PATHS.manifest)));
      const { format } = validate(signatureSchema, content);
      if (format <= ARCHIVE_FORMAT) return validate(manifestSchema, content);
      throw new InputError(`It was made by a newer Joute (format ${format}). Update this one.`);
    } catch (error) {
      throw new InputError(`Cannot read ${this.#path} as a Joute archive. ${messageOf(error)}`);
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#file.close();
  }
}
