// Which of a project's files are its strategy, and which only lie beside it.
import { InputError } from '#core/errors.ts';
import { STRATEGY_LANGUAGES } from '../languages/index.ts';
import type { CompiledCode } from '../languages/language.ts';
import { STORED } from './bounds.ts';
import { isClutter, isDocument } from './clutter.ts';
import { folderInMemory } from './folder.ts';
import type { Gathering } from './gathering.ts';
import { gatherNamed, opensFiles } from './named.ts';
import type { Project } from './project.ts';
import { isBinary } from './reading.ts';

const namedIn = ({ entry, files }: Project): Promise<Gathering> =>
  gatherNamed(entry, files.get(entry) as Uint8Array, folderInMemory(files), STORED);

/** The files that are sure to play no part. A program that opens files may open any, so it has none. */
export async function unusedFiles(project: Project, { usedFiles }: CompiledCode): Promise<string[]> {
  const paths = [...project.files.keys()];
  if (paths.length === 1) return [];
  if (STRATEGY_LANGUAGES[project.language].opensFiles === undefined) {
    const used = new Set(usedFiles ?? paths);
    return paths.filter((path) => !used.has(path));
  }
  const gathering = await namedIn(project);
  return opensFiles(gathering) ? [] : paths.filter((path) => !gathering.files.has(path));
}

/** For what must not see a README, or an old copy of the strategy. Text that no source names is taken for notes, unless `withText`. */
export async function usedPart(project: Project, withText = false): Promise<Project> {
  if (project.files.size === 1) return project;
  const language = STRATEGY_LANGUAGES[project.language];
  const gathering = await namedIn(project);
  if (language.opensFiles === undefined) {
    const compiled = await language
      .compile(project)
      .catch((error) => (error instanceof InputError ? null : Promise.reject(error)));
    for (const path of compiled?.usedFiles ?? []) await gathering.offer(path);
  } else if (opensFiles(gathering)) {
    // It may work a name out.
    for (const [path, bytes] of project.files) {
      const isWanted = withText || language.sourceName.test(path) || isBinary(bytes);
      if (isWanted && !isClutter(path) && !isDocument(path)) await gathering.offer(path);
    }
  }
  return gathering.project;
}
