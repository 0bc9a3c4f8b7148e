import { LRUCache } from 'lru-cache';
import type { LoadedGame, StrategyFile } from '#core/game/loaded-game.ts';
import { LIMITS } from '#core/limits.ts';
import type { ContestSettings } from '#core/match/settings.ts';
import { readPublished } from '#games/starter.ts';
import { compileProject, type Strategy } from '#sandbox/compile.ts';
import { unpackNew, unpackStored } from '#sandbox/project/apart.ts';
import { boundsOf } from '#sandbox/project/bounds.ts';
import { projectOf } from '#sandbox/project/stored-form.ts';
import type { Database } from '#store/database.ts';
import { readOpened } from '#store/sources.ts';
import type { ClaimedSubmission } from '#store/tasks.ts';

/** It holds a dozen strategies of the largest size. */
const CACHED_CHARACTERS = 200 * 2 ** 20;

interface Context {
  readonly db: Database;
  readonly games: ReadonlyMap<string, LoadedGame>;
  readonly settings: ContestSettings;
}

/** The sandbox keeps a process for as long as it is handed the same object. */
const compiled = new LRUCache<string, Strategy, Context & { id: number }>({
  max: 1000,
  maxSize: CACHED_CHARACTERS,
  sizeCalculation: ({ code, map, files }) =>
    [...files.values()].reduce((sum, { length }) => sum + length, code.length + map.length),
  ignoreFetchAbort: true,
  fetchMethod: (_key, _stale, { context }) => compileSubmission(context, context.id),
});

export function submittedStrategy(
  context: Context,
  { id, sha256, fileName }: ClaimedSubmission,
): Promise<Strategy> {
  // The id keeps teams' processes apart. The rest of the key differs if a restore reuses that id.
  return compiled.forceFetch(`${id} ${sha256} ${fileName}`, { context: { ...context, id } });
}

/** The stated limits decide a check. An upload that has passed one plays, whatever they are now. */
async function compileSubmission({ db, games, settings }: Context, id: number): Promise<Strategy> {
  const { status } = await db.submission.findUniqueOrThrow({ where: { id }, select: { status: true } });
  const isNew = status === 'checking';
  async function unpack(zip: StrategyFile): Promise<Uint8Array> {
    const published = await readPublished(games.values());
    return isNew ? unpackNew(zip, boundsOf(settings), published) : unpackStored(zip, published);
  }
  const project = await projectOf(await readOpened(db, id, unpack, { anew: isNew }));
  return compileProject(project, isNew ? LIMITS.compileMs : LIMITS.storedUploadMs);
}
