import type { WorkerConfig, WorkerDetails } from '#core/service.ts';
import { plural } from '#core/text/text.ts';
import { print, warn } from '../output.ts';
import { runUntilSignalled } from './signals.ts';
import { Supervised } from './supervised.ts';
import { cannotJudge } from './welcome.ts';

export function work(config: WorkerConfig): Promise<void> {
  const worker = new Supervised<WorkerConfig, WorkerDetails>('worker');
  return runUntilSignalled([worker], async () => {
    const { problem } = await worker.start(config);
    if (problem !== null) return warn(cannotJudge(problem));
    // A worker that forgot the platform's Redis would wait for ever, so it says where it looks.
    const queue = config.redisUrl === undefined ? 'the database, since REDIS_URL is not set' : 'Redis';
    print(
      `Judging ${plural(config.jobs, 'match', 'matches')} at a time, from the queue in ${queue}. Ctrl-C stops.`,
    );
  });
}
