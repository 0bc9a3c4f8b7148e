import { gzipSync, zstdCompressSync } from 'node:zlib';
import { createTar } from 'nanotar';
import { expect, test } from 'vitest';
import { RAR, zipOf } from '../../../test/support/zips.ts';
import { openProject } from './upload.ts';

const CODE = 'export const decidePlay = () => "a";';
const TAR = createTar([{ name: 'bot.ts', data: CODE }]);

test.each([
  ['RAR', RAR],
  ['7z', Buffer.from('377abcaf271c0004', 'hex')],
  ['tar', TAR],
  ['gzip', gzipSync(TAR)],
  ['Zstandard', zstdCompressSync(TAR)],
  ['bzip2', Buffer.from('425a6839314159265359c1c080e2000001410000', 'hex')],
  ['xz', Buffer.from('fd377a585a000004', 'hex')],
])('an archive in the %s format is named, whatever it is called', async (kind, bytes) => {
  for (const fileName of ['bot.rar', 'bot.zip', 'bot.ts', 'bot.py'])
    await expect(openProject({ fileName, bytes })).rejects.toThrow(
      `${fileName} is an archive in the ${kind} format, and Joute opens only zips. Extract its files`,
    );
});

test('text is never taken for one, and a project may have one among its data', async () => {
  const text = await openProject({ fileName: 'bot.ts', bytes: Buffer.from(`//  1AY&SY\n${CODE}`) });
  expect(text.entry).toBe('bot.ts');
  const bytes = zipOf({ 'bot.ts': CODE, 'book.gz': gzipSync('{}') });
  expect([...(await openProject({ fileName: 'bot.zip', bytes })).files.keys()]).toEqual([
    'bot.ts',
    'book.gz',
  ]);
});
