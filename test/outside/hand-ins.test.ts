// Hand-ins whose names mislead, in a contest made from people/roster.csv. expected.json says what they must give.
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { formOf } from '../support/client.ts';
import { serveOnAnyDatabase } from '../support/joute.ts';

const read = (name) => readFileSync(`${process.env.JOUTE_REFERENCE}/inputs/people/${name}`);
const HAND_INS = Object.entries(JSON.parse(read('expected.json'))).filter(([name]) => name.endsWith('.zip'));

let site;
beforeAll(async () => {
  site = await serveOnAnyDatabase();
});
afterAll(() => site.stop());

test.each(HAND_INS)('%s', async (name, { team, firstMove, begins = '' }) => {
  const { slug } = await site.contest({}, {}, 'tictactoe');
  const { teams } = await site.post(
    `/contests/${slug}/teams/import`,
    formOf({ 'roster.csv': read('roster.csv') }),
  );
  const { files } = await site.post(`/contests/${slug}/collect`, formOf({ [name]: read(name) }, 'files'));
  const taken = files.filter(({ submission }) => submission !== undefined);
  expect(taken.map((file) => file.team.name)).toEqual([team]);
  const [{ submission }] = taken;
  expect((await site.verdict(submission)).status).toBe('accepted');
  const [{ text }] = (await site.get(`/submissions/${submission}/files`)).files;
  expect(text.slice(0, begins.length)).toBe(begins);
  if (firstMove === undefined) return;
  const { token } = teams.find((each) => each.name === team);
  const { key } = await site.post(`/contests/${slug}/advice`, {}, token);
  await site.until(`/friendlies/${key}`, { status: 'finished', record: { moves: [firstMove] } });
});
