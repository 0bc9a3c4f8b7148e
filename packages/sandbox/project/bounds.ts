// How large a project may be, and what its author is told.
import { InputError } from '#core/errors.ts';
import { LIMITS } from '#core/limits.ts';

export type Bounds = Record<keyof typeof STATED, number>;

/** For a strategy that asks to play, in a contest that allows the most. */
export const STATED = {
  bytes: LIMITS.uploadMb * 2 ** 20,
  zipEntries: LIMITS.zipEntries,
  files: LIMITS.projectFiles,
  imports: LIMITS.projectImports,
  pathLength: LIMITS.pathLength,
  pathDepth: LIMITS.pathDepth,
};

export const boundsOf = ({ uploadMb }: { readonly uploadMb: number }): Bounds => ({
  ...STATED,
  bytes: uploadMb * 2 ** 20,
});

/**
 * For a stored upload, which may be older than a limit or rejected by it, and must still be shown.
 * Its size bounds the work. That may have grown a little, if its files were renamed.
 */
export const STORED: Bounds = {
  bytes: STATED.bytes + 2 ** 20,
  zipEntries: Infinity,
  files: Infinity,
  imports: Infinity,
  pathLength: Infinity,
  pathDepth: Infinity,
};

const PATH_SHOWN = 60;

export function isPathWithin(path: string, { pathLength, pathDepth }: Bounds): boolean {
  return path.length <= pathLength && path.split('/').length - 1 <= pathDepth;
}

export function requirePath(path: string, bounds: Bounds): void {
  if (isPathWithin(path, bounds)) return;
  const shown = path.length > PATH_SHOWN ? `${path.slice(0, PATH_SHOWN)}…` : path;
  throw new InputError(
    `The path ${shown} is too long: a path has at most ${bounds.pathLength} characters and ${bounds.pathDepth} folders.`,
  );
}

export function tooLarge(name: string, { bytes }: Bounds): InputError {
  return new InputError(`${name} is too large: a strategy is at most ${bytes / 2 ** 20} MB.`);
}

export function tooLargeInAll(name: string, { bytes }: Bounds): InputError {
  return new InputError(
    `${name} is too large: all the files of a strategy together are at most ${bytes / 2 ** 20} MB.`,
  );
}

export function tooManyEntries(name: string): InputError {
  return new InputError(
    `${name} holds too much: a zip has at most ${LIMITS.zipEntries} files and folders. Zip only your own files.`,
  );
}

export function tooManyFiles(name: string): InputError {
  return new InputError(`${name} has too many files: a strategy has at most ${LIMITS.projectFiles}.`);
}

export function tooManyImports(name: string): InputError {
  return new InputError(
    `${name} has too many imports: all the files of a strategy together have at most ${LIMITS.projectImports}.`,
  );
}

export function tooHardToOpen(name: string): InputError {
  return new InputError(`${name} is too hard to open. Make the zip again, with only your own files.`);
}
