// A report, where it meets seals, rejudges, erasure, settings and the queue.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { openDatabase } from '#store/database.ts';
import { mayPractise } from '#store/tasks.ts';
import { formOf } from '../support/client.ts';
import { serveOnAnyDatabase } from '../support/joute.ts';
import { RELEASE } from '../support/released.ts';
import { scratch } from '../support/scratch.ts';
import { sql } from '../support/sql.ts';
import { doing } from '../support/strategies.ts';

const FIRST = 'export const decidePlay = (state: any) => state.legalMoves()[0];';
const PERFECT = `import { alphaBeta } from 'joute/search';
export const decidePlay = (state: any) => alphaBeta(state, { evaluate: () => 0, maxDepth: 5 }).move;`;
/** It passes its check, and crashes in a stage whose turn cap is 8. */
const crashing = (words) =>
  doing(`if (state.turnsLeft + state.history.length === 8) throw new Error('${words}');`);

/** An organizer's game with bugs that no match meets. Its measure reads only seat 0, and has no advice. */
function buggyGame() {
  const folder = `${scratch()}/pebbles`;
  cpSync(`${RELEASE}/pebbles`, folder, { recursive: true });
  const insert = (file, before, code) =>
    writeFileSync(
      `${folder}/${file}`,
      readFileSync(`${folder}/${file}`, 'utf8').replace(before, `${code}, $&`),
    );
  insert('game.ts', 'board: ', 'advantage: ({ none }) => none.figure');
  const read = '({ none }, _, seat) => (seat === 0 ? 1 : none.figure)';
  insert(
    'picture.ts',
    'text: ',
    `measures: { bug: { read: ${read}, advise: (figure) => figure.none.text } }`,
  );
  return folder;
}

let site;
beforeAll(async () => {
  site = await serveOnAnyDatabase({ words: ['--game', buggyGame()] });
});
afterAll(() => site.stop());

/** The report as the team reads it, or as an organizer does if it is given that token. */
function ready(team, token = team.token) {
  const read = async () => {
    const report = await site.get(`/submissions/${team.submission}/report`, token);
    expect(report.status).toBe('ready');
    return report;
  };
  return vi.waitFor(read, { timeout: 120_000, interval: 200 });
}

const contestOf = (entries, settings) =>
  site.contest(entries, { matchesPerPairing: 4, ...settings }, 'tictactoe');
const digestsOf = ({ submission }) =>
  sql(
    site,
    `SELECT "matchId", coaching, xmin::text FROM "Digest" WHERE "submissionId" = ${submission} ORDER BY 1`,
  );

test('a sealed final, and the ladder meanwhile, leave no trace in a report until the reveal', async () => {
  const { slug, teams, start } = await contestOf({ Own: FIRST, Rival: PERFECT }, { practice: true });
  await ready(teams.Rival);
  const withLadder = await ready(teams.Own);
  const house = (await site.get(`/submissions/${teams.Own.submission}/practice`)).matches;
  expect(withLadder.matches).toBe(house.length + 2);

  await site.patch(`/contests/${slug}`, { sealed: true });
  const { id } = await site.finished(await start('saturday'));
  const sealed = await ready(teams.Own);
  expect(sealed.matches).toBe(house.length);
  expect((await ready(teams.Own, site.token)).matches).toBe(house.length + 2 + 4);
  expect(await ready(teams.Own)).toEqual(sealed);
  expect(JSON.stringify(sealed)).not.toContain('Rival');

  await site.post(`/tournaments/${id}/reveal`, { places: 2 });
  expect(await ready(teams.Own)).toEqual(await ready(teams.Own, site.token));
});

test('a report is worked out once, and anew for a match that is rejudged', async () => {
  const { teams, start } = await contestOf({ Own: FIRST, Rival: PERFECT });
  const { id } = await site.finished(await start());
  const report = await ready(teams.Own);
  expect(report).toMatchObject({ matches: 4, losses: 4, bySeat: [{ losses: 2 }, { losses: 2 }] });
  const stored = await digestsOf(teams.Own);
  expect(await ready(teams.Own)).toEqual(report);
  expect(await digestsOf(teams.Own)).toEqual(stored);

  // The copy that a rejudge plays is given another result, as if the first had been a machine's lie.
  const { match } = report.mistakes[0].replay.from;
  const rejudge = await site.post(`/tournaments/${id}/rejudges`, { match });
  await site.until(`/tournaments/${id}/rejudges`, { rejudges: [{ matchesDone: 1 }] });
  const record = await site.get(`/matches/${match}`);
  const seat = record.players.indexOf('Own');
  const moves = record.moves.slice(0, 1 - seat);
  const won = { ...record, moves, seats: [0, 1].slice(0, 2 - seat), winner: seat, reason: 'crash' };
  await sql(
    site,
    `UPDATE "Match" SET winner = ${seat}, reason = 'crash', record = $$${JSON.stringify({ ...won, detail: 'a secret of the rival' })}$$ WHERE "originalId" = ${match}`,
  );
  expect(await ready(teams.Own)).toEqual(report);
  await site.post(`/rejudges/${rejudge.id}/apply`);
  const after = await ready(teams.Own);
  expect(after).toMatchObject({ matches: 4, losses: 3, faults: [] });
  expect(after.mistakes.map(({ replay }) => replay.from.match)).not.toContain(match);
  expect(JSON.stringify([after, await digestsOf(teams.Own)])).not.toContain('a secret');
});

test('an organizer turns the mistakes off, and the patterns stay', async () => {
  const { slug, teams, start } = await contestOf({ Own: FIRST, Rival: PERFECT }, { coach: false });
  await site.finished(await start());
  expect(await ready(teams.Own)).toMatchObject({ losses: 4, mistakes: [] });
  expect((await digestsOf(teams.Own)).map(({ coaching }) => coaching)).toEqual(Array(4).fill('unasked'));

  await site.patch(`/contests/${slug}`, { settings: { coach: true } });
  const [{ better }] = (await ready(teams.Own)).mistakes;
  expect(better).toBeTypeOf('string');
  await site.patch(`/contests/${slug}`, { settings: { coach: false } });
  const { mistakes, findings } = await ready(teams.Own);
  expect([mistakes, findings.filter(({ kind }) => kind === 'mistake')]).toEqual([[], []]);
});

test('the patterns come while a tournament has every core, and the mistakes after it', async () => {
  const { teams, start } = await contestOf({ Own: FIRST, Rival: PERFECT });
  await site.finished(await start());
  const release = await site.occupyWorkers();
  const path = `/submissions/${teams.Own.submission}`;
  expect(await site.get(`${path}/report`)).toMatchObject({ status: 'working', losses: 4, mistakes: [] });

  // A coach that the platform has given up on says nothing about the upload, and holds up no report.
  await sql(
    site,
    `UPDATE "Task" SET stuck = true, problem = 'x' WHERE "submissionId" = ${teams.Own.submission}`,
  );
  expect(await site.get(`${path}/report`)).toMatchObject({ status: 'ready', mistakes: [] });
  expect(await site.get(path)).toMatchObject({ status: 'accepted', said: null, place: null });
  const [problem] = (await site.get(`/contests/${teams.Own.slug}/overview`)).problems;
  await site.post(`/friendlies/${problem.id}/retry`);
  // A worker gives way only to a tournament whose game it has.
  const db = openDatabase(site.databaseUrl);
  const answers = [
    await mayPractise(db, problem.id, ['walle']),
    await mayPractise(db, problem.id, ['chess']),
  ];
  await db.$disconnect();
  expect(answers).toEqual([false, true]);
  await release();
  expect((await ready(teams.Own)).mistakes).not.toEqual([]);
});

test("a game whose measure and advantage throw still has its report's counts", async () => {
  const sticks = 'export const decidePlay = (state: any) => String((state.board.sticks() + 3) % 4 || 1);';
  const clumsy = `export const decidePlay = (state: any) => {
    const best = String((state.board.sticks() + 3) % 4);
    const moves = state.legalMoves().filter((move: string) => move !== best);
    return moves[Math.floor(Math.random() * moves.length)] ?? '1';
  };`;
  const settings = { matchesPerPairing: 30, rules: { sticks: 40 } };
  const { slug, teams, start } = await site.contest({ Own: clumsy, Rival: sticks }, settings, 'pebbles');
  await site.finished(await start());
  expect(await ready(teams.Own)).toMatchObject({ matches: 30, losses: 30, mistakes: [] });
  expect(JSON.stringify((await site.get(`/contests/${slug}/overview`)).problems)).toContain('figure');
});

test("an erasure takes a student's name out of a stored fault", async () => {
  const { slug, teams, start } = await contestOf({ Rival: PERFECT });
  const roster = formOf({ 'roster.csv': 'team,name,email\nOwn,Ann Zephyr,zephyr@example.org' });
  const [team] = (await site.post(`/contests/${slug}/teams/import`, roster)).teams;
  const own = { ...team, slug };
  own.submission = await site.upload(own, crashing('no more'), 'zephyr.ts');
  await site.verdict(own.submission);
  await site.patch(`/contests/${slug}/stages/friday`, { settings: { maxTurns: 8 } });
  await site.finished(await start());
  const detailOf = async () => (await ready(own, site.token)).faults.map(({ detail }) => detail).join();
  expect(await detailOf()).toMatch(/no more.*zephyr\.ts/s);
  expect(JSON.stringify(await ready(teams.Rival))).not.toMatch(/no more|zephyr/);

  await site.post(`/contests/${slug}/erase-people`);
  expect(JSON.stringify(await sql(site, 'SELECT facts FROM "Digest"'))).not.toContain('zephyr');
  expect(await detailOf()).toMatch(/no more.*IATeam\d+\.ts/s);
});
