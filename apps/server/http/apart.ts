import type { Message } from '#api/messages/words.ts';
import { LIMITS } from '#core/limits.ts';
import { builtPath } from '#core/own-file.ts';
import { LimitedProgram } from '#sandbox/project/limited/program.ts';
import type { Jobs } from '#sandbox/project/limited/protocol.ts';
import { serve } from '#sandbox/project/limited/serve.ts';
import { HttpError } from './errors.ts';

type Job = Jobs[string];
type Carried = { value: unknown } | { status: number; said: Message };
/** Each has one job, and a bundle of this name. */
type ProgramName = 'roster' | 'collection' | 'gradebook';

/** The server's side. It gives a function that is called as the job itself would be. */
export function organizersProgram<Own extends Job>(
  name: ProgramName,
  cpuMs: number,
  pastLimits: () => HttpError,
): Own {
  const program = new LimitedProgram<Record<string, (...args: unknown[]) => Promise<Carried>>>({
    file: () => builtPath(`services/${name}.js`),
    memoryMb: LIMITS.organizersFileMb,
    atOnce: 1,
  });
  const run: Job = async (...args) => {
    const carried = await program.run(name, args, { cpuMs, pastLimits });
    if ('said' in carried) throw new HttpError(carried.status, carried.said);
    return carried.value;
  };
  return run as Own;
}

/** The program's side. */
export function serveOrganizers(name: ProgramName, job: Job): void {
  async function carrying(...args: never[]): Promise<Carried> {
    try {
      return { value: await job(...args) };
    } catch (error) {
      if (error instanceof HttpError) return { status: error.status, said: error.said };
      throw error;
    }
  }
  serve({ [name]: carrying });
}
