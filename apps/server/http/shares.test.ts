import { EventEmitter } from 'node:events';
import { expect, test } from 'vitest';
import { LIMITS } from '#core/limits.ts';
import { Shares } from './shares.ts';

test('while too much waits to be stored, each team may send two files and no third', async () => {
  const shares = new Shares();
  const size = LIMITS.uploadMb * 2 ** 20;
  const request = { complete: true, headers: { 'content-length': size } };
  const send = (team, stored, response = new EventEmitter()) =>
    shares.upload(team, request, response, async () => stored);
  const database = Promise.withResolvers();
  const waiting = Array.from({ length: LIMITS.unstoredBytes / size }, () => send('Ants', database.promise));
  await expect(send('Ants')).rejects.toMatchObject({ status: 429 });
  const cutOff = new EventEmitter();
  waiting.push(send('Bees', database.promise), send('Bees', database.promise, cutOff));
  await expect(send('Bees')).rejects.toMatchObject({ status: 429 });
  cutOff.emit('close');
  await send('Bees');

  database.reject(new Error('The database is away'));
  await Promise.allSettled(waiting);
  await expect(Promise.all([send('Ants'), send('Ants'), send('Ants')])).resolves.toHaveLength(3);
});
