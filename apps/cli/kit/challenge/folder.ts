import { readdir, realpath } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { InputError } from '#core/errors.ts';
import { isZipName } from '#core/languages.ts';
import { isOtherArchiveName } from '#sandbox/project/other-archives.ts';
import { definesEntry } from '#sandbox/project/reading.ts';
import { t } from '../../language.ts';
import { explainFileError, readStrategyFile } from '../files.ts';
import { type Fence, readProject } from '../project.ts';
import type { ListedPlayer } from './players-file.ts';

/** Hidden files are skipped, because macOS adds one named `._NAME` for each file on a USB stick. */
const STRATEGY = /^[^.].*(?<!\.d|\.test|\.spec)\.(ts|py|zip)$/i;

/** Every file of a folder plays, but for those that are only imported. None may import another that plays. */
export async function readFolder(folder: string): Promise<{ players: ListedPlayer[]; fence: Fence }> {
  const names = (await explainFileError(t('read {path}', { path: folder }), readdir(folder)))
    // An archive that cannot play is listed too, so that its author is not left out in silence.
    .filter((name) => STRATEGY.test(name) || (isOtherArchiveName(name) && !name.startsWith('.')))
    .sort();
  const rivals = new Set<string>();
  const imported = new Set<string>();
  const fence = { folder, rivals };
  const realFolder = await realpath(folder);
  async function withEach(use: (path: string) => Promise<void>): Promise<void> {
    // A broken file is reported later, when it is left out.
    for (const name of names.filter((each) => !isZipName(each)))
      await use(join(realFolder, name)).catch(
        (error) => error instanceof InputError || Promise.reject(error),
      );
  }
  await withEach(async (path) => {
    if (definesEntry(path, (await readStrategyFile(path)).bytes)) rivals.add(await realpath(path));
  });
  await withEach(async (path) => {
    for (const part of (await readProject(path, { rivals, folder: realFolder })).paths.slice(1))
      imported.add(part);
  });
  const playing = names.filter((name) => !imported.has(join(realFolder, name)));
  const stems = Map.groupBy(playing, (name) => parse(name).name);
  const nicknameOf = (name: string): string =>
    stems.get(parse(name).name)?.length === 1 ? parse(name).name : name;
  return { players: playing.map((strategy) => ({ nickname: nicknameOf(strategy), strategy })), fence };
}
