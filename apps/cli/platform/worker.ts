import type { WorkerConfig } from '#core/service.ts';
import { plural } from '#core/text.ts';
import { print } from '../output.ts';
import { runUntilSignalled } from './signals.ts';
import { Supervised } from './supervised.ts';

export function work(config: WorkerConfig): Promise<void> {
  const worker = new Supervised<WorkerConfig, null>('worker');
  return runUntilSignalled([worker], async () => {
    await worker.start(config);
    print(`Judging ${plural(config.jobs, 'match', 'matches')} at a time. Ctrl-C stops.`);
  });
}
