import pLimit from 'p-limit';
import { unpackStored } from '#sandbox/project/apart.ts';
import type { Project } from '#sandbox/project/project.ts';
import { type Opened, projectOf } from '#sandbox/project/stored-form.ts';
import type { Database } from '#store/database.ts';
import { readOpened } from '#store/sources.ts';

/** A check opens most zips. The server opens the rest one at a time, so that they take at most one core. */
const inTurn = pLimit(1);
/** Requests for the same upload share one reading. */
const underWay = new Map<number, Promise<Opened>>();

/** Throws the InputError that says why a zip has no project. */
export async function projectOfSubmission(db: Database, id: number): Promise<Project> {
  const opening =
    underWay.get(id) ??
    readOpened(db, id, (zip) => inTurn(unpackStored, zip)).finally(() => underWay.delete(id));
  underWay.set(id, opening);
  return projectOf(await opening);
}
