// Strategies that import binary files.
import { crc32 } from 'node:zlib';
import { expect, test } from 'vitest';
import { doing } from '../../test/support/strategies.ts';
import { fileOf, table } from '../../test/support/table.ts';
import { zipOf } from '../../test/support/zips.ts';
import { compileStrategy } from './compile.ts';

const { play } = table();
const zipped = async (files) => ({
  name: 'Z',
  strategy: await compileStrategy(fileOf(zipOf(files), 'bot.zip')),
});

test('a binary file is one array in a match, and a new one in the next', async () => {
  const net = Buffer.from(Array.from({ length: 300_000 }, (_, index) => crc32(String(index))));
  const sum = net.reduce((total, byte, index) => total + byte * index, 0);
  const bot = await zipped({
    'IATeam01.ts': doing(
      `console.log(net.constructor.name, net === again, net.reduce((total, byte, index) => total + byte * index, 0), none.length, [...lines]);
       net.fill(0);`,
      `import net from './data/net.bin'; import none from './none.dat'; import lines from './lines.txt';
       import { again } from './data/again';`,
    ),
    'data/again.ts': "export { default as again } from './net.bin';",
    'data/net.bin': net,
    'none.dat': '',
    'lines.txt': '\n\n',
  });
  for (const seed of [1, 2]) {
    const { logs, detail } = await play(bot, { maxTurns: 3, seed });
    expect([logs[0], logs[2]], detail).toEqual([
      `Uint8Array true ${sum} 0 [10,10]\n`,
      'Uint8Array true 0 0 [10,10]\n',
    ]);
  }
});
