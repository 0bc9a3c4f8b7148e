// How a server or a worker has a strategy taken apart. Its own thread never unzips, scans or tokenizes one.
import { availableParallelism } from 'node:os';
import { InputError } from '#core/errors.ts';
import type { Published, StrategyFile } from '#core/game/loaded-game.ts';
import { LIMITS } from '#core/limits.ts';
import { builtPath } from '#core/own-file.ts';
import { type Bounds, tooHardToOpen } from './bounds.ts';
import type { Fingerprint } from './fingerprint.ts';
import type { ProjectJobs } from './jobs.ts';
import { LimitedProgram } from './limited/program.ts';
import type { Project } from './project.ts';
import { storedForm } from './stored-form.ts';

export const projectProgram = new LimitedProgram<ProjectJobs>({
  file: () => builtPath('judge/projects.js'),
  memoryMb: LIMITS.processMb,
  // One more than the cores, so that a hard file on each of them does not hold up a usual one.
  atOnce: availableParallelism() + 1,
});

/** Gives the stored form of a zip that asks to play, or throws the InputError that refuses it. */
export function unpackNew(zip: StrategyFile, bounds: Bounds, published: Published): Promise<Uint8Array> {
  return projectProgram.run('unpack', [zip, bounds, published], {
    cpuMs: LIMITS.compileMs,
    pastLimits: () => tooHardToOpen(zip.fileName),
  });
}

/** Gives the stored form of a stored zip. A refusal has one too, so that no zip is tried twice. */
export async function unpackStored(zip: StrategyFile, published: Published): Promise<Uint8Array> {
  try {
    return await projectProgram.run('unpackStored', [zip, published], {
      cpuMs: LIMITS.storedUploadMs,
      pastLimits: () => tooHardToOpen(zip.fileName),
    });
  } catch (error) {
    if (error instanceof InputError) return storedForm(error);
    throw error;
  }
}

/** An entry that is too hard to minify is compared as text, so that it cannot hold back the whole report. */
export async function fingerprintApart(project: Project): Promise<Fingerprint> {
  const budget = {
    cpuMs: LIMITS.compileMs,
    pastLimits: () => new InputError(`${project.entry} is too hard to compare.`),
  };
  return projectProgram.run('fingerprint', [project], budget).catch((error) => {
    if (error instanceof InputError) return projectProgram.run('fingerprint', [project, true], budget);
    throw error;
  });
}
