import type { StrategyFile } from '#core/game/loaded-game.ts';
import type { LanguageId } from '#core/languages.ts';
import { STRATEGY_LANGUAGES } from './languages/index.ts';
import type { CompiledCode } from './languages/language.ts';
import type { Project } from './project/project.ts';
import { openProject } from './project/upload.ts';

export interface Strategy extends CompiledCode {
  /** The path of its entry. */
  readonly fileName: string;
  readonly language: LanguageId;
}

/** Compiles an untrusted file or zip, or throws an InputError that tells its author what to mend. */
export async function compileStrategy(file: StrategyFile): Promise<Strategy> {
  return compileProject(await openProject(file));
}

export async function compileProject(project: Project): Promise<Strategy> {
  const { entry: fileName, language } = project;
  return { ...(await STRATEGY_LANGUAGES[language].compile(project)), fileName, language };
}
