// Tells a database that is away for now from a query that is wrong.

/** What pg, Node and Prisma put in an error. Prisma wraps the others' errors in two ways. */
interface Failure {
  readonly code?: unknown;
  readonly originalCode?: unknown;
  readonly kind?: unknown;
  readonly syscall?: unknown;
  readonly message?: unknown;
  readonly cause?: unknown;
  readonly meta?: { readonly driverAdapterError?: unknown };
}

const TOO_MANY_CONNECTIONS = '53300';
/** PgBouncer gives all its errors one code, so only its words tell them apart. */
const POOLER_IS_FULL = /^no more connections allowed/;

const CODES: readonly unknown[] = [
  // PostgreSQL: a failed connection, then a shutdown, a crash and a start that is not over.
  ...['08000', '08001', '08003', '08004', '08006', '57P01', '57P02', '57P03'],
  // Node.
  ...[
    'ECONNREFUSED',
    'ECONNRESET',
    'EPIPE',
    'ETIMEDOUT',
    'EHOSTUNREACH',
    'ENETUNREACH',
    'ENOTFOUND',
    'EAI_AGAIN',
  ],
  // Prisma's names for some of Node's.
  ...['DatabaseNotReachable', 'ConnectionClosed', 'SocketTimeout'],
];

/** pg and its pool give these no code, and Prisma and PgBouncer give them one that other errors share. */
const MESSAGES = [
  /^Connection terminated/,
  /^Client has encountered a connection error/,
  /^timeout exceeded when trying to connect/,
  /^Query read timeout/,
  /^Transaction API error: Unable to start a transaction in the given time/,
  /^(query_wait_timeout|server conn crashed|server login has been failing|client_login_timeout)/,
];

/** Whether the database is out of reach, has no connection left or is restarting. The same request may work later. */
export function isOutage(error: unknown): boolean {
  return isOutOfConnections(error) || layersOf(error).some(isAway);
}

export function isOutOfConnections(error: unknown): boolean {
  return layersOf(error).some(
    ({ code, originalCode, message }) =>
      [code, originalCode].includes(TOO_MANY_CONNECTIONS) || POOLER_IS_FULL.test(String(message)),
  );
}

function isAway({ code, originalCode, kind, syscall, message }: Failure): boolean {
  return (
    // A stopped database may also have taken its socket's file away.
    syscall === 'connect' ||
    [code, originalCode, kind].some((each) => CODES.includes(each)) ||
    MESSAGES.some((pattern) => pattern.test(String(message)))
  );
}

function layersOf(error: unknown): Failure[] {
  const layers: Failure[] = [];
  for (
    let layer = error as Failure;
    typeof layer === 'object' && layer !== null && !layers.includes(layer);
  ) {
    layers.push(layer);
    layer = (layer.meta?.driverAdapterError ?? layer.cause) as Failure;
  }
  return layers;
}
