import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { refusal } from '../support/client.ts';
import { joute, serveOnAnyDatabase } from '../support/joute.ts';
import { scratch } from '../support/scratch.ts';
import { doing, greedy, runner } from '../support/strategies.ts';

let site;
beforeAll(async () => {
  site = await serveOnAnyDatabase();
});
afterAll(() => site.stop());

const FIELD = { A: greedy(0), B: greedy(2), C: greedy(3) };
const openingOf = ({ moves, opening = 0 }) => moves.slice(0, opening).join(' ');
const recordsOf = async (id) =>
  Promise.all((await site.matches(id)).map((match) => site.get(`/matches/${match.id}`)));

test("the first start's contest and a script's have mixed openings, and without them matches repeat", async () => {
  expect((await site.get('/contests/walle')).settings).toMatchObject({
    openings: 'mixed',
  });
  const made = await site.post('/contests', { slug: 'scripted', name: 'Scripted', game: 'walle' });
  expect(made.settings.openings).toBe('mixed');
  const { start } = await site.contest(FIELD, { openings: 'none', matchesPerPairing: 4, maxTurns: 16 });
  expect(await site.finished(await start())).toMatchObject({ matchesDone: 12, distinctMatches: 6 });
});

test('mixed openings are the same in every pairing, new in each tournament, and verified in the archive', async () => {
  const { slug, start } = await site.contest(FIELD, {
    openings: 'mixed',
    matchesPerPairing: 7,
    maxTurns: 16,
  });
  const friday = await start();
  expect(await site.finished(friday)).toMatchObject({ matchesDone: 21, distinctMatches: 21 });
  const byOpening = Map.groupBy(await recordsOf(friday), openingOf);
  const seatings = (records) => new Set(records.map(({ players }) => String(players))).size;
  expect(seatings(byOpening.get(''))).toBe(6);
  expect([...byOpening.values()].map(seatings).sort()).toEqual([3, 6, 6, 6]);

  await site.patch(`/contests/${slug}`, { sealed: true });
  const saturday = await start('saturday');
  expect(await site.finished(saturday)).toMatchObject({ distinctMatches: 21 });
  expect(await site.get(`/tournaments/${saturday}`, null)).toMatchObject({ distinctMatches: null });
  await site.post(`/tournaments/${saturday}/reveal`, { places: 3 });
  expect(new Set((await recordsOf(saturday)).map(openingOf)).intersection(byOpening)).toEqual(new Set(['']));

  const archive = join(scratch(), 'archive.zip');
  writeFileSync(archive, (await site.call('GET', `/contests/${slug}/archive.zip`)).bytes);
  expect(await joute(['verify', archive])).toMatchObject({ code: 0, stderr: '' });
});

test('a script that still gives pairedOpenings is refused, and its setting is not dropped in silence', async () => {
  const { slug } = await site.contest();
  const body = { settings: { pairedOpenings: true } };
  expect(refusal(await site.call('PATCH', `/contests/${slug}`, { body }))).toEqual([400, 'invalid-request']);
});

test('under mixed openings the ladder adds one, from both seats', async () => {
  const settings = { openings: 'mixed', practice: true, moveMs: 50 };
  const { slug, teams } = await site.contest({ A: doing(''), B: doing('') }, settings, 'tictactoe');
  await site.until(`/contests/${slug}/ladder`, { matchesDone: 28, matchesTotal: 28 });
  const { matches } = await site.get(`/contests/${slug}/ladder/matches?a=${teams.A.id}&b=${teams.B.id}`);
  const records = await Promise.all(
    matches.map(async ({ key }) => (await site.get(`/friendlies/${key}`)).record),
  );
  expect(records.map(({ opening = 0 }) => opening)).toEqual([0, 0, 2, 2]);
  expect(openingOf(records[2])).toBe(openingOf(records[3]));
  expect(records[2].players).toEqual(records[3].players.toReversed());
});

test('a fault that only a tournament would bring is a warning with its replay, in the kit too', async () => {
  const source = runner(0, 'console.log("mine");');
  const { teams } = await site.contest({ A: source, B: greedy(0) });
  expect(await site.verdict(teams.B.submission)).toMatchObject({ status: 'accepted', warnings: [] });
  const { status, warnings, warningReplays } = await site.verdict(teams.A.submission);
  expect([status, warnings.length]).toEqual(['accepted', 2]);
  const replay = (token) => site.get(`/friendlies/${warningReplays[1]}`, token);
  expect(await replay(teams.A.token)).toMatchObject({
    status: 'finished',
    record: { opening: 4, reason: 'illegal-move', logs: expect.arrayContaining(['mine\n']) },
  });
  expect((await replay(teams.B.token)).record.logs).not.toContain('mine\n');

  const cwd = scratch({ 'IATeam01.ts': source });
  const { code, stdout, stderr } = await joute(['check', 'IATeam01.ts', '--json', '--save', 'kept'], { cwd });
  expect([code, JSON.parse(stdout).warnings]).toEqual([0, warnings]);
  expect(await joute(['replay', /replay "(.+)"/.exec(stderr)[1]], { cwd })).toMatchObject({ code: 0 });
});

test.each([
  ['mixed', [0, 0, 4, 4, 4, 4, 4, 4, 4, 4]],
  [2, [4, 4, 4, 4]],
])('play and challenge take --openings %s, and draw the same ones', async (openings, lengths) => {
  const cwd = scratch({ 'A.ts': FIELD.A, 'B.ts': FIELD.B });
  const drawn = async (...words) => {
    const { stdout } = await joute(
      [...words, '--openings', openings, '--seed', 3, '--max-turns', 16, '--json'],
      { cwd },
    );
    return JSON.parse(stdout).matches;
  };
  const played = await drawn('play', 'A', 'B');
  expect(played.map(({ opening = 0 }) => opening)).toEqual(lengths);
  expect((await drawn('challenge', '.')).map(openingOf)).toEqual(played.map(openingOf));
});
