import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { LIMITS } from '#core/limits.ts';
import { formOf, refusal } from '../support/client.ts';
import { serveOnAnyDatabase } from '../support/joute.ts';
import { doing, runner, thinkingAgainstRunner } from '../support/strategies.ts';

let site;
beforeAll(async () => {
  site = await serveOnAnyDatabase({ words: ['--jobs', 1] });
});
afterAll(() => site.stop());

function sendTry(team, source, query = 'house=DumbIA') {
  const body = formOf({ 'draft.ts': source });
  return site.call('POST', `/contests/${team.slug}/tries?${query}`, { token: team.token, body });
}
const settled = ({ key }) =>
  site.until(`/friendlies/${key}`, { status: expect.not.stringMatching('waiting') });
const ask = (team, what, body) =>
  site.call('POST', `/contests/${team.slug}/${what}`, { token: team.token, body });
const move = (team, { key }, turn, text) =>
  site.call('POST', `/friendlies/${key}/moves`, { token: team.token, body: { move: text, turn } });

/** Counts its own turns, and crashes if it has missed one. */
const COUNTER = `let turns = 0;${runner(0, 'console.log("turn", turns); if (turns++ !== state.numTurn) throw new Error("forgot");')}`;

describe('a try', () => {
  test('plays the seat asked for, submits nothing, and shows its log to its team alone', async () => {
    const { teams } = await site.contest({ Own: null, Other: null });
    const { key, record, sides } = await settled(
      (await sendTry(teams.Own, COUNTER, 'house=random&seat=1')).body,
    );
    expect(sides).toEqual([
      { kind: 'house', name: 'random' },
      { kind: 'draft', name: 'Own' },
    ]);
    expect(record.moves[1]).toBe('i,10,8');
    expect((await site.get(`/friendlies/${key}`, teams.Own.token)).record.logs[1]).toBe('turn 0\n');
    for (const token of [teams.Other.token, null])
      expect((await site.get(`/friendlies/${key}`, token)).record.logs.join('')).toBe('');
    expect(await site.get(`/contests/${teams.Own.slug}/submissions`, teams.Own.token)).toEqual({
      submissions: [],
      entry: null,
    });
  });

  test('is refused as an upload would be, in words that only its team reads', async () => {
    const { teams } = await site.contest({ Own: null }, { search: false });
    const broken = await settled((await sendTry(teams.Own, 'export function decidePlay( {')).body);
    expect(broken).toMatchObject({ status: 'refused', message: expect.stringContaining('IATeam01.ts:1:') });
    expect((await site.get(`/friendlies/${broken.key}`, null)).message).toBe('');
    const searcher = doing('console.log(alphaBeta);', "import { alphaBeta } from 'joute/search';");
    expect((await settled((await sendTry(teams.Own, searcher)).body)).message).toContain('does not allow');
    expect(refusal(await sendTry(teams.Own, COUNTER, 'house=__proto__'))).toEqual([400, 'invalid-request']);
  });
});

describe('advice', () => {
  test("rebuilds the strategy's variables, and gives the log of that decision", async () => {
    const { teams } = await site.contest({ Own: COUNTER, Empty: null });
    await site.verdict(teams.Own.submission);
    const moves = ['i,0,0', 'i,10,4', 'd,1,0', 'd,9,4'];
    expect(await settled((await ask(teams.Own, 'advice', { moves })).body)).toMatchObject({
      status: 'finished',
      forgotten: 0,
      record: { moves: [...moves, 'd,2,0'], logs: ['turn 2\n'] },
    });
    expect(
      (
        await settled(
          (
            await ask(teams.Own, 'advice', { moves: ['i,0,0', 'i,10,4', 'd,1,0', 'b,1,0,S'] })
          ).body,
        )
      ).record,
    ).toMatchObject({ reason: 'illegal-move', refusedMove: 'd,2,0' });
    expect((await ask(teams.Own, 'advice', { moves: ['d,5,5'] })).body.error.message).toContain(
      'Move 1 is illegal',
    );
    expect(refusal(await ask(teams.Empty, 'advice', {}))).toEqual([409, 'no-upload']);
  });

  test('is not spoilt by a fault in an earlier position, and says what was left out', async () => {
    const touchy = doing('if (state.history.at(-1) === "b,5,5,S") throw new Error("not that wall");');
    const { teams } = await site.contest({ Own: touchy });
    await site.verdict(teams.Own.submission);
    const moves = ['i,0,0', 'i,10,4', 'd,1,0', 'b,5,5,S', 'd,2,0', 'd,9,4'];
    expect(await settled((await ask(teams.Own, 'advice', { moves })).body)).toMatchObject({
      forgotten: 1,
      record: { reason: 'unfinished' },
    });
  });
});

describe('a match by hand', () => {
  test('has each move checked, is played by its own team alone, and ends', async () => {
    const { teams } = await site.contest({ Own: COUNTER, Other: runner() }, { maxTurns: 6 });
    await site.verdict(teams.Other.submission);
    await site.verdict(teams.Own.submission);
    expect(
      refusal(await ask(teams.Own, 'human-matches', { opponent: teams.Other.submission, seat: 0 })),
    ).toEqual([409, 'no-upload']);

    const match = await settled(
      (await ask(teams.Own, 'human-matches', { opponent: teams.Own.submission, seat: 1 })).body,
    );
    expect(match).toMatchObject({ status: 'open', record: { moves: ['i,0,0'] } });
    expect(refusal(await move(teams.Own, match, 1, 'd,5,5'))).toEqual([400, 'illegal-move']);
    expect(refusal(await move(teams.Other, match, 1, 'i,10,4'))).toEqual([403, 'forbidden']);
    const twice = await Promise.all([1, 2].map(() => move(teams.Own, match, 1, 'i,10,4')));
    expect(twice.map(({ status }) => status).sort()).toEqual([200, 409]);
    await settled(match);
    await move(teams.Own, match, 3, 'd,9,4');
    await settled(match);
    expect((await move(teams.Own, match, 5, 'd,8,4')).body).toMatchObject({
      status: 'finished',
      record: { reason: 'turn-limit', moves: ['i,0,0', 'i,10,4', 'd,1,0', 'd,9,4', 'd,2,0', 'd,8,4'] },
    });
  });
});

describe('starting from an earlier match', () => {
  const FIRST = doing('');

  test('takes only a match that the team may watch', async () => {
    const settings = { matchesPerPairing: 2, practice: true, moveMs: 60 };
    const { slug, teams, start } = await site.contest({ Own: FIRST, Rival: FIRST }, settings, 'tictactoe');
    const stranger = (await site.contest({ Stranger: null }, {}, 'tictactoe')).teams.Stranger;
    const begin = (body, team = teams.Own) => ask(team, 'human-matches', { opponent: 'random', ...body });
    // Each entry meets three house strategies and the other, from both seats.
    await site.until(`/contests/${slug}/ladder`, { matchesDone: 2 * 6 + 2 });
    const pairing = `/contests/${slug}/ladder/matches?a=${teams.Own.id}&b=${teams.Rival.id}`;
    const [ladder] = (await site.get(pairing)).matches;
    const [friday] = await site.matches((await site.finished(await start())).id);

    for (const from of [{ match: friday.id }, { friendly: ladder.key }]) {
      expect((await begin({ from, turn: 4 })).body.record).toMatchObject({ opening: 4 });
      expect(refusal(await begin({ from, turn: 4 }, stranger))).toEqual([404, 'not-found']);
      for (const wrong of [{ from }, { from, turn: 10 }, { from, turn: 0, seed: 1 }, { turn: 0 }])
        expect(refusal(await begin(wrong))).toEqual([400, 'invalid-request']);
    }

    await site.patch(`/contests/${slug}`, { sealed: true });
    const final = (await site.finished(await start('saturday'))).id;
    const [sealed] = (await site.get(`/tournaments/${final}/matches`)).matches;
    for (const from of [{ match: sealed.id }, { friendly: ladder.key }])
      for (const what of ['human-matches', 'advice'])
        for (const turn of [1, 99])
          expect(refusal(await ask(teams.Own, what, { from, turn }))).toEqual([403, 'sealed']);
  });

  test('works far into a long match, and never from one whose cards are still hidden', async () => {
    const { teams } = await site.contest({ Own: null }, { rules: { hands: 2600 } }, 'leduc');
    const begin = (body) => ask(teams.Own, 'human-matches', { opponent: 'Caller', ...body });
    const open = (await begin({})).body;
    expect(refusal(await begin({ from: { friendly: open.key }, turn: 0 }))).toEqual([400, 'invalid-request']);

    const caller = 'export const decidePlay = () => "call";';
    const { key, record } = await settled((await sendTry(teams.Own, caller, 'house=Caller')).body);
    expect(JSON.stringify(record.moves.slice(0, 10_000)).length).toBeGreaterThan(LIMITS.jsonBytes);
    const { body } = await begin({ from: { friendly: key }, turn: 10_000 });
    expect(body).toMatchObject({ status: 'open', view: { position: { hand: 2500 } } });
  });
});

describe('the forecast', () => {
  test('grows with the time for a move for entries that use it, and not for instant ones', async () => {
    const watchful = doing('for (const end = 0.6 * state.timeLeftMs(); state.timeLeftMs() > end; );');
    const [slow, quick] = await Promise.all(
      [watchful, doing('')].map(async (source) => {
        const { slug, teams } = await site.contest({ A: source, B: source }, { moveMs: 50 }, 'tictactoe');
        for (const { submission } of Object.values(teams)) await site.verdict(submission);
        const coreMs = async (query = '') => (await site.get(`/contests/${slug}/forecast${query}`)).coreMs;
        const before = await coreMs();
        await site.patch(`/contests/${slug}/stages/saturday`, { settings: { moveMs: 5000 } });
        const stage = await coreMs('?stage=saturday');
        for (const moveMs of [200, 5000]) await site.patch(`/contests/${slug}`, { settings: { moveMs } });
        const raised = await coreMs();
        await site.patch(`/contests/${slug}`, { settings: { languageMoveMs: { typescript: 50 } } });
        return { before, stage, raised, ownTime: await coreMs() };
      }),
    );
    // Ten matches have at least 4.5 decisions each.
    expect(slow.raised).toBeGreaterThan(45 * 4000);
    expect([slow.stage, slow.ownTime]).toEqual([slow.raised, slow.before]);
    expect(new Set(Object.values(quick)).size).toBe(1);
  });
});

describe('practice', () => {
  const PRACTICE = { practice: true, moveMs: 60, maxTurns: 12, rules: { rows: 4, cols: 3, walls: 0 } };
  const walker = (sign) => `export function decidePlay(state: any) {
    const steps = (move: string) => ${sign} * state.play(move).board.shortestPath(state.idInParty).length;
    return state.legalMoves().sort((a: string, b: string) => steps(a) - steps(b))[0];
  }`;
  const [AHEAD, BACK] = [walker(1), walker(-1)];
  const isDone = async (slug, matchesTotal) =>
    site.until(`/contests/${slug}/ladder`, { matchesDone: matchesTotal, matchesTotal });

  test('compares each upload with the last, and plays only its own pairings', async () => {
    const { slug, teams } = await site.contest({ A: BACK, B: AHEAD, C: BACK }, PRACTICE);
    // Each entry meets three house strategies and the two others, from both seats.
    await isDone(slug, 3 * 6 + 3 * 2);
    const pairing = async (a, b) =>
      (await site.get(`/contests/${slug}/ladder/matches?a=${a.id}&b=${b.id}`, null)).matches;
    const [kept, replaced] = [await pairing(teams.B, teams.C), await pairing(teams.A, teams.C)];
    expect(replaced.map(({ winner }) => winner)).toEqual([null, null]);

    const better = await site.upload(teams.A, AHEAD);
    const report = await site.until(`/submissions/${better}/practice`, {
      comparison: { verdict: 'stronger' },
    });
    expect(report.matches.filter(({ purpose }) => purpose === 'comparison')).toHaveLength(20);
    const { standings } = await isDone(slug, 24);
    expect(await pairing(teams.B, teams.C)).toEqual(kept);
    expect((await pairing(teams.A, teams.C)).map(({ sides, winner }) => sides[winner])).toEqual(
      Array(2).fill({ kind: 'upload', name: 'A', version: 2 }),
    );
    expect(standings.at(-1)).toMatchObject({ team: 'C', wins: 0, losses: 10 });

    const restored = await site.post(`/submissions/${teams.A.submission}/restore`, undefined, teams.A.token);
    await site.until(`/submissions/${restored.id}/practice`, { comparison: { verdict: 'weaker' } });
    expect((await site.call('GET', `/submissions/${restored.id}/source`)).body).toBe(BACK);
    await isDone(slug, 24);
  });

  test('plays nothing when it is off', async () => {
    const { slug, teams } = await site.contest({ A: AHEAD }, { ...PRACTICE, practice: false });
    await site.verdict(teams.A.submission);
    await settled((await sendTry(teams.A, AHEAD)).body);
    expect((await site.get(`/submissions/${teams.A.submission}/practice`)).matches).toEqual([]);
    expect(refusal(await site.call('GET', `/contests/${slug}/ladder`))).toEqual([404, 'no-practice']);
  });
});

test('on one core, a request goes ahead of a match in play, and the next waits for its share', async () => {
  const slow = runner(1000, thinkingAgainstRunner(400));
  const { teams, start } = await site.contest(
    { A: slow, B: slow, C: null },
    { maxTurns: 2000, matchesPerPairing: 1 },
  );
  await Promise.all([teams.A, teams.B].map(({ submission }) => site.verdict(submission)));
  const id = await start();
  await site.until(`/tournaments/${id}`, { status: 'running' });

  expect((await settled((await sendTry(teams.C, runner())).body)).status).toBe('finished');
  const queued = [];
  for (let count = 0; count < LIMITS.waitingRequestsPerTeam; count++)
    queued.push((await sendTry(teams.C, runner())).body);
  expect(refusal(await sendTry(teams.C, runner()))).toEqual([429, 'rate-limited']);
  await site.until(`/friendlies/${queued[1].key}`, { place: 2 });
  const other = (await sendTry(teams.A, runner())).body;
  await site.until(`/friendlies/${other.key}`, { place: 2 });
  expect(await site.get(`/friendlies/${queued[0].key}`)).toMatchObject({ status: 'waiting', place: 1 });
  expect((await site.get(`/tournaments/${id}`)).matchesDone).toBe(0);

  await site.post(`/tournaments/${id}/cancel`);
  const [, second, , others] = await Promise.all([...queued, other].map(settled));
  expect(others.changedAt < second.changedAt).toBe(true);
});
