// PGlite is one session, shared here among the connections of the server and the worker.
// @electric-sql/pglite-socket does this job message by message, which lets one connection's Bind
// meet another's Parse and returns rows of the wrong query. This runs each query whole.
import type { Socket } from 'node:net';
import { protocol } from '@electric-sql/pglite';
import type { Cluster } from './cluster.ts';
import {
  applicationIn,
  code,
  IDLE,
  messages,
  NOTIFICATION,
  PARSE,
  queryLength,
  READY,
  STARTUP,
} from './wire.ts';

const { serialize } = protocol;
const ROLLBACK = Buffer.from('Q\0\0\0\x0dROLLBACK\0', 'latin1');

interface Waiting {
  readonly socket: Socket;
  /** The name that its connection gave itself. */
  readonly application: string;
  readonly query: Buffer;
}

export class Gateway {
  readonly #cluster: Cluster;
  /** Each connection, with the names of the statements that it has prepared. */
  readonly #sockets = new Map<Socket, string[]>();
  readonly #listeners = new Set<Socket>();
  #waiting: Waiting[] = [];
  /** The connection that is inside a transaction. The others wait for it. */
  #owner: Socket | null = null;

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
  }

  accept(socket: Socket): void {
    const statements: string[] = [];
    this.#sockets.set(socket, statements);
    let unread: Buffer = Buffer.alloc(0);
    const append = appender();
    let application = '';
    socket.on('data', (chunk: Buffer) => {
      unread = append(unread, chunk);
      for (let length = queryLength(unread); length > 0; length = queryLength(unread)) {
        if (unread[0] === PARSE && unread[5] !== 0)
          statements.push(unread.toString('utf8', 5, unread.indexOf(0, 5)));
        const query = unread.subarray(0, length);
        if (query[0] === STARTUP) application = applicationIn(query);
        this.#waiting.push({ socket, application, query });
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
      this.#cluster.run(Buffer.concat([serialize.close({ type: 'S', name }), serialize.sync()]));
    this.#sockets.delete(socket);
    this.#listeners.delete(socket);
    this.#waiting = this.#waiting.filter((each) => each.socket !== socket);
    if (this.#owner !== socket) return;
    this.#owner = null;
    if (this.#cluster.run(ROLLBACK) === null) this.close();
    this.#runWaiting();
  }

  #runWaiting(): void {
    for (;;) {
      const index = this.#waiting.findIndex(({ socket }) => this.#owner === null || socket === this.#owner);
      if (index < 0) return;
      this.#run(this.#waiting.splice(index, 1)[0]);
    }
  }

  #run({ socket, application, query }: Waiting): void {
    const beginsTransaction = this.#owner === null && query[0] !== STARTUP;
    const answer = this.#cluster.run(query, beginsTransaction ? application : undefined);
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

/** A large upload comes in hundreds of chunks. Room is made ahead of them, so that it is not copied for each. */
function appender(): (unread: Buffer, chunk: Buffer) => Buffer {
  let room: Buffer = Buffer.alloc(0);
  let used = 0;
  return (unread, chunk) => {
    if (unread.length === 0) {
      room = Buffer.alloc(0);
      return chunk;
    }
    if (used + chunk.length > room.length) {
      room = Buffer.allocUnsafe(2 * unread.length + chunk.length);
      used = unread.copy(room);
    }
    used += chunk.copy(room, used);
    return room.subarray(used - unread.length - chunk.length, used);
  };
}
