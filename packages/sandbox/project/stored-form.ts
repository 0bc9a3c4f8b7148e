// An opened zip as the database keeps it. It is compressed, so that a small zip of large files takes little room.

import { promisify } from 'node:util';
import { brotliCompress, brotliDecompress, constants } from 'node:zlib';
import { InputError } from '#core/errors.ts';
import type { StrategyFile } from '#core/game/loaded-game.ts';
import { languageOf } from '#core/languages.ts';
import { refuseOtherArchive } from './other-archives.ts';
import type { Project } from './project.ts';

/** It is the first line, in JSON. The files' bytes follow. A change needs a migration that clears the stored forms. */
type Heading =
  | (Pick<Project, 'entry' | 'warnings'> & { files: [path: string, size: number][]; refusal?: string })
  | { refusal: string };

/** At this quality, what cannot be compressed is passed over quickly. */
const QUICKLY = { chunkSize: 2 ** 20, params: { [constants.BROTLI_PARAM_QUALITY]: 1 } };

/** A strategy of one file needs no opening. A zip is known by its stored form. */
export type Opened = StrategyFile | { readonly unpacked: Uint8Array };

/** A project with a `refusal` cannot play, and its entry is only a guess. */
export function storedForm(opened: Project | InputError, refusal?: string): Promise<Uint8Array> {
  const pack = (heading: Heading, contents: Iterable<Uint8Array> = []): Promise<Uint8Array> =>
    promisify(brotliCompress)(
      Buffer.concat([Buffer.from(`${JSON.stringify(heading)}\n`), ...contents]),
      QUICKLY,
    );
  if (opened instanceof InputError) return pack({ refusal: opened.message });
  const { entry, files, warnings } = opened;
  return pack(
    { entry, warnings, refusal, files: Array.from(files, ([path, { length }]) => [path, length]) },
    files.values(),
  );
}

/** Throws the InputError that says why an archive could not be opened. */
export async function projectOf(opened: Opened): Promise<Project> {
  const project = await filesOf(opened);
  if (project.refusal !== undefined) throw new InputError(project.refusal);
  return project;
}

/** It also gives a project that was refused for having no plain entry. */
export async function filesOf(opened: Opened): Promise<Project & { refusal?: string }> {
  if ('bytes' in opened) {
    refuseOtherArchive(opened);
    const { fileName, bytes } = opened;
    return { language: languageOf(fileName), entry: fileName, files: new Map([[fileName, bytes]]) };
  }
  const form = await promisify(brotliDecompress)(opened.unpacked, { chunkSize: QUICKLY.chunkSize });
  let end = form.indexOf('\n') + 1;
  const heading: Heading = JSON.parse(form.toString('utf8', 0, end));
  if (!('files' in heading)) throw new InputError(heading.refusal);
  const files = new Map<string, Uint8Array>();
  for (const [path, size] of heading.files) {
    files.set(path, form.subarray(end, end + size));
    end += size;
  }
  return { ...heading, language: languageOf(heading.entry), files };
}
