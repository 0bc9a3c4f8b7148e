// Students name their files as they like. A verdict quotes those names, and so does each line of a stack.
import type { Contents } from '#core/match/check.ts';
import type { Team } from '#store/database.ts';
import type { StoredWarning } from '#store/results.ts';
import { type NeutralUpload, neutralUpload, storeNeutralUpload } from '../submissions/neutral.ts';
import type { Library } from '../submissions/projects.ts';
import type { Scrub } from './scrub.ts';

/** Past this, a team's renamed uploads are made again when they are stored. */
const KEPT_BYTES = 64 * 2 ** 20;

/** Gives a function that replaces these names and paths, where they stand whole in a text. */
function replacing(renamed: NeutralUpload['renamed']): Scrub {
  const names = new Map(renamed);
  const anyOf = [...names.keys()].map(RegExp.escape).join('|');
  // An import may give a path from another folder, so a folder's slash may come before it.
  const whole = new RegExp(`(?<![\\p{L}\\p{N}_-])(?:${anyOf})(?![\\p{L}\\p{N}_])`, 'gu');
  return (text) => text.replace(whole, (name) => String(names.get(name)));
}

/**
 * Works out neutral names for a team's uploads. `paths` rewrites the texts of each one that changes, by its id.
 * Nothing is stored until `store` is called, since the old names are then lost.
 */
export async function renameUploads(
  { db, games }: Library,
  { id: teamId, number, isReference }: Team,
  scrub: Scrub,
): Promise<{ paths: Map<number, Scrub>; store(): Promise<void> }> {
  const submissions = await db.submission.findMany({
    where: { teamId, ...(isReference && { isFromTeam: true }) },
    select: { id: true },
  });
  const neutral = (id: number): Promise<NeutralUpload> => neutralUpload({ db, games }, id, number, scrub);
  const paths = new Map<number, Scrub>();
  const kept = new Map<number, NeutralUpload>();
  let room = KEPT_BYTES;
  for (const { id } of submissions) {
    const upload = await neutral(id);
    if (upload.renamed.length > 0) paths.set(id, replacing(upload.renamed));
    room -= upload.bytes?.length ?? 0;
    if (room >= 0) kept.set(id, upload);
  }

  async function store(): Promise<void> {
    for (const { id } of submissions) {
      const upload = kept.get(id) ?? (await neutral(id));
      const where = { id: upload.id };
      const clean = (text: string): string => scrub(paths.get(upload.id)?.(text) ?? text);
      await db.$transaction(async (tx) => {
        const verdict = await tx.submission.findUnique({
          where,
          select: { message: true, warnings: true, contents: true },
        });
        if (verdict === null) return;
        const warnings = (verdict.warnings as unknown as StoredWarning[]).map((each) => ({
          ...each,
          text: clean(each.text),
        }));
        // The files that were not used are gone, and their names go with them.
        const before = verdict.contents as Contents | null;
        const contents =
          before === null ? undefined : { entry: clean(before.entry), unused: [], unusedCount: 0 };
        await tx.submission.updateMany({
          where,
          data: { message: clean(verdict.message), warnings, contents },
        });
        await storeNeutralUpload(tx, upload);
      });
    }
  }
  return { paths, store };
}
