import { makeZip } from '#core/make-zip.ts';
import { bytesOf } from './draft.ts';
import { pack } from './pack.ts';
import { storedDrafts } from './stored-drafts.ts';

/** Every draft in this browser, whichever team wrote it, in a folder for each team. Each can be uploaded as it is. */
export async function packAll(
  keys: readonly string[],
): Promise<{ file: File; count: number; teams: number }> {
  const files: [string, Uint8Array][] = [];
  let [count, teams] = [0, 0];
  for (const key of keys) {
    const drafts = await storedDrafts(key).read({ stem: 'draft', uploads: [] });
    if (drafts === null) continue;
    teams++;
    for (const [index, draft] of [drafts.draft, ...drafts.aside].entries()) {
      const name = `${key.split(' ').slice(1).join('-')}/${index === 0 ? 'draft' : `aside-${index}`}`;
      const { fileName, bytes } = await pack(draft);
      files.push([name + (/\.\w+$/.exec(fileName)?.[0] ?? ''), bytes]);
      for (const [at, { path, content }] of draft.removed.entries())
        files.push([`${name}-removed-${at + 1}/${path}`, bytesOf(content)]);
      count++;
    }
  }
  const [path, bytes] = files.length > 1 ? ['/drafts.zip', await makeZip(files)] : (files[0] ?? ['/', []]);
  const file = new File([new Uint8Array(bytes)], path.split('/')[1], { type: 'application/octet-stream' });
  return { file, count, teams };
}
