import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import pLimit from 'p-limit';
import type { Answer } from '#api/routes.ts';
import type { ProjectView } from '#api/submissions.ts';
import { readPublished } from '#games/starter.ts';
import { unpackStored } from '#sandbox/project/apart.ts';
import type { Project } from '#sandbox/project/project.ts';
import { isBinary } from '#sandbox/project/reading.ts';
import { filesOf, type Opened, projectOf } from '#sandbox/project/stored-form.ts';
import { readOpened } from '#store/sources.ts';
import type { Platform } from '../http/platform.ts';
import { sha256Of } from './submissions.ts';

/** Which of a zip's files plays depends on the games' starters. */
export type Library = Pick<Platform, 'db' | 'games'>;

/** A page shows this much of an upload's text. */
const SHOWN_BYTES = 2 * 2 ** 20;

/** A check opens most zips. The server opens the rest one at a time, so that they take at most one core. */
const inTurn = pLimit(1);
/** Requests for the same upload share one reading. */
const underWay = new Map<number, Promise<Opened>>();

/** Throws the InputError that says why a zip has no project. */
export async function projectOfSubmission(library: Library, id: number): Promise<Project> {
  return projectOf(await open(library, id));
}

/** Throws the InputError that says why a zip cannot be unpacked. */
export async function wholeProject(
  library: Library,
  id: number,
): Promise<Answer<'GET /submissions/:id/project'>> {
  const { entry, files, refusal } = await filesOf(await open(library, id));
  return {
    entry,
    isEntryGuessed: refusal !== undefined,
    files: Array.from(files, ([path, bytes]) => ({ path, base64: Buffer.from(bytes).toString('base64') })),
  };
}

function open({ db, games }: Library, id: number): Promise<Opened> {
  const opening =
    underWay.get(id) ??
    readOpened(db, id, async (zip) => inTurn(unpackStored, zip, await readPublished(games.values()))).finally(
      () => underWay.delete(id),
    );
  underWay.set(id, opening);
  return opening;
}

export function viewFiles(files: Project['files']): ProjectView['files'] {
  let room = SHOWN_BYTES;
  return Array.from(files, ([path, bytes]) => {
    // An upload of one file is shown, whatever its size.
    if (files.size > 1 && (isBinary(bytes) || bytes.length > room))
      return { path, text: '', unshown: { size: bytes.length, sha256: sha256Of(bytes) } };
    room -= bytes.length;
    return { path, text: legacyHookDecode(bytes) };
  });
}
