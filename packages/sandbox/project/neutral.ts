// Gives a zip's files names that say nothing of their authors.
import { posix } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '#core/errors.ts';
import type { StrategyFile } from '#core/game/loaded-game.ts';
import { makeZip } from '#core/make-zip.ts';
import { STRATEGY_LANGUAGES } from '../languages/index.ts';
import type { Naming } from '../languages/language.ts';
import { STORED } from './bounds.ts';
import { isClutter, isDocument } from './clutter.ts';
import { commonFolder } from './folder.ts';
import { neutralName } from './names.ts';
import type { Project } from './project.ts';
import { isBinary } from './reading.ts';
import { listFiles, zipProject } from './upload.ts';
import { usedPart } from './used.ts';

export interface NeutralZip {
  readonly bytes: Uint8Array;
  /** From each path that verdicts and stacks may show to its new path. */
  readonly paths: ReadonlyMap<string, string>;
}

/** Only the files that the strategy uses are kept, and their imports follow them. `whole` is `null` for a zip that has none. */
export async function withNeutralPaths(
  zip: StrategyFile,
  whole: Project | null,
  naming: Naming,
  personalTexts: readonly string[] = [],
): Promise<NeutralZip> {
  if (whole === null) return renameLooseFiles(zip);
  const project = await keptPart(whole, naming, personalTexts);
  const { paths, rewrite } = await STRATEGY_LANGUAGES[project.language].rename(project, naming);
  const files = new Map<string, Uint8Array>();
  for (const [fileName, bytes] of project.files) {
    const text = isBinary(bytes) ? '' : legacyHookDecode(bytes);
    const rewritten = rewrite({ fileName, text });
    files.set(paths.get(fileName) as string, rewritten === text ? bytes : Buffer.from(rewritten));
  }
  // Python may name a folder that has become the only one, as in `import src.search`.
  const top = project.language === 'python' ? 0 : commonFolder([...files.keys()]).length;
  const bytes = await zipProject({ ...project, entry: paths.get(project.entry) as string, files }, top);
  return { bytes, paths: new Map(Array.from(paths, ([from, to]) => [from, to.slice(top)])) };
}

/** Text that no source names is data if the code may work out its name, as in `glob('*.txt')`, and no student is named in it. */
async function keptPart(whole: Project, naming: Naming, personalTexts: readonly string[]): Promise<Project> {
  const language = STRATEGY_LANGUAGES[whole.language];
  const used = await usedPart(whole);
  const widest = language.opensFiles === undefined ? used : await usedPart(whole, true);
  if (widest.files.size === used.files.size) return used;
  // A renaming leaves alone the names that may be worked out.
  const { paths } = await language.rename(widest, naming);
  const isData = (path: string): boolean =>
    posix.basename(paths.get(path) as string) === posix.basename(path) && !personalTexts.includes(path);
  return {
    ...used,
    files: new Map([...widest.files].filter(([path]) => used.files.has(path) || isData(path))),
  };
}

/** Such a zip never played. It keeps the files that can be read, as far as they fit. */
async function renameLooseFiles({ fileName, bytes }: StrategyFile): Promise<NeutralZip> {
  const listed = await listFiles(fileName, bytes, STORED).catch((error) => {
    if (error instanceof InputError) return [];
    throw error;
  });
  const paths = new Map<string, string>();
  const files: [string, Uint8Array][] = [];
  let room = STORED.bytes;
  for (const [path, { size, isEncrypted, read }] of listed) {
    if (isClutter(path)) continue;
    const name = neutralName(path, `file${paths.size + 1}`);
    paths.set(path, name);
    // An archive inside has paths of its own, so only what a project could hold is kept.
    if (isEncrypted || size > room || !name.includes('.') || isDocument(path)) continue;
    room -= size;
    const content = await read().catch(() => null);
    if (content !== null) files.push([name, content]);
  }
  return { bytes: await makeZip(files), paths };
}
