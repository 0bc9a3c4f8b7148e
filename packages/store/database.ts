import { randomUUID } from 'node:crypto';
import { PrismaPg } from '@prisma/adapter-pg';
import pLimit, { type LimitFunction } from 'p-limit';
import pg from 'pg';
import { CONNECTIONS, POOL_SETTINGS, waitWhenFull } from './connection/pool.ts';
import { isPooled } from './connection/pooler.ts';
import { jouteTables, prepareSession } from './connection/session.ts';
import { APPLICATIONS, connectionSettings } from './connection/settings.ts';
import { Prisma, PrismaClient } from './generated/client.ts';

export type {
  Contest,
  Digest,
  Match,
  OrganizerToken,
  Participant,
  Rejudge,
  Series,
  Stage,
  Submission,
  Task,
  Team,
  Tournament as TournamentRow,
  WorkerLink,
} from './generated/client.ts';
export { Prisma };
export type Database = PrismaClient;
export type Transaction = Prisma.TransactionClient;

/** A plan that was made for small tables is dropped after this long, even where nothing analyzes them. */
const PLAN_LIFE_MS = 300_000;

type GiveWay = () => Promise<void> | undefined;

export interface DatabaseOptions {
  /** The one that `reachServices` found. */
  readonly schema?: string;
  /** Each query first waits for what this gives. */
  readonly giveWay?: GiveWay;
  /** All that a worker writes can be done again, so the embedded database does not make it wait for the disk. */
  readonly isWorker?: boolean;
}

export function openDatabase(
  url: string,
  { schema = 'public', giveWay, isWorker }: DatabaseOptions = {},
): Database {
  const pool = new pg.Pool({
    ...connectionSettings(url, isWorker ? APPLICATIONS.worker : APPLICATIONS.server),
    ...POOL_SETTINGS,
    async onConnect(client) {
      sendInTurn(client, giveWay);
      await prepareSession(client, jouteTables(schema));
      // A worker repeats a few statements, which take longer to plan than to run.
      // But a pooler may send the next query to a session that has not seen the statement.
      if (isWorker && !(await isPooled(client))) nameStatements(client);
    },
    max: isWorker ? CONNECTIONS.worker : CONNECTIONS.server,
  });
  const adapter = new PrismaPg(waitWhenFull(pool), { schema, disposeExternalPool: true });
  // Prisma's defaults, 2 s and 5 s, would fail uploads on a busy machine.
  return new PrismaClient({ adapter, transactionOptions: { maxWait: 30_000, timeout: 120_000 } });
}

/**
 * Prisma sends the queries of an `include` together, and pg warns of that on one connection.
 * Prisma's own hook for waiting would copy the arguments of every query, files included.
 */
function sendInTurn(client: pg.ClientBase, giveWay?: GiveWay): void {
  const send = client.query.bind(client) as (...query: unknown[]) => unknown;
  let isFree: Promise<unknown> = Promise.resolve();
  function query(...parts: unknown[]): Promise<unknown> {
    const answer = isFree.then(() => giveWay?.()).then(() => send(...parts));
    isFree = answer.then(ignore, ignore);
    return answer;
  }
  Object.assign(client, { query });
}

const ignore = (): void => {};

/** PostgreSQL keeps the plan of a statement that has a name. Names are random, as the embedded database has one session for all. */
function nameStatements(client: pg.ClientBase): void {
  const send = client.query.bind(client) as (...query: unknown[]) => unknown;
  const names = new Map<string, string>();
  let plannedAt = performance.now();
  function query(config: pg.QueryConfig, ...rest: unknown[]): unknown {
    if (performance.now() - plannedAt > PLAN_LIFE_MS) {
      plannedAt = performance.now();
      // If the connection is lost, the query that follows reports it.
      send('DISCARD PLANS', ignore);
    }
    const name = names.get(config.text) ?? randomUUID();
    names.set(config.text, name);
    return send({ ...config, name }, ...rest);
  }
  Object.assign(client, { query });
}

const lines = new WeakMap<Database, LimitFunction>();

/**
 * `$executeRaw` for a worker's statements that lock a series, which the server may hold for seconds. They would wait for
 * each other anyway. Sent one at a time, they leave the worker's other connection to heartbeats and urgent tasks.
 */
export function executeInTurn(
  db: Database,
): (sql: TemplateStringsArray, ...values: unknown[]) => Promise<number> {
  const inTurn = lines.get(db) ?? pLimit(1);
  lines.set(db, inTurn);
  return (sql, ...values) => inTurn(() => db.$executeRaw(sql, ...values));
}

/**
 * Makes a contest's sign-ups, uploads and starts happen one after the other. That order, and no
 * machine's clock, decides whether an upload came before a start.
 */
export function withContestLock<Result>(
  db: Database,
  contestId: number,
  work: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  return db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT 1 FROM "Contest" WHERE id = ${contestId} FOR NO KEY UPDATE`;
    return work(tx);
  });
}
