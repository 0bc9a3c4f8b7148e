// Ordinary files. Line 1 of each says what must happen.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { joute } from '../support/joute.ts';

const folder = `${process.env.JOUTE_REFERENCE}/inputs/strategies`;

test.each(readdirSync(folder))('%s', async (name) => {
  const mustPlay = readFileSync(`${folder}/${name}`, 'utf8').startsWith('// Must play without a fault');
  expect(JSON.parse((await joute(['check', `${folder}/${name}`, '--json'])).stdout)).toMatchObject({
    accepted: true,
    warnings: mustPlay ? [] : [expect.stringContaining('from an opening')],
  });
});
