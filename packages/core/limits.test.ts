import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LIMITS } from './limits.ts';

test('docs/limits.md states each limit', () => {
  const UNITS = { Bytes: { MB: 2 ** 20, KB: 1024 }, Ms: { s: 1000, minutes: 60_000 } };
  const cells = readFileSync('docs/limits.md', 'utf8').matchAll(/\| (\d+) ?(\w*)[^|]*\|.*\|$/gm);
  const stated = [...cells].map(([, count, unit]) => [Number(count), unit]);
  for (const [name, value] of Object.entries(LIMITS)) {
    const units = UNITS[/Bytes$|Ms$/.exec(name)?.[0]];
    expect(
      stated.map(([count, unit]) => count * (units ? units[unit] : 1)),
      name,
    ).toContain(value);
  }
});
