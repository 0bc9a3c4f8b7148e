import { InputError } from '#core/errors.ts';
import type { StrategyFile } from '#core/game/loaded-game.ts';
import { isZipName, type LanguageId } from '#core/languages.ts';
import { LIMITS } from '#core/limits.ts';
import type { CompiledCode } from './languages/language.ts';
import { TOO_COMPLEX } from './languages/typescript/too-complex.ts';
import { projectProgram, unpackNew } from './project/apart.ts';
import { tooLarge } from './project/bounds.ts';
import type { Project } from './project/project.ts';
import { projectOf } from './project/stored-form.ts';

export interface Strategy extends CompiledCode {
  /** The path of its entry. */
  readonly fileName: string;
  readonly language: LanguageId;
}

/** Compiles an untrusted file or zip, or throws an InputError that tells its author what to mend. */
export async function compileStrategy(file: StrategyFile): Promise<Strategy> {
  if (file.bytes.length > LIMITS.fileBytes) throw tooLarge(file.fileName);
  return compileProject(
    await projectOf(isZipName(file.fileName) ? { unpacked: await unpackNew(file) } : file),
  );
}

export async function compileProject(
  { entry, language, files }: Project,
  cpuMs: number = LIMITS.compileMs,
): Promise<Strategy> {
  const compiled = await projectProgram.run('compile', [{ entry, language, files }], {
    cpuMs,
    pastLimits: () => new InputError(TOO_COMPLEX),
  });
  return { ...compiled, fileName: entry, language };
}
