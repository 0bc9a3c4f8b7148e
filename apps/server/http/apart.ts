// Reads an organizer's files in a limited process. A refusal that is made there is answered as if it were made here.
import { fileURLToPath } from 'node:url';
import type { Message } from '#api/messages/words.ts';
import { LIMITS } from '#core/limits.ts';
import { builtPath } from '#core/own-file.ts';
import { LimitedProgram } from '#sandbox/project/limited/program.ts';
import type { Jobs } from '#sandbox/project/limited/protocol.ts';
import { serve } from '#sandbox/project/limited/serve.ts';
import { HttpError } from './errors.ts';

type Carried = { value: unknown } | { status: number; said: Message };

type Run<Own extends Jobs> = <Job extends keyof Own & string>(
  job: Job,
  ...args: Parameters<Own[Job]>
) => Promise<Awaited<ReturnType<Own[Job]>>>;

/** The server's side. `name` is that of the program's bundle. */
export function organizersProgram<Own extends Jobs>(
  name: 'roster' | 'collection',
  cpuMs: number,
  pastLimits: () => HttpError,
): Run<Own> {
  const program = new LimitedProgram<Record<string, (...args: unknown[]) => Promise<Carried>>>({
    file: () => fileURLToPath(builtPath(`services/${name}.js`)),
    memoryMb: LIMITS.organizersFileMb,
    atOnce: 1,
  });
  const run = async (job: string, ...args: unknown[]): Promise<unknown> => {
    const carried = await program.run(job, args, { cpuMs, pastLimits });
    if ('said' in carried) throw new HttpError(carried.status, carried.said);
    return carried.value;
  };
  return run as Run<Own>;
}

/** The program's side. */
export function serveOrganizers(jobs: Jobs): void {
  const carrying =
    (job: Jobs[string]) =>
    async (...args: never[]): Promise<Carried> => {
      try {
        return { value: await job(...args) };
      } catch (error) {
        if (error instanceof HttpError) return { status: error.status, said: error.said };
        throw error;
      }
    };
  serve(Object.fromEntries(Object.entries(jobs).map(([name, job]) => [name, carrying(job)])));
}
