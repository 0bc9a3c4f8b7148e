// Class lists and hand-ins as course platforms export them. Each folder's expected.json says what they must give.
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { formOf } from '../support/client.ts';
import { serveOnAnyDatabase } from '../support/joute.ts';
import { runner } from '../support/strategies.ts';

const read = (path) => readFileSync(`${process.env.JOUTE_REFERENCE}/inputs/${path}`);
const expectedIn = (folder) => Object.entries(JSON.parse(read(`${folder}/expected.json`)));

let site;
beforeAll(async () => {
  site = await serveOnAnyDatabase();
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

const importing = (slug, name) =>
  site.call('POST', `/contests/${slug}/teams/import`, { body: formOf({ [name]: read(`people/${name}`) }) });

test.each(expectedIn('people').filter(([name]) => name.endsWith('.csv')))('%s', async (name, expected) => {
  const { body } = await importing((await site.contest()).slug, name);
  const eachTeam = (partOf) => Object.fromEntries(body.teams.map((team) => [team.name, partOf(team)]));
  const { or: _, ...wanted } = expected;
  expect(
    body.error
      ? { error: body.error.code }
      : {
          teams:
            typeof wanted.teams === 'number'
              ? body.teams.length
              : eachTeam(({ members }) => members.map((each) => each.name)),
          numbers: eachTeam(({ number }) => number),
          withoutTeam: body.withoutTeam,
        },
  ).toEqual(expect.objectContaining(wanted));
});

test("both gradebooks get each student's total, and no other change", async () => {
  const { slug, start } = await site.contest({}, { matchesPerPairing: 2, maxTurns: 40, topPoints: 7 });
  await site.patch(`/contests/${slug}/stages/saturday`, { weight: 0.5 });
  const { teams } = (await importing(slug, 'roster.csv')).body;
  for (const [index, team] of teams.entries()) await site.upload({ ...team, slug }, runner(index));
  const { standings } = await site.finished(await start('saturday'));
  const points = teams.map(({ name }) => String(standings.find(({ team }) => team === name).points / 2));
  expect(new Set(points).size).toBe(3);
  for (const [name, column, cell, mark] of [
    ['canvas.csv', 'Tournament (902)', /(?<=^"(?!Student).*",(?:[^,]*,){5})/gm, '.'],
    ['moodle-fr.csv', 'Devoir : Tournoi (Brut)', /-(?=\r)/g, ','],
  ]) {
    const file = read(`gradebooks/${name}`);
    const { bytes } = await site.call(
      'POST',
      `/contests/${slug}/gradebook?column=${encodeURIComponent(column)}`,
      {
        body: formOf({ [name]: file }),
      },
    );
    const left = [...points];
    expect(String(Buffer.from(bytes))).toBe(
      String(file).replace(cell, () => left.shift().replace('.', mark)),
    );
    expect(left).toEqual([]);
  }
});
