// An opened zip as the database keeps it. It is compressed, so that a small zip of large files takes little room.
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { InputError } from '#core/errors.ts';
import type { StrategyFile } from '#core/game/loaded-game.ts';
import { languageOf } from '#core/languages.ts';
import type { Project } from './project.ts';

/** A file's bytes are Latin-1 text, which keeps every one of them. */
type Form = { entry: string; files: [path: string, bytes: string][] } | { refusal: string };

/** A strategy of one file needs no opening. A zip is known by its stored form. */
export type Opened = StrategyFile | { readonly unpacked: Uint8Array };

export function storedForm(opened: Project | InputError): Promise<Uint8Array> {
  const form: Form =
    opened instanceof InputError
      ? { refusal: opened.message }
      : {
          entry: opened.entry,
          files: Array.from(opened.files, ([path, bytes]) => [path, Buffer.from(bytes).toString('latin1')]),
        };
  return promisify(gzip)(JSON.stringify(form));
}

/** Throws the InputError that says why a zip could not be opened. */
export async function projectOf(opened: Opened): Promise<Project> {
  if ('bytes' in opened) {
    const { fileName, bytes } = opened;
    return { language: languageOf(fileName), entry: fileName, files: new Map([[fileName, bytes]]) };
  }
  const form: Form = JSON.parse(String(await promisify(gunzip)(opened.unpacked)));
  if ('refusal' in form) throw new InputError(form.refusal);
  const files = new Map(form.files.map(([path, bytes]) => [path, Buffer.from(bytes, 'latin1')]));
  return { language: languageOf(form.entry), entry: form.entry, files };
}
