import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'node:path';
import { expect, test } from 'vitest';
import { joute } from '../support/joute.ts';
import { RELEASE } from '../support/released.ts';

test('the archive verifies, with its paired openings and its rejudge', async () => {
  const { code, stdout } = await joute(['verify', `${RELEASE}/archive.zip`, '--json']);
  expect(JSON.parse(stdout)).toMatchObject({
    verified: true,
    problems: [],
    tournaments: [{ matches: 24 }, { matches: 12, replaced: true }, { matches: 12 }],
  });
  expect(code).toBe(0);
});

test('the game folder passes its check', async () => {
  const { code, stdout } = await joute(['game', 'check', `${RELEASE}/pebbles`]);
  expect(stdout).toMatch(/^(ok .*\n)+$/);
  expect(code).toBe(0);
});

test.each(readdirSync(`${RELEASE}/records`))(
  '%s replays, and its seed gives the same matches',
  async (file) => {
    const path = `${RELEASE}/records/${file}`;
    const { name } = parse(file);
    const game = ['--game', name === 'pebbles' ? `${RELEASE}/pebbles` : name];
    expect(await joute(['replay', path, ...game])).toMatchObject({ code: 0 });

    const flags = ['--openings', 1, '--max-turns', 60, '--seed', 7, '--json'];
    const { stdout } = await joute(['play', 'lucid', 'random', ...game, ...flags]);
    const untimed = (text) => JSON.parse(text).matches.map(({ cpuMs, ...record }) => record);
    expect(untimed(stdout)).toEqual(untimed(readFileSync(path, 'utf8')));
  },
);
