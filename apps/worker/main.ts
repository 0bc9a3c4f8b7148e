import type { LoadedGame } from '#core/game/loaded-game.ts';
import type { WorkerConfig, WorkerDetails } from '#core/service.ts';
import { loadGames } from '#games/load.ts';
import { houseStrategy } from '#sandbox/house.ts';
import { WORKER_NAME } from '#sandbox/player.ts';
import { Sandbox } from '#sandbox/sandbox.ts';
import { openDatabase } from '#store/database.ts';
import { consumeTasks, type TaskConsumer } from '#store/queue.ts';
import { answerHealth } from '#store/service/health.ts';
import { listen } from '#store/service/listen.ts';
import { makeLogger, outageReporter } from '#store/service/logger.ts';
import { runService } from '#store/service/run-service.ts';
import { reachServices } from '#store/services.ts';
import { HEARTBEAT_MS, noteDeparture, noteHeartbeats } from '#store/workers.ts';
import { Judge } from './judge.ts';
import { Vitals } from './vitals.ts';

const logger = makeLogger('worker');

runService<WorkerConfig, WorkerDetails>(logger, async (config) => {
  const services = await reachServices(config);
  const db = openDatabase(config.databaseUrl, { schema: services.schema, isWorker: true });
  const games = await loadGames(config.gameFolders);
  // This worker also compiles, so its trial does.
  const game = games.get('tictactoe') as LoadedGame;
  const vitals = new Vitals(async () => ({ game, strategy: await houseStrategy(game, 'random') }));
  const sandbox = new Sandbox({
    jobs: config.jobs,
    onReplay: (cause) => logger.warn({ cause }, 'replaying a match'),
    onDecision: (cpuMs, elapsedMs) => vitals.meter.note(cpuMs, elapsedMs),
  });
  const [drain, hurry] = [new AbortController(), new AbortController()];
  const judge = new Judge({
    db,
    games,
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

  await vitals.prove();
  vitals.warnOfNoWall((text) => logger.warn(text));
  let consumer = vitals.problem === null ? await consume() : undefined;
  const joinOnceRepaired = async (): Promise<void> => {
    logger.error({ cause: vitals.problem }, 'cannot run strategies');
    await vitals.waitForRepair();
    if (!drain.signal.aborted) consumer = await consume();
  };
  if (consumer === undefined) {
    // It would otherwise say that it is present, and never take a task. Its replacement will try again.
    joinOnceRepaired().catch((error) => {
      logger.fatal({ err: error }, 'could not join the queue');
      process.exit(1);
    });
  }

  const beat = (): Promise<void> =>
    noteHeartbeats(db, [
      { name: WORKER_NAME, jobs: config.jobs, linkId: null, ...vitals.read(), ...judge.load },
    ]).catch(reportOutage);
  await beat();
  const heart = setInterval(beat, HEARTBEAT_MS);

  if (config.healthPort !== undefined) {
    await listen(
      (_request, response) =>
        answerHealth(response, db, {
          queue: consumer?.isReachable() ?? true,
          hasSandbox: async () => vitals.problem === null,
        }),
      '127.0.0.1',
      config.healthPort,
      '--health-port',
    );
  }

  setImmediate(reported.resolve);
  return {
    details: { problem: vitals.problem },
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
