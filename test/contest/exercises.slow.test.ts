import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { legalMovesOf, sightOf } from '#core/game/progress.ts';
import { LIMITS } from '#core/limits.ts';
import { replayRecord } from '#core/match/replay.ts';
import { openDatabase } from '#store/database.ts';
import { saveAnswer } from '#store/exercises.ts';
import { waitingRequests } from '../../apps/server/judging/backlog.ts';
import { formOf, refusal } from '../support/client.ts';
import { serveOnAnyDatabase } from '../support/joute.ts';
import { sql } from '../support/sql.ts';
import { doing, runner } from '../support/strategies.ts';

const FIRST = doing('return state.legalMoves()[0];');
const LAST = doing('return state.legalMoves().at(-1);');

let site;
beforeAll(async () => {
  site = await serveOnAnyDatabase();
});
afterAll(() => site.stop());

const keep = (team, from, id = team.submission) =>
  site.call('POST', `/submissions/${id}/exercises`, { token: team.token, body: { from } });
const listOf = async (team) => (await site.get(`/contests/${team.slug}/exercises`, team.token)).exercises;
const answersAt = async (path) =>
  (await site.until(`${path}/exercises`, { status: 'ready' })).exercises.map(({ answer }) => answer);
const answersOf = async (team, source, fileName) =>
  answersAt(`/submissions/${await site.upload(team, source, fileName)}`);
const sendTry = (team, source) =>
  site.post(`/contests/${team.slug}/tries?house=random`, formOf({ 'draft.ts': source }), team.token);

/**
 * Plays a tournament of Own against Rival. `plant` makes a mistake of any of Own's turns in it, so that these tests choose
 * their positions. The browser's test of a team's night keeps one that the coach has found.
 */
async function play(game, { own = FIRST, rival = FIRST, ...settings } = {}) {
  const entries = { Own: own, Rival: rival };
  const { slug, teams, start } = await site.contest(
    entries,
    { matchesPerPairing: 2, coach: false, ...settings },
    game,
  );
  const tournament = (await site.finished(await start())).id;
  await site.until(`/submissions/${teams.Own.submission}/report`, { status: 'ready' });
  await site.patch(`/contests/${slug}`, { settings: { coach: true } });
  const { id } = (await site.matches(tournament)).find(({ teamIds }) => teamIds[1] === teams.Own.id);
  const rules = (await import(`#games/${game}/game.ts`)).default;
  const replay = replayRecord(rules, await site.get(`/matches/${id}`));

  async function plant(ownTurn, choose = (moves) => moves.slice(-1)) {
    const turn = [...replay.turns.keys()].filter((each) => replay.turns[each].some(({ seat }) => seat === 1))[
      ownTurn
    ];
    const good = choose(legalMovesOf(replay.rules, replay.steps[turn], 1));
    const mistake = {
      ...{ kind: 'drop', seat: 1, turn, good, better: good[0] },
      moves: replay.turns.slice(0, turn).flatMap((plays) => plays.map(({ move }) => move)),
      position: sightOf(replay.rules, replay.steps[turn], 1).position,
      played: replay.turns[turn].find(({ seat }) => seat === 1).move,
    };
    await sql(
      site,
      `UPDATE "Digest" SET coaching = 'done', mistake = $json$${JSON.stringify(mistake)}$json$
       WHERE "matchId" = ${id} AND "submissionId" = ${teams.Own.submission}`,
    );
    return mistake;
  }
  return { ...teams, slug, tournament, from: { match: id }, plant };
}

describe('an exercise', () => {
  test('is kept once, names nobody, and is answered once by each upload and try', async () => {
    const { Own, Rival, from, plant, tournament } = await play('tictactoe');
    expect(await site.get(`/submissions/${Own.submission}/exercises`)).toEqual({
      status: 'ready',
      exercises: [],
    });
    expect(refusal(await keep(Own, from))).toEqual([404, 'not-found']);
    await plant(1);
    const [{ body: exercise }, again] = await Promise.all([keep(Own, from), keep(Own, from)]);
    expect(exercise).toMatchObject({
      ...{ seat: 1, played: '3', good: ['8'], isOutdated: false },
      record: { moves: ['0', '1', '2'], opening: 3, players: ['', ''], logs: [] },
    });
    expect([again.body, await listOf(Own), await listOf(Rival)]).toEqual([exercise, [exercise], []]);
    expect(refusal(await keep(Rival, from))).toEqual([404, 'not-found']);

    const { id: rejudge } = await site.post(`/tournaments/${tournament}/rejudges`, from);
    await site.until(`/tournaments/${tournament}/rejudges`, { rejudges: [{ preview: expect.anything() }] });
    await site.post(`/rejudges/${rejudge}/apply`);
    expect(await listOf(Own)).toEqual([exercise]);

    expect(await answersAt(`/submissions/${Own.submission}`)).toEqual([
      { isRight: false, move: '3', fault: null, detail: '' },
    ]);
    const recalling = doing('return state.legalMoves().at(turns++ === 1 ? -1 : 0);', 'let turns = 0;');
    expect(await answersOf(Own, recalling)).toMatchObject([{ isRight: true, move: '8' }]);
    const faults = { "return 'a\\0b';": 'illegal-move', "throw new Error('\\0');": 'crash' };
    for (const [body, fault] of Object.entries(faults)) {
      const { key } = await sendTry(Own, doing(body));
      expect(await answersAt(`/friendlies/${key}`)).toEqual([
        { isRight: false, move: null, fault, detail: expect.stringContaining('u0000') },
      ]);
    }
    const { key } = await sendTry(Own, LAST);
    expect(await answersAt(`/friendlies/${key}`)).toMatchObject([{ isRight: true }]);
    expect(await answersAt(`/friendlies/${(await sendTry(Own, '{')).key}`)).toEqual([]);
    expect(await answersOf(Own, '{')).toEqual([null]);
    expect(await sql(site, `SELECT 1 FROM "Answer" WHERE "exerciseId" = ${exercise.id}`)).toHaveLength(5);

    const remove = ({ token }) => site.call('DELETE', `/exercises/${exercise.id}`, { token });
    expect(refusal(await remove(Rival))).toEqual([404, 'not-found']);
    expect((await remove(Own)).body).toEqual({ id: exercise.id });
    expect([await listOf(Own), await answersAt(`/friendlies/${key}`)]).toEqual([[], []]);
  });

  test('is not kept from a sealed match, nor kept, asked or shown while the coach is off', async () => {
    const { Own, slug, from, plant, tournament } = await play('tictactoe');
    await plant(0);
    await sql(site, `UPDATE "Tournament" SET sealed = true WHERE id = ${tournament}`);
    expect(refusal(await keep(Own, from))).toEqual([404, 'not-found']);
    await sql(site, `UPDATE "Tournament" SET sealed = false WHERE id = ${tournament}`);
    const { body: exercise } = await keep(Own, from);

    await site.patch(`/contests/${slug}`, { settings: { coach: false } });
    expect(refusal(await keep(Own, from))).toEqual([409, 'no-coach']);
    const { key } = await sendTry(Own, LAST);
    await site.until(`/friendlies/${key}`, { status: 'finished' });
    expect([await listOf(Own), await answersAt(`/submissions/${Own.submission}`)]).toEqual([[], []]);
    await site.patch(`/contests/${slug}`, { settings: { coach: true } });
    expect([await listOf(Own), await answersAt(`/friendlies/${key}`)]).toEqual([[exercise], []]);

    // A game may lose a setting with no new version.
    for (const [before, after] of [
      ['"rules":{', '"rules":{"gone":1,'],
      ['"gone":1,', ''],
      ['"gameVersion":1', '"gameVersion":0'],
    ]) {
      await sql(
        site,
        `UPDATE "Exercise" SET content = replace(content, '${before}', '${after}') WHERE id = ${exercise.id}`,
      );
      if (after === '') continue;
      expect(await listOf(Own)).toMatchObject([{ isOutdated: true }]);
      expect(await answersAt(`/submissions/${Own.submission}`)).toEqual([null]);
      expect(await answersAt(`/friendlies/${(await sendTry(Own, LAST)).key}`)).toEqual([null]);
    }
  });

  test("counts in a try's longest time, and takes only the first answer of a task that exists", async () => {
    const { Own, from, plant } = await play('tictactoe', { moveMs: 100, maxTurns: 9 });
    await plant(0);
    const { body: exercise } = await keep(Own, from);
    const db = openDatabase(site.databaseUrl);
    // No worker sees a task that is gone before its transaction ends.
    await db.$transaction(async (tx) => {
      const { contestId } = await tx.team.findUnique({ where: { id: Own.id } });
      const subject = { contestId, teamId: Own.id, matchId: from.match, draft: new Uint8Array(1) };
      const { id } = await tx.task.create({ data: { kind: 'request', priority: 1, ...subject } });
      expect(await waitingRequests(tx, ['tictactoe'])).toMatchObject([
        { id, worstMs: 900 + LIMITS.recallMs + 200 },
      ]);
      const save = (task, move) =>
        saveAnswer(tx, task, exercise.id, { isRight: false, move, fault: null, detail: '' });
      await save(id + 1, 'no task');
      await save(id, 'first');
      await save(id, 'second');
      await tx.task.delete({ where: { id } });
    });
    expect(await db.answer.findMany({ where: { exerciseId: exercise.id } })).toMatchObject([
      { move: 'first' },
    ]);
    await db.$disconnect();
  });

  test('is stuck if our own fault lasts, which is no answer, and goes on when it is retried', async () => {
    const { Own, slug, from, plant } = await play('tictactoe');
    await plant(0);
    await keep(Own, from);
    await plant(1);
    const { body: second } = await keep(Own, from);
    await sql(site, `ALTER TABLE "Answer" ADD CONSTRAINT full_disk CHECK ("exerciseId" <> ${second.id})`);
    const { key } = await sendTry(Own, LAST);
    const paths = [`/friendlies/${key}`, `/submissions/${Own.submission}`];
    await Promise.all(
      paths.map((path) =>
        site.until(`${path}/exercises`, {
          status: 'stuck',
          exercises: [{ answer: { fault: null } }, { answer: null }],
        }),
      ),
    );

    await sql(site, 'ALTER TABLE "Answer" DROP CONSTRAINT full_disk');
    for (const { id } of (await site.get(`/contests/${slug}/overview`)).problems)
      await site.post(`/friendlies/${id}/retry`);
    expect(await Promise.all(paths.map(answersAt))).toMatchObject([
      [{ isRight: true }, { isRight: true }],
      [{ move: '1' }, { move: '3' }],
    ]);
    expect(await site.get(paths[0])).toMatchObject({ status: 'finished', stuck: false });
  });

  test("counts a wall by either name, up to a team's limit", async () => {
    const idler = runner(1000);
    const { Own, from, plant } = await play('walle', { own: idler, rival: idler, maxTurns: 30 });
    for (let turn = 1; turn <= LIMITS.exercisesPerTeam; turn++) {
      await plant(turn, () => [turn === 1 ? 'b,5,2,S' : 'b,5,3,S']);
      expect((await keep(Own, from)).status).toBe(200);
    }
    expect((await keep(Own, from)).status).toBe(200);
    await plant(LIMITS.exercisesPerTeam + 1);
    expect(refusal(await keep(Own, from))).toEqual([409, 'too-many-exercises']);
    const { key } = await sendTry(Own, runner(0, "if (state.numTurn > 0) return 'b,6,2,N';"));
    expect((await answersAt(`/friendlies/${key}`)).map(({ isRight }) => isRight)).toEqual([
      true,
      ...Array(LIMITS.exercisesPerTeam - 1).fill(false),
    ]);
  });

  test.each(['leduc', 'snakes'])('shows a strategy what its seat saw of %s', async (game) => {
    const telling = doing(
      'console.log(JSON.stringify([state.board, state.history])); return state.legalMoves()[0];',
    );
    const { Own, from, plant } = await play(game, { own: telling, seats: 2, maxTurns: 20 });
    await plant(1);
    await keep(Own, from);
    const { logs, seats } = await site.get(`/matches/${from.match}`);
    const seen = logs.filter((_, decision) => seats[decision] === 1)[1].trim();
    const body = `return state.legalMoves().at(JSON.stringify([state.board, state.history]) === ${JSON.stringify(seen)} ? -1 : 0);`;
    expect(await answersAt(`/submissions/${Own.submission}`)).toMatchObject([
      { isRight: false, fault: null },
    ]);
    expect(await answersAt(`/friendlies/${(await sendTry(Own, doing(body))).key}`)).toMatchObject([
      { isRight: true },
    ]);
  });

  test("gives Python its own time, forgets a student's file in an erasure, and goes with its contest", async () => {
    const { Own, slug, from, plant } = await play('tictactoe', {
      languages: ['typescript', 'python'],
      languageMoveMs: { python: 9000 },
    });
    await plant(1);
    const { body: exercise } = await keep(Own, from);
    await site.post(
      `/contests/${slug}/teams/import`,
      formOf({ 'a.csv': 'Student,Email,Team\nZephyr,z@x.org,Own' }),
    );
    const python = `def decide_play(state):
    if list(state.history) == ['0', '1', '2']:
        raise ValueError(state.time_left_ms() > 5000)
    return state.legal_moves()[-1]
`;
    const path = `/submissions/${await site.upload(Own, python, 'Zephyr.py')}`;
    expect(await answersAt(path)).toMatchObject([
      { fault: 'crash', detail: expect.stringMatching(/(?=.*True)(?=.*Zephyr)/s) },
    ]);
    await site.post(`/contests/${slug}/erase-people`);
    expect(await answersAt(path)).toMatchObject([
      { fault: 'crash', detail: expect.not.stringMatching(/zephyr/i) },
    ]);

    expect((await site.call('DELETE', `/contests/${slug}?confirm=${slug}`)).status).toBe(200);
    expect(await sql(site, `SELECT 1 FROM "Exercise" WHERE id = ${exercise.id}`)).toEqual([]);
  });
});
