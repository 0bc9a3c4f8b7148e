import type { AddressInfo } from 'node:net';
import { InputError, messageOf } from '#core/errors.ts';
import type { ServerConfig, ServerDetails } from '#core/service.ts';
import { loadGames } from '#games/load.ts';
import { openDatabase } from '#store/database.ts';
import { migrate } from '#store/migrate.ts';
import { issueOrganizerToken, noteAdminToken, revokeLinks } from '#store/organizer-links.ts';
import { openQueue } from '#store/queue.ts';
import { listen } from '#store/service/listen.ts';
import { makeLogger, outageReporter } from '#store/service/logger.ts';
import { runService } from '#store/service/run-service.ts';
import { reachServices } from '#store/services.ts';
import { makeApp } from './app.ts';
import { Arrivals } from './http/arrivals.ts';
import { Broadcaster } from './http/broadcaster.ts';
import { ConnectionRush } from './http/connection-rush.ts';
import type { Platform } from './http/platform.ts';
import { Dispatcher } from './judging/dispatcher.ts';
import { Lab } from './judging/lab.ts';
import { readMiscounts } from './operations/miscounts.ts';
import { schedulePractice } from './practice/schedule.ts';
import { openContests } from './startup/contests.ts';
import { startDemo } from './startup/demo.ts';
import { advanceTournaments } from './tournaments/advance.ts';
import { fireScheduledStarts } from './tournaments/schedule.ts';

const logger = makeLogger('server');

runService<ServerConfig, ServerDetails>(logger, async (config) => {
  const rush = new ConnectionRush();
  const platform = await openPlatform(config, rush);
  const { db, queue, dispatcher, lab, broadcaster } = platform;
  await openContests(platform);
  const server = await listen(makeApp(platform), config.host, config.port, '--port');
  rush.watch(server);

  const { opening, adminToken } = config;
  if (opening?.revokeLinks) await revokeLinks(db);
  if (opening?.demo) await startDemo(platform);
  if (opening && adminToken !== undefined) await noteAdminToken(db, adminToken);
  const organizerToken = opening && adminToken === undefined ? await issueOrganizerToken(db, 'serve') : null;
  // Many results take a while to count, and the site need not wait for that.
  readMiscounts(db).catch((error) => logger.warn({ err: error }, 'could not count the stored results'));
  dispatcher.start(
    // A run that has all its results is finished first, or it would make the next start of its stage be skipped.
    [advanceTournaments, fireScheduledStarts, schedulePractice].map((chore) => () => chore(platform)),
  );

  return {
    details: { port: (server.address() as AddressInfo).port, organizerToken },
    async drain() {
      broadcaster.close();
      // A connection that was busy when the server closed would otherwise be kept alive.
      setInterval(() => server.closeIdleConnections(), 100);
      await Promise.all([new Promise((closed) => server.close(closed)), dispatcher.stop(), lab.close()]);
      await queue.close();
      await db.$disconnect();
    },
    hurry: () => server.closeAllConnections(),
  };
});

async function openPlatform(config: ServerConfig, rush: ConnectionRush): Promise<Platform> {
  const services = await reachServices(config);
  await migrate(config.databaseUrl).catch((error) => {
    throw new InputError(`Cannot set up the database's tables: ${messageOf(error)}`);
  });
  const reportOutage = outageReporter(logger, 'the queue or the database is out of reach');
  const db = openDatabase(config.databaseUrl, { schema: services.schema, giveWay: rush.giveWay });
  const [queue, games] = await Promise.all([
    openQueue(services, reportOutage),
    loadGames(config.gameFolders),
  ]);
  const lab = new Lab({ services, db, games, onError: reportOutage });
  const dispatcher = new Dispatcher(db, [...games.keys()], queue, lab, reportOutage);
  const broadcaster = new Broadcaster(reportOutage);
  return { config, db, queue, games, arrivals: new Arrivals(), dispatcher, lab, broadcaster, logger };
}
