// Gives back their names to files that a platform renamed because they were handed in again, such as `grid-1.ts`.
import { isSource, pathsImportedBy } from '#sandbox/project/reading.ts';
import { looseName } from '#sandbox/project/upload.ts';
import { readFileName } from './file-names.ts';
import type { CollectedFile } from './files.ts';

/** For each file of one attempt, its path as the student wrote it, and whether another is a later copy of it. */
export function restoreNames(
  files: readonly CollectedFile[],
  copyMark: RegExp,
): { path: string; isReplaced: boolean }[] {
  // The platform renames a zip, and not what is in it.
  const names = files.map(({ path }) => path.split('/')[0]);
  const copied = new Set(
    names.filter((name) => copyMark.test(name)).map((name) => name.replace(copyMark, '')),
  );
  const imported = copied.size > 0 ? importedCopies(files, copyMark) : new Set();
  const restored = names.map((name) => {
    const mark = copyMark.exec(name);
    // The student may have called it `level-1.ts`. If that was renamed too, this one is a copy of `level.ts`.
    if (mark === null || (imported.has(looseName(name)) && !copied.has(name))) return { name, copy: 0 };
    // In `IATeam-12.ts`, it is the team's number.
    if (readFileName(name).number !== readFileName(name.replace(copyMark, '')).number)
      return { name, copy: 0 };
    return { name: name.replace(copyMark, ''), copy: Number(mark[1] ?? Infinity) };
  });
  const last = new Map<string, number>();
  for (const { name, copy } of restored) last.set(name, Math.max(copy, last.get(name) ?? 0));
  return restored.map(({ name, copy }, at) => ({
    path: name + files[at].path.slice(names[at].length),
    isReplaced: copy !== last.get(name),
  }));
}

/** The names that look like a copy's, and that a source imports as they are. */
function importedCopies(files: readonly CollectedFile[], copyMark: RegExp): Set<string> {
  const names = new Set<string>();
  for (const { path, content } of files) {
    if (typeof content === 'string' || path.includes('/') || !isSource(path)) continue;
    for (const each of pathsImportedBy(path, content)) if (copyMark.test(each)) names.add(looseName(each));
  }
  return names;
}
