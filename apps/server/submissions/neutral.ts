// For an erasure or a reference: an upload again, with no name that its authors chose for a file or a folder.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '#core/errors.ts';
import type { StrategyFile } from '#core/game/loaded-game.ts';
import { extensionOf, isZipName } from '#core/languages.ts';
import { LIMITS } from '#core/limits.ts';
import { entryName } from '#core/text/text.ts';
import { projectProgram } from '#sandbox/project/apart.ts';
import { tooHardToOpen } from '#sandbox/project/bounds.ts';
import type { NeutralZip } from '#sandbox/project/neutral.ts';
import type { Project } from '#sandbox/project/project.ts';
import { isBinary, isSource } from '#sandbox/project/reading.ts';
import type { Transaction } from '#store/database.ts';
import { readSubmission } from '#store/sources.ts';
import { type Library, projectOfSubmission } from './projects.ts';
import { sha256Of } from './submissions.ts';

export interface NeutralUpload {
  readonly id: number;
  readonly fileName: string;
  /** It is `null` if the bytes stay as they are, as those of a single source do. */
  readonly bytes: Uint8Array | null;
  /** Each name or path that a verdict or a stack may show, and what it becomes. Longer ones come first. */
  readonly renamed: readonly (readonly [from: string, to: string])[];
}

/** A zip with nothing in it is its last record alone. */
const EMPTY_ZIP = Buffer.concat([Buffer.from('PK\x05\x06')], 22);

/** A list of authors is short, and the server's own thread reads it. */
const SEARCHED_BYTES = 64 * 1024;

/**
 * It changes no upload, and waits for another process, so call it outside any transaction.
 * A Python module whose name Python or the game has too, such as `board`, keeps that name unless `scrub` changes it.
 */
export async function neutralUpload(
  library: Library,
  id: number,
  teamNumber: number,
  scrub = (text: string): string => text,
): Promise<NeutralUpload> {
  const file = await readSubmission(library.db, id);
  const entryStem = entryName(teamNumber);
  // JavaScript's extensions say how it runs.
  const fileName =
    entryStem + (/\.([cm]?js|[cm]ts)$/i.exec(file.fileName)?.[0] ?? extensionOf(file.fileName));
  const { bytes, paths } = holdsPaths(file) ? await repack() : { bytes: null, paths: [] };
  const renamed = [...new Map([[file.fileName, fileName], ...paths])]
    .filter(([from, to]) => from !== to)
    .sort(([a], [b]) => b.length - a.length);
  return { id, fileName, bytes, renamed };

  async function repack(): Promise<{ bytes: Uint8Array; paths: Iterable<[string, string]> }> {
    const project = isZipName(file.fileName)
      ? await projectOfSubmission(library, id).catch(nullIfRefused)
      : null;
    const paths = project?.language === 'python' ? [...project.files.keys()] : [];
    const parts = new Set(paths.flatMap((path) => path.replace(/\.py$/i, '').split('/')));
    const personal = [...parts].filter((part) => scrub(part) !== part);
    const personalTexts = project?.language === 'python' ? textsWithNames(project, scrub) : [];
    const rename = (whole: typeof project): Promise<NeutralZip | null> =>
      projectProgram
        .run('withNeutralPaths', [file, whole, { entryStem, personal }, personalTexts], {
          cpuMs: LIMITS.storedUploadMs,
          pastLimits: () => tooHardToOpen(fileName),
        })
        .catch(nullIfRefused);
    // No upload may stop an erasure. One that is built to be too hard loses its imports, or else its files.
    return (project && (await rename(project))) ?? (await rename(null)) ?? { bytes: EMPTY_ZIP, paths: [] };
  }
}

/** Which of a project's shortest files of text name a student. */
function textsWithNames({ files }: Project, scrub: (text: string) => string): string[] {
  const found: string[] = [];
  let room = SEARCHED_BYTES;
  for (const [path, bytes] of [...files].sort(([, a], [, b]) => a.length - b.length)) {
    if (bytes.length > room || isSource(path) || isBinary(bytes)) continue;
    room -= bytes.length;
    const text = legacyHookDecode(bytes);
    if (scrub(text) !== text) found.push(path);
  }
  return found;
}

/** The hash follows the bytes, so an archive that is made afterwards verifies. */
export async function storeNeutralUpload(
  tx: Transaction,
  { id, fileName, bytes }: NeutralUpload,
): Promise<void> {
  const content = bytes && { source: new Uint8Array(bytes), sha256: sha256Of(bytes) };
  await tx.submission.updateMany({ where: { id }, data: { fileName, ...content } });
  if (bytes !== null) await tx.reading.deleteMany({ where: { submissionId: id } });
}

/** A zip that was sent under a source's name was rejected, but is stored all the same. */
function holdsPaths({ fileName, bytes }: StrategyFile): boolean {
  return isZipName(fileName) || Buffer.from(bytes.subarray(0, 4)).toString() === 'PK\x03\x04';
}

function nullIfRefused(error: unknown): null {
  if (error instanceof InputError) return null;
  throw error;
}
