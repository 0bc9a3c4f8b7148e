import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'node:path';
import { expect, test } from 'vitest';
import { joute } from '../support/joute.ts';
import { RELEASE, SECOND_RELEASE } from '../support/released.ts';

test('the archive verifies, with its paired openings and its rejudge', async () => {
  const { code, stdout } = await joute(['verify', `${RELEASE}/archive.zip`, '--json']);
  expect(JSON.parse(stdout)).toMatchObject({
    verified: true,
    problems: [],
    tournaments: [{ matches: 24 }, { matches: 12, replaced: true }, { matches: 12 }],
  });
  expect(code).toBe(0);
});

test.each([
  ['archive.zip', 5],
  ['poker-archive.zip', 2],
])('%s, in format 2, verifies', async (name, length) => {
  const { code, stdout } = await joute(['verify', `${SECOND_RELEASE}/${name}`, '--json']);
  expect(JSON.parse(stdout)).toMatchObject({ verified: true, problems: [], tournaments: { length } });
  expect(code).toBe(0);
});

test('the game folder passes its check', async () => {
  const { code, stdout } = await joute(['game', 'check', `${RELEASE}/pebbles`]);
  expect(stdout).toMatch(/^(ok .*\n)+$/);
  expect(code).toBe(0);
});

const recordsOf = (release) => readdirSync(`${release}/records`).map((file) => [parse(file).name, release]);
/** The players and the cap on turns with which a game's records were made. */
const PLAYED = {
  leduc: ['random', 'random', '--max-turns', 60],
  snakes: ['random', 'random', '--max-turns', 20],
  2048: ['random', '--max-turns', 20],
};

test.each([RELEASE, SECOND_RELEASE].flatMap(recordsOf))(
  'the records of %s replay, and their seed gives the same matches',
  async (name, release) => {
    const path = `${release}/records/${name}.json`;
    const game = ['--game', name === 'pebbles' ? `${RELEASE}/pebbles` : name];
    expect(await joute(['replay', path, ...game])).toMatchObject({ code: 0 });

    const played = PLAYED[name] ?? ['lucid', 'random', '--max-turns', 60];
    const { stdout } = await joute(['play', ...played, ...game, '--openings', 1, '--seed', 7, '--json']);
    const untimed = (text) => JSON.parse(text).matches.map(({ cpuMs, ...record }) => record);
    expect(untimed(stdout)).toEqual(untimed(readFileSync(path, 'utf8')));
  },
);
