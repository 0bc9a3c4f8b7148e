import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { scratch } from '../../../test/support/scratch.ts';
import { zipOf } from '../../../test/support/zips.ts';
import { Archive } from './archive.ts';

async function opened(bytes) {
  const archive = await Archive.open(join(scratch({ 'a.zip': bytes }), 'a.zip'));
  onTestFinished(() => archive[Symbol.asyncDispose]());
  return archive;
}

test('it lists files as any system zips them, and a repeated name twice', async () => {
  const zip = zipOf({ 'site/': '', 'old\\': '', 'site\\é.js': 'é', same1: 'first', same2: '', empty: '' });
  const archive = await opened(Buffer.from(zip.toString('latin1').replaceAll('same2', 'same1'), 'latin1'));
  expect(archive.names).toEqual(['site/é.js', 'same1', 'same1', 'empty']);
  const texts = await Promise.all(archive.names.map((name) => text(archive.read(name))));
  expect(texts).toEqual(['é', 'first', 'first', '']);
  await expect(text(archive.read('other'))).rejects.toThrow('other is missing.');
});

test('a large file comes in pieces, and a reader may stop early', async () => {
  const large = randomBytes(3_000_000);
  const archive = await opened(zipOf({ large }));
  for await (const piece of archive.read('large')) {
    expect(piece.length).toBeLessThan(large.length / 2);
    break;
  }
  expect(large.equals(await buffer(archive.read('large')))).toBe(true);
});

test.each([
  ['its header', (zip) => zip.fill(0, 0, 4)],
  ['its packed bytes', (zip) => zip.fill(255, 31, 40)],
  ['its size', (zip) => [22, zip.lastIndexOf('PK\x01\x02') + 24].map((at) => zip.writeUInt32LE(5, at))],
])('a file is damaged if %s changed', async (_, damage) => {
  const zip = zipOf({ a: 'some words '.repeat(999) });
  damage(zip);
  await expect(text((await opened(zip)).read('a'))).rejects.toThrow(/^a is damaged \(.+\)\.$/);
});

test('what cannot be opened is explained', async () => {
  for (const bytes of ['', 'words', zipOf({ a: 'a' }).subarray(0, -9), zipOf({ '../a': 'a' })])
    await expect(opened(bytes)).rejects.toThrow('is not a zip file');
  for (const path of [scratch(), join(scratch(), 'none.zip')])
    await expect(Archive.open(path)).rejects.toThrow(`Cannot read ${path}: `);
});
