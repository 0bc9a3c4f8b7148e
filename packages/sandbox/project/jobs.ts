// The limited program that opens, compiles and compares strategies.

import { stop } from 'esbuild';
import { InputError } from '#core/errors.ts';
import type { Published, StrategyFile } from '#core/game/loaded-game.ts';
import { usesWebAssembly } from '#core/languages.ts';
import { STRATEGY_LANGUAGES } from '../languages/index.ts';
import type { CompiledCode } from '../languages/language.ts';
import { withCheckedModules } from '../webassembly/module.ts';
import { type Bounds, STORED } from './bounds.ts';
import { guessEntry } from './entry.ts';
import { type Fingerprint, fingerprintOf } from './fingerprint.ts';
import { endHelper, serve } from './limited/serve.ts';
import { type NeutralZip, withNeutralPaths } from './neutral.ts';
import type { Project } from './project.ts';
import { isStarter } from './published.ts';
import { storedForm } from './stored-form.ts';
import { openProject } from './upload.ts';
import { unusedFiles, usedPart } from './used.ts';

/** Each project has an esbuild process to itself. `stop` makes the library start another. */
async function compiling<Result>(work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } finally {
    await endHelper();
    await stop();
  }
}

async function compile(project: Project): Promise<CompiledCode> {
  const compiled = await compiling(STRATEGY_LANGUAGES[project.language].compile(project));
  return usesWebAssembly({ ...project, ...compiled }) ? withCheckedModules(compiled) : compiled;
}

/** A zip that has no plain entry is refused, but its files are kept for the editor. */
async function storedAsBefore(file: StrategyFile): Promise<Uint8Array> {
  try {
    return await storedForm(await openProject(file, STORED));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return storedForm(await openProject(file, STORED, undefined, guessEntry), error.message);
  }
}

const jobs = {
  unpack: async (file: StrategyFile, bounds: Bounds, published: Published): Promise<Uint8Array> =>
    storedForm(await openProject(file, bounds, published)),

  /** An earlier release may have accepted the zip for its starter. That still plays, if the team's own file cannot. */
  async unpackStored(file: StrategyFile, published: Published): Promise<Uint8Array> {
    try {
      const project = await openProject(file, STORED, published);
      if ([...project.files].some(([path, bytes]) => path !== project.entry && isStarter(bytes, published)))
        await compile(project);
      return await storedForm(project);
    } catch (error) {
      if (error instanceof InputError) return storedAsBefore(file);
      throw error;
    }
  },

  async compile(project: Project): Promise<{ compiled: CompiledCode; unused: string[] }> {
    const compiled = await compile(project);
    return { compiled, unused: await unusedFiles(project, compiled) };
  },

  fingerprint: async (project: Project, asText = false): Promise<Fingerprint> =>
    fingerprintOf(asText ? project : await compiling(usedPart(project)), asText),

  withNeutralPaths: (...args: Parameters<typeof withNeutralPaths>): Promise<NeutralZip> =>
    compiling(withNeutralPaths(...args)),
};

export type ProjectJobs = typeof jobs;

serve(jobs);
