// Left to itself, BullMQ opens a pool for each queue, and one more connection on which each listens for jobs.
// Its statements are all short, so one connection does all of that here.
import { EventEmitter } from 'node:events';
import { type createPostgresBackend, PostgresConnection, PostgresQueueBackend } from 'bullmq';
import type pg from 'pg';
import { CONNECTIONS, POOL_SETTINGS, waitWhenFull } from './pool.ts';
import { prepareSession, queueTables } from './session.ts';
import { APPLICATIONS, connectionSettings } from './settings.ts';

type Listener = Awaited<ReturnType<PostgresConnection['getListenClient']>>;

/** Every `Queue` and `Worker` that is made with this factory shares one connection. It ends when they are all closed. */
export function sharedPostgresBackend(databaseUrl: string, schema: string): typeof createPostgresBackend {
  let connection: QueueConnection | undefined;
  return (name, options) => {
    if (connection === undefined || connection.isClosing)
      connection = new QueueConnection(databaseUrl, schema);
    return new PostgresQueueBackend(connection.share(), name, options);
  };
}

class QueueConnection extends PostgresConnection {
  /** It stands for whichever connection the pool has now. */
  readonly #listener: EventEmitter & Listener;
  #users = 0;

  constructor(databaseUrl: string, schema: string) {
    const tables = queueTables(schema);
    // BullMQ makes the pool, since it takes no schema with a pool that it is given.
    super({
      ...connectionSettings(databaseUrl, APPLICATIONS.queue),
      ...POOL_SETTINGS,
      max: CONNECTIONS.queue,
      onConnect: (client: pg.ClientBase) => prepareSession(client, tables),
      schema: tables.schema,
      migrate: true,
    } as ConstructorParameters<typeof PostgresConnection>[0]);
    const pool = waitWhenFull(this.pool as pg.Pool);
    this.#listener = Object.assign(new EventEmitter(), { query: (text: string) => pool.query(text) });
    // LISTEN lasts as long as its connection. This event makes BullMQ look for jobs, and then send it again.
    const listenAgain = (): boolean => this.emit('listenerinvalidated');
    pool.on('remove', listenAgain).on('connect', (client) => {
      client.on('notification', (message) => this.#listener.emit('notification', message));
      listenAgain();
    });
  }

  share(): this {
    this.#users++;
    return this;
  }

  override async getListenClient(): Promise<Listener> {
    return this.#listener;
  }

  /** A worker's urgent queue closes while its matches still need their locks renewed. */
  override async close(): Promise<void> {
    if (--this.#users === 0) await super.close();
  }
}
