import { InputError } from '#core/errors.ts';
import type { Published, StrategyFile } from '#core/game/loaded-game.ts';
import { isZipName, type LanguageId } from '#core/languages.ts';
import { LIMITS } from '#core/limits.ts';
import type { Contents } from '#core/match/check.ts';
import { CONTEST_DEFAULTS } from '#core/match/settings.ts';
import { printable } from '#core/text/text.ts';
import type { CompiledCode } from './languages/language.ts';
import { TOO_COMPLEX } from './languages/typescript/too-complex.ts';
import { projectProgram, unpackNew } from './project/apart.ts';
import { type Bounds, boundsOf, tooLarge } from './project/bounds.ts';
import type { Project } from './project/project.ts';
import { NOTHING_PUBLISHED } from './project/published.ts';
import { projectOf } from './project/stored-form.ts';

const UNUSED_LISTED = 20;

export interface Strategy extends CompiledCode {
  /** The path of its entry. */
  readonly fileName: string;
  readonly language: LanguageId;
  /** A strategy of one file has none. */
  readonly contents?: Contents;
}

/** Compiles an untrusted file or zip, or throws an InputError that tells its author what to mend. */
export async function compileStrategy(
  file: StrategyFile,
  bounds: Bounds = boundsOf(CONTEST_DEFAULTS),
  published: Published = NOTHING_PUBLISHED,
): Promise<Strategy> {
  if (file.bytes.length > bounds.bytes) throw tooLarge(file.fileName, bounds);
  return compileProject(
    await projectOf(isZipName(file.fileName) ? { unpacked: await unpackNew(file, bounds, published) } : file),
  );
}

export async function compileProject(project: Project, cpuMs: number = LIMITS.compileMs): Promise<Strategy> {
  const { entry, language, files, passedOver, warnings = [] } = project;
  const { compiled, unused } = await projectProgram.run('compile', [{ entry, language, files }], {
    cpuMs,
    pastLimits: () => new InputError(TOO_COMPLEX),
  });
  unused.push(...(passedOver ?? []));
  const contents = {
    entry: printable(entry),
    unused: unused.sort().slice(0, UNUSED_LISTED).map(printable),
    unusedCount: unused.length,
  };
  return {
    ...compiled,
    warnings: [...warnings, ...compiled.warnings],
    fileName: entry,
    language,
    ...((files.size > 1 || passedOver !== undefined) && { contents }),
  };
}
