import { availableParallelism } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import type { WorkerConfig, WorkerDetails } from '#core/service.ts';
import { loadGame, loadGames } from '#games/load.ts';
import { WORKER_NAME } from '#sandbox/player.ts';
import { Sandbox } from '#sandbox/sandbox.ts';
import { findSandboxProblem } from '#sandbox/self-test.ts';
import { openDatabase } from '#store/database.ts';
import { consumeTasks, type TaskConsumer } from '#store/queue.ts';
import { answerHealth } from '#store/service/health.ts';
import { listen } from '#store/service/listen.ts';
import { makeLogger, outageReporter } from '#store/service/logger.ts';
import { runService } from '#store/service/run-service.ts';
import { reachServices } from '#store/services.ts';
import { HEARTBEAT_MS, noteDeparture, noteHeartbeat } from '#store/workers.ts';
import { Judge } from './judge.ts';
import { SlowdownMeter } from './slowdown.ts';

/** A machine that cannot run strategies may be mended while the worker waits. */
const PROVE_AGAIN_MS = 5000;

runService<WorkerConfig, WorkerDetails>(async (config) => {
  const services = await reachServices(config);
  const logger = makeLogger('worker');
  const db = openDatabase(config.databaseUrl, { schema: services.schema, isWorker: true });
  const meter = new SlowdownMeter();
  const sandbox = new Sandbox({
    jobs: config.jobs,
    onReplay: (cause) => logger.warn({ cause }, 'replaying a match'),
    onDecision: (cpuMs, elapsedMs) => meter.note(cpuMs, elapsedMs),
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
  // No task begins until the start has been reported, or one that ends workers would pass for a failure to start.
  const reported = Promise.withResolvers<void>();
  // The server offers an unfinished task again, so an error here loses nothing.
  const perform = (taskId: number, isUrgent: boolean): Promise<void> =>
    reported.promise.then(() => judge.perform(taskId, isUrgent)).catch(reportOutage);
  const consume = (): Promise<TaskConsumer> => consumeTasks(services, config.jobs, perform, reportOutage);

  // It takes no task until it has played a move, or it would fail those that other workers could judge.
  const game = await loadGame('tictactoe');
  let problem = await findSandboxProblem(game);
  let consumer = problem === null ? await consume() : undefined;
  const waitForRepair = async (): Promise<void> => {
    logger.error({ cause: problem }, 'cannot run strategies');
    while (problem !== null) {
      await setTimeout(PROVE_AGAIN_MS);
      problem = await findSandboxProblem(game);
    }
    if (!drain.signal.aborted) consumer = await consume();
  };
  if (problem !== null) {
    // It would otherwise say that it is present, and never take a task. Its replacement will try again.
    waitForRepair().catch((error) => {
      logger.fatal({ err: error }, 'could not join the queue');
      process.exit(1);
    });
  }

  const beat = (): Promise<void> =>
    noteHeartbeat(db, {
      name: WORKER_NAME,
      jobs: config.jobs,
      cores: availableParallelism(),
      slowdown: meter.slowdown(),
      problem,
      wall: null,
      speed: null,
      linkId: null,
      ...judge.load,
    }).catch(reportOutage);
  await beat();
  const heart = setInterval(beat, HEARTBEAT_MS);

  if (config.healthPort !== undefined) {
    await listen(
      (_request, response) =>
        answerHealth(response, db, {
          queue: consumer?.isReachable() ?? true,
          hasSandbox: async () => problem === null,
        }),
      '127.0.0.1',
      config.healthPort,
      '--health-port',
    );
  }

  setImmediate(reported.resolve);
  return {
    details: { problem },
    async drain() {
      drain.abort();
      await consumer?.drain();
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
