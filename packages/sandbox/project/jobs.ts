// The limited program that opens, compiles and compares strategies.
import { stop } from 'esbuild';
import type { StrategyFile } from '#core/game/loaded-game.ts';
import { STRATEGY_LANGUAGES } from '../languages/index.ts';
import type { CompiledCode } from '../languages/language.ts';
import type { Bounds } from './bounds.ts';
import { fingerprintOf } from './fingerprint.ts';
import { endHelper, serve } from './limited/serve.ts';
import { withNeutralPaths } from './neutral.ts';
import type { Project } from './project.ts';
import { storedForm } from './stored-form.ts';
import { openProject } from './upload.ts';

const jobs = {
  unpack: async (file: StrategyFile, bounds: Bounds): Promise<Uint8Array> =>
    storedForm(await openProject(file, bounds)),

  async compile(project: Project): Promise<CompiledCode> {
    try {
      return await STRATEGY_LANGUAGES[project.language].compile(project);
    } finally {
      // Each project has an esbuild process to itself. `stop` makes the library start another.
      await endHelper();
      await stop();
    }
  },

  fingerprint: fingerprintOf,
  withNeutralPaths,
};

export type ProjectJobs = typeof jobs;

serve(jobs);
