// PGlite is one session, shared here among the connections of the server and the worker.
// @electric-sql/pglite-socket does this job message by message, which lets one connection's Bind
// meet another's Parse and returns rows of the wrong query. This runs each query whole.
import type { Socket } from 'node:net';
import { protocol } from '@electric-sql/pglite';
import type { Cluster } from './cluster.ts';

const { serialize } = protocol;
const code = (letter: string): number => letter.charCodeAt(0);
/** A first message has no type, and its length begins with a zero. */
const STARTUP = 0;
const ENDS_A_QUERY = [STARTUP, code('Q'), code('S')];
const PARSE = code('P');
const NOTIFICATION = code('A');
const READY = code('Z');
const IDLE = code('I');
const ROLLBACK = Buffer.from('Q\0\0\0\x0dROLLBACK\0', 'latin1');

/** The whole messages at the start of `bytes`, in PostgreSQL's wire format. */
function* messages(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start + 5 <= bytes.length; ) {
    const header = bytes[start] === STARTUP ? 0 : 1;
    const end = start + header + bytes.readUInt32BE(start + header);
    if (end > bytes.length) return;
    yield bytes.subarray(start, end);
    start = end;
  }
}

/** How many bytes the first query takes, or 0 if it has not all arrived. */
function queryLength(bytes: Buffer): number {
  let length = 0;
  for (const message of messages(bytes)) {
    length += message.length;
    if (ENDS_A_QUERY.includes(message[0])) return length;
  }
  return 0;
}

export class Gateway {
  readonly #cluster: Cluster;
  /** Each connection, with the names of the statements that it has prepared. */
  readonly #sockets = new Map<Socket, string[]>();
  readonly #listeners = new Set<Socket>();
  #waiting: { socket: Socket; query: Buffer }[] = [];
  /** The connection that is inside a transaction. The others wait for it. */
  #owner: Socket | null = null;

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
  }

  accept(socket: Socket): void {
    const statements: string[] = [];
    this.#sockets.set(socket, statements);
    let unread: Buffer = Buffer.alloc(0);
    socket.on('data', (chunk: Buffer) => {
      unread = Buffer.concat([unread, chunk]);
      for (let length = queryLength(unread); length > 0; length = queryLength(unread)) {
        if (unread[0] === PARSE && unread[5] !== 0)
          statements.push(unread.toString('utf8', 5, unread.indexOf(0, 5)));
        this.#waiting.push({ socket, query: unread.subarray(0, length) });
        unread = unread.subarray(length);
      }
      this.#runWaiting();
    });
    // `close` follows, and does the cleaning.
    socket.on('error', () => {});
    socket.on('close', () => this.#forget(socket));
  }

  /** Ends every connection. */
  close(): void {
    this.#waiting = [];
    for (const socket of this.#sockets.keys()) {
      socket.destroy();
      this.#forget(socket);
    }
  }

  #forget(socket: Socket): void {
    // The session outlives the connection, and would keep its statements for ever.
    for (const name of this.#sockets.get(socket) ?? [])
      this.#cluster.run(Buffer.concat([serialize.close({ type: 'S', name }), serialize.sync()]), false);
    this.#sockets.delete(socket);
    this.#listeners.delete(socket);
    this.#waiting = this.#waiting.filter((each) => each.socket !== socket);
    if (this.#owner !== socket) return;
    this.#owner = null;
    if (this.#cluster.run(ROLLBACK, false) === null) this.close();
    this.#runWaiting();
  }

  #runWaiting(): void {
    for (;;) {
      const index = this.#waiting.findIndex(({ socket }) => this.#owner === null || socket === this.#owner);
      if (index < 0) return;
      const [{ socket, query }] = this.#waiting.splice(index, 1);
      this.#run(socket, query);
    }
  }

  #run(socket: Socket, query: Buffer): void {
    const answer = this.#cluster.run(query, this.#owner === null && query[0] !== STARTUP);
    if (answer === null) {
      // As after the crash of any PostgreSQL, clients lose their connections and make new ones.
      this.close();
      return;
    }
    for (const message of messages(answer)) {
      if (message[0] === READY) this.#owner = message[5] === IDLE ? null : socket;
      if (message[0] === code('C') && message.includes('LISTEN', 5)) this.#listeners.add(socket);
      // A notification comes back with the query that caused it. It is what wakes an idle worker.
      if (message[0] !== NOTIFICATION) continue;
      for (const listener of this.#listeners) if (listener !== socket) listener.write(message);
    }
    socket.write(answer);
  }
}
