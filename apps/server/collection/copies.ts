// Gives back their names to files that a platform renamed because they were handed in again, such as `grid-1.ts`.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { looseName } from '#core/text/text.ts';
import { isSource } from '#sandbox/project/reading.ts';
import { readFileName } from './file-names.ts';
import type { CollectedFile } from './files.ts';

const QUOTED_NAME = /^[ \t]*(?:\/\/|#).*|['"](?:\.\/)?([^'"\n/]{1,300})(?=['"])/gm;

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
  const quoted = copied.size > 0 ? quotedNames(files) : new Set();
  const isQuoted = (name: string): boolean => quoted.has(name) || quoted.has(withoutEnding(name));
  const restored = names.map((name) => {
    const mark = copyMark.exec(name);
    // The student may have called it `level-1.ts`. If that was renamed too, this one is a copy of `level.ts`.
    if (mark === null || (isQuoted(looseName(name)) && !copied.has(name))) return { name, copy: 0 };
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

/** An import may leave a source's ending out, or write another. */
const withoutEnding = (name: string): string => name.replace(/\.[cm]?[jt]s$/, '');

/** The files beside them that the sources name in quotes. */
function quotedNames(files: readonly CollectedFile[]): Set<string> {
  const names = new Set<string>();
  for (const { path, content } of files) {
    if (typeof content === 'string' || path.includes('/') || !isSource(path)) continue;
    for (const [, name = ''] of looseName(legacyHookDecode(content)).matchAll(QUOTED_NAME))
      names.add(withoutEnding(name));
  }
  return names;
}
