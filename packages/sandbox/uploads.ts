import type { Published, StoredUpload, StrategyFile } from '#core/game/loaded-game.ts';
import { LIMITS } from '#core/limits.ts';
import type { ContestSettings } from '#core/match/settings.ts';
import { compileProject, type Strategy } from './compile.ts';
import { unpackNew, unpackStored } from './project/apart.ts';
import { boundsOf } from './project/bounds.ts';
import { projectOf } from './project/stored-form.ts';
import { makeStrategyCache } from './strategy-cache.ts';

const compiled = makeStrategyCache();

/** Compiles each upload once. `published` is called only if a zip has to be opened. */
export function uploadedStrategy(
  upload: StoredUpload,
  settings: ContestSettings,
  published: () => Promise<Published>,
): Promise<Strategy> {
  return compiled(upload.key, async () => {
    // The stated limits decide a check. An upload that has passed one plays, whatever they are now.
    const isNew = await upload.isNew();
    const unpack = async (zip: StrategyFile): Promise<Uint8Array> =>
      isNew ? unpackNew(zip, boundsOf(settings), await published()) : unpackStored(zip, await published());
    const project = await projectOf(await upload.open(unpack, { anew: isNew }));
    return compileProject(project, isNew ? LIMITS.compileMs : LIMITS.storedUploadMs);
  });
}
