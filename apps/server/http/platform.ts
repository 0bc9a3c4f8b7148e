import type { LoadedGame } from '#core/game/loaded-game.ts';
import type { ServerConfig } from '#core/service.ts';
import type { Database } from '#store/database.ts';
import type { TaskQueue } from '#store/queue.ts';
import type { Logger } from '#store/service/logger.ts';
import type { Dispatcher } from '../judging/dispatcher.ts';
import type { Lab } from '../judging/lab.ts';
import type { Arrivals } from './arrivals.ts';
import type { Broadcaster } from './broadcaster.ts';

/** The server's long-lived parts, which every route is given. */
export interface Platform {
  readonly config: ServerConfig;
  readonly db: Database;
  readonly queue: TaskQueue;
  readonly games: ReadonlyMap<string, LoadedGame>;
  readonly arrivals: Arrivals;
  readonly dispatcher: Dispatcher;
  readonly lab: Lab;
  readonly broadcaster: Broadcaster;
  readonly logger: Logger;
}
