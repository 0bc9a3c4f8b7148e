// Strategies that misbehave. Line 1 of each lists the faults that are right for it.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { faultsOf } from '#core/match/record.ts';
import { runner } from '../support/strategies.ts';
import { table } from '../support/table.ts';

const folder = `${process.env.JOUTE_REFERENCE}/runaway`;
// packages/sandbox/containment.slow.test.ts tries each kind of misbehaviour under the watchdog too.
const { play } = table();

test.each(readdirSync(folder))('%s', async (name) => {
  const source = readFileSync(`${folder}/${name}`, 'utf8');
  const record = await play(source, { second: runner(10) });
  expect(faultsOf(record)[0]?.seat).not.toBe(1);
  expect(source.split('\n')[0].split(' ')).toContain(
    faultsOf(record)[0]?.seat === 0 ? record.reason : 'none',
  );
  expect(Math.max(...record.cpuMs)).toBeLessThan(2000);
});
