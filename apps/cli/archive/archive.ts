import { createHash } from 'node:crypto';
import { text } from 'node:stream/consumers';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { InputError, messageOf } from '#core/errors.ts';
import {
  ARCHIVE_FORMAT,
  type Manifest,
  manifestSchema,
  PATHS,
  signatureSchema,
} from '#core/ranking/archive.ts';
import { parseJson, validate } from '../json.ts';
import { explainFileError } from '../kit/files.ts';

/** An archive's files, each read as a stream. */
export class Archive {
  readonly #path: string;
  readonly #zip: ZipFile;
  readonly #entries: readonly Entry[];

  private constructor(path: string, zip: ZipFile, entries: readonly Entry[]) {
    this.#path = path;
    this.#zip = zip;
    this.#entries = entries;
  }

  static open(path: string): Promise<Archive> {
    const open = async (): Promise<Archive> => {
      try {
        const zip = await yauzl.openPromise(path, { autoClose: false });
        const entries: Entry[] = [];
        for await (const entry of zip.eachEntry()) if (!entry.fileName.endsWith('/')) entries.push(entry);
        return new Archive(path, zip, entries);
      } catch (error) {
        if (error instanceof Error && 'syscall' in error) throw error;
        throw new InputError(`${path} is not a zip file, or its download was cut short.`);
      }
    };
    return explainFileError(`read ${path}`, open());
  }

  /** The names of the files. A name that is in the zip twice is listed twice. */
  get names(): string[] {
    return this.#entries.map(({ fileName }) => fileName);
  }

  async *read(name: string): AsyncGenerator<Uint8Array> {
    const entry = this.#entries.find(({ fileName }) => fileName === name);
    if (entry === undefined) throw new InputError(`${name} is missing.`);
    try {
      yield* await this.#zip.openReadStreamPromise(entry);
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

  close(): void {
    this.#zip.close();
  }
}
