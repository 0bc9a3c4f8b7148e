import type { WorkerConfig } from '#core/service.ts';
import { loadGames } from '#games/load.ts';
import { WORKER_NAME } from '#sandbox/player.ts';
import { Sandbox } from '#sandbox/sandbox.ts';
import { openDatabase } from '#store/database.ts';
import { consumeTasks, type Task } from '#store/queue.ts';
import { answerHealth } from '#store/service/health.ts';
import { listen } from '#store/service/listen.ts';
import { makeLogger, outageReporter } from '#store/service/logger.ts';
import { runService } from '#store/service/run-service.ts';
import { reachServices } from '#store/services.ts';
import { HEARTBEAT_MS, noteDeparture, noteHeartbeat } from '#store/workers.ts';
import { Judge } from './judge.ts';

runService<WorkerConfig>(async (config) => {
  const services = await reachServices(config);
  const logger = makeLogger('worker');
  const db = openDatabase(config.databaseUrl, services.schema);
  const sandbox = new Sandbox({
    jobs: config.jobs,
    onReplay: (cause) => logger.warn({ cause }, 'replaying a match'),
  });
  const [drain, hurry] = [new AbortController(), new AbortController()];
  const judge = new Judge({
    db,
    games: await loadGames(config.gameFolders),
    sandbox,
    jobs: config.jobs,
    logger,
    draining: drain.signal,
    stopping: hurry.signal,
  });

  const reportOutage = outageReporter(logger, 'the queue or the database is out of reach');
  // The server offers an unfinished task again, so an error here loses nothing.
  const perform = (task: Task, isUrgent: boolean): Promise<void> =>
    judge.perform(task, isUrgent).catch(reportOutage);
  const consumer = await consumeTasks(services, config.jobs, perform, reportOutage);

  const beat = (): Promise<void> =>
    noteHeartbeat(db, { name: WORKER_NAME, jobs: config.jobs, ...judge.load }).catch(reportOutage);
  await beat();
  const heart = setInterval(beat, HEARTBEAT_MS);

  if (config.healthPort !== undefined) {
    await listen(
      (_request, response) => answerHealth(response, db, consumer),
      '127.0.0.1',
      config.healthPort,
      '--health-port',
    );
  }

  return {
    details: null,
    async drain() {
      drain.abort();
      await consumer.drain();
      clearInterval(heart);
      await sandbox.close();
      await noteDeparture(db, WORKER_NAME).catch(reportOutage);
      await db.$disconnect();
    },
    hurry() {
      hurry.abort();
      void sandbox.close();
    },
  };
});
