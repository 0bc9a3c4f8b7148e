import { PrismaPg } from '@prisma/adapter-pg';
import type pg from 'pg';
import { jouteTables, prepareSession } from './connection/session.ts';
import { connectionSettings } from './connection/settings.ts';
import { Prisma, PrismaClient } from './generated/client.ts';

export type {
  Contest,
  Match,
  Participant,
  Rejudge,
  Series,
  Stage,
  Submission,
  Task,
  Team,
  Tournament as TournamentRow,
} from './generated/client.ts';
export { Prisma };
export type Database = PrismaClient;
export type Transaction = Prisma.TransactionClient;

/** How PostgreSQL lists the connections of servers and workers, so that a restore can see them. */
export const APPLICATION_NAME = 'joute';

type GiveWay = () => Promise<void> | undefined;

/** `schema` is the one that `reachServices` found. Each query first waits for what `giveWay` gives. */
export function openDatabase(url: string, schema = 'public', giveWay?: GiveWay): Database {
  const pool: pg.PoolConfig = {
    ...connectionSettings(url, APPLICATION_NAME),
    onConnect(client) {
      sendInTurn(client, giveWay);
      return prepareSession(client, jouteTables(schema));
    },
    max: 8,
    connectionTimeoutMillis: 20_000,
    // A database that vanished without closing the connection must not hold a job for ever.
    query_timeout: 120_000,
  };
  const adapter = new PrismaPg(pool, { schema });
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
