import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { InputError, messageOf } from '#core/errors.ts';
import { LIMITS } from '#core/limits.ts';
import type { StrategyFile } from '#core/loaded-game.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'you may not read it',
};

/** Reads one byte past the size limit at most, which is enough for the file to be refused. */
export async function readStrategyFile(path: string): Promise<StrategyFile> {
  try {
    return {
      fileName: basename(path),
      bytes: await buffer(createReadStream(path, { end: LIMITS.fileBytes })),
    };
  } catch (error) {
    throw new InputError(
      `Cannot read ${path}: ${CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error)}.`,
    );
  }
}
