import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openDatabase } from '#store/database.ts';
import { startEmbedded } from '#store/embedded/embedded.ts';
import { migratedData } from '../../../test/support/joute.ts';
import { ConnectionRush } from './connection-rush.ts';

test('the connections that are waiting are let in before the database is asked anything more', async () => {
  const embedded = await startEmbedded(migratedData());
  const rush = new ConnectionRush();
  const db = openDatabase(embedded.url, { giveWay: rush.giveWay });
  const server = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => db.$disconnect().then(embedded.close));
  onTestFinished(() => server.close());
  // The clock stands still, so that the machine's speed does not matter.
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => vi.useRealTimers());
  await Promise.all([once(server, 'listening'), db.contest.count()]);
  rush.watch(server);

  let accepted = 0;
  server.on('connection', (socket) => {
    accepted++;
    socket.end();
  });
  for (let count = 0; count < 60; count++) connect(server.address().port, '127.0.0.1').resume();
  await once(server, 'connection');
  await db.contest.count();
  expect(accepted).toBe(60);
});
