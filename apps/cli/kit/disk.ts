// A folder on the disk, as a project sees it.
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { isAbsolute, join, relative, sep } from 'node:path';
import { remember } from '#core/remember.ts';
import { looseName } from '#core/text/text.ts';
import { isSecret } from '#sandbox/project/clutter.ts';
import type { Folder } from '#sandbox/project/folder.ts';
import { t } from '../language.ts';
import { explainFileError } from './files.ts';

/** It has no secrets, nothing that lies outside `top`, and none of `rivals`, which are real paths. */
export async function folderOnDisk(top: string, rivals?: ReadonlySet<string>): Promise<Folder> {
  const realTop = await realpath(top);
  const listings = new Map<string, Promise<string[]>>();
  return {
    async find(path) {
      // A link may point anywhere, so what counts is where the file really is.
      const real = await realpath(join(top, path)).catch(() => null);
      if (real === null || rivals?.has(real)) return null;
      const way = relative(realTop, real).split(sep).join('/');
      if (isAbsolute(way) || way.startsWith('../') || isSecret(way)) return null;
      const facts = await stat(real);
      if (!facts.isFile()) return null;
      return {
        path: looseName(way) === looseName(path) ? way : path,
        size: facts.size,
        read: () => explainFileError(t('read {path}', { path }), readFile(real)),
      };
    },
    list: (folder) =>
      remember(listings, folder, async () => {
        const entries = await readdir(join(top, folder), { withFileTypes: true }).catch(() => []);
        return entries.map((each) => folder + each.name + (each.isDirectory() ? '/' : '')).sort();
      }),
  };
}
