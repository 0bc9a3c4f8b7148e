// Class lists and hand-ins as course platforms export them. Each folder's expected.json says what they must give.
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { formOf } from '../support/client.ts';
import { serve } from '../support/joute.ts';

const read = (path) => readFileSync(`${process.env.JOUTE_REFERENCE}/inputs/${path}`);
const expectedIn = (folder) => Object.entries(JSON.parse(read(`${folder}/expected.json`)));

let site;
beforeAll(async () => {
  site = await serve();
});
afterAll(() => site.stop());

test.each(expectedIn('class-lists'))('%s', async (name, { teams, withoutTeam = 0 }) => {
  const { slug } = await site.contest();
  const { body } = await site.call('POST', `/contests/${slug}/teams/import`, {
    body: formOf({ [name]: read(`class-lists/${name}`) }),
  });
  if (teams === null) return expect(body.error.message).toMatch(/Row 2 .* row 3/);
  expect(body.teams.map((team) => ({ ...team, members: team.members.length }))).toMatchObject(teams);
  expect(body.withoutTeam).toHaveLength(withoutTeam);
});

test.each(expectedIn('hand-ins'))('%s', async (name, numbers) => {
  const { slug } = await site.contest({ Castors: null, Loutres: null });
  const { files } = await site.post(
    `/contests/${slug}/collect?preview=1`,
    formOf({ [name]: read(`hand-ins/${name}`) }, 'files'),
  );
  expect(files.map(({ team, fate }) => [team?.number, fate])).toEqual(
    numbers.map((number) => [number, 'new']),
  );
});
