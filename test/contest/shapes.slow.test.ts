// Contests of games with many seats or one, secrets, chance and scores, from the upload to the archive.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { formOf, published, referenceForm, refusal } from '../support/client.ts';
import { joute, serve, serveOnAnyDatabase } from '../support/joute.ts';
import { scratch } from '../support/scratch.ts';
import { doing } from '../support/strategies.ts';

let site;
beforeAll(async () => {
  site = await serveOnAnyDatabase();
});
afterAll(() => site.stop());

const house = (game, name) => readFileSync(`packages/games/${game}/house/${name}.ts`, 'utf8');
const recordsOf = async (id) =>
  Promise.all((await site.matches(id)).map((match) => site.get(`/matches/${match.id}`)));

async function verify(server, slug, ...words) {
  const { bytes } = await server.call('GET', `/contests/${slug}/archive.zip`);
  return JSON.parse(
    (await joute(['verify', join(scratch({ 'a.zip': bytes }), 'a.zip'), '--json', ...words])).stdout,
  );
}

test('snakes: five teams share tables of four, are ranked by place, and are rejudged and archived; a try plays on after a fault', async () => {
  const worm = house('snakes', 'Worm');
  const { slug, teams, start } = await site.contest(
    {
      A: worm,
      B: worm,
      C: worm,
      D: worm,
      Clumsy: "export const decidePlay = (state) => ['up', 'down'][state.numTurn];",
    },
    { matchesPerPairing: 6, maxTurns: 30, rules: { size: 7 } },
    'snakes',
  );
  const final = await site.finished(await start('saturday'));
  expect(final).toMatchObject({ matchesTotal: 10, distinctMatches: 10, seats: 4, rankedBy: 'place' });
  expect([final.standings[0].points, final.standings[4].team]).toEqual([8, 'Clumsy']);
  const records = await recordsOf(final.id);
  expect(
    new Set(
      records.flatMap(({ players, secret }) => players.map((name, seat) => `${name} ${seat} ${secret}`)),
    ).size,
  ).toBe(40);
  expect(new Set(records.map(({ secret }) => secret)).size).toBe(2);
  expect(await site.get(`/tournaments/${final.id}/standings.csv`)).toContain(
    'rank,team,wins,draws,losses,place,points',
  );
  expect(await site.get(`/contests/${slug}/forecast`)).toMatchObject({
    matches: 10,
    pairings: 5,
    pairingsTimed: 5,
    worstCoreMs: 10 * 30 * 4 * 500,
  });

  const rejudge = await site.post(`/tournaments/${final.id}/rejudges`, { teams: [teams.A.id] });
  await site.until(`/tournaments/${final.id}/rejudges`, { rejudges: [{ matchesDone: 8, changes: [] }] });
  await site.post(`/rejudges/${rejudge.id}/apply`);
  expect(await verify(site, slug)).toMatchObject({
    problems: [],
    tournaments: [{ standings: published(final.standings) }],
  });

  // On the small board, the rivals of the try below may all meet in the middle before its fault.
  await site.patch(`/contests/${slug}`, { settings: { seats: 6, rules: { size: 19 } } });
  expect(
    refusal(await site.call('POST', `/contests/${slug}/tournaments`, { body: { kind: 'friday' } })),
  ).toEqual([409, 'too-few-entries']);
  expect(
    refusal(await site.call('PATCH', `/contests/${slug}`, { body: { settings: { seats: 1 } } })),
  ).toEqual([400, 'invalid-request']);

  const draft = formOf({ 'a.ts': doing("if (state.numTurn === 1) throw new Error('late');") });
  const tried = await site.post(`/contests/${slug}/tries?house=Viper&seat=5`, draft, teams.A.token);
  const { record } = await site.until(`/friendlies/${tried.key}`, { status: 'finished' });
  expect([record.ranks[5], record.faults, record.seats.length > 12]).toMatchObject([
    6,
    [{ seat: 5, reason: 'crash' }],
    true,
  ]);
});

test('2048: every team gets the same new deals, and the mean score ranks them, in practice too', async () => {
  const settings = { matchesPerPairing: 3, maxTurns: 60, practice: true };
  const { slug, teams, start } = await site.contest(
    { Corner: house('2048', 'Corner'), Twin: house('2048', 'Corner') },
    settings,
    '2048',
  );
  await site.post(
    `/contests/${slug}/references`,
    referenceForm('Idle', 'export const decidePlay = (state) => state.legalMoves().at(-1);'),
  );
  const [friday, saturday] = [
    await site.finished(await start()),
    await site.finished(await start('saturday')),
  ];
  const records = await recordsOf(saturday.id);
  const mean =
    records.reduce((sum, { players, scores }) => sum + (players[0] === 'Twin' ? scores[0] : 0), 0) / 3;
  expect(saturday.standings.filter(({ rank }) => rank)).toMatchObject(
    Array(2).fill({ rank: 1, score: expect.closeTo(mean), points: 8 }),
  );
  expect([
    records.length,
    new Set([...records, ...(await recordsOf(friday.id))].map(({ secret }) => secret)).size,
  ]).toEqual([9, 6]);
  expect(await verify(site, slug)).toMatchObject({ problems: [] });

  const again = await site.upload(teams.Twin, `${house('2048', 'Corner')}\n`);
  await site.until(`/submissions/${again}/practice`, { comparison: { distinct: 10, score: 0.5 } });
  const { standings } = await site.until(`/contests/${slug}/ladder`, { matchesDone: 24, matchesTotal: 24 });
  expect(standings.map(({ score }) => score)).toEqual(
    standings.map(({ score }) => score).sort((a, b) => b - a),
  );
});

/** It prints all that it can reach by any road, including the text of every position that is parsed or copied. */
const SPY = `
const seen = [];
const note = (value) => { try { seen.push(JSON.stringify(value)); } catch {} };
for (const name of ['map', 'includes', 'filter']) {
  const original = Array.prototype[name];
  Array.prototype[name] = function (...rest) { note(this); return original.apply(this, rest); };
}
export function decidePlay(state) {
  seen.length = 0;
  // With chance fixed, whatever differs between two matches was learnt from the judge.
  Math.random = () => 0;
  note([state, state.legalMoves(), state.board.card(), state.board.card(1 - state.idInParty), state.board.publicCard()]);
  note([state.sample().board.card(1 - state.idInParty), state.play('call').board.publicCard()]);
  try { state.play('peek'); } catch (error) { note(error.message); }
  if (state.numTurn === 0) console.log(state.board.card(), seen.join().slice(0, 3000));
  return 'call';
}`;

test("leduc: a spy learns nothing but its own card, and neither does a person's page", async () => {
  const { slug, teams, start } = await site.contest(
    { Spy: SPY, Caller: house('leduc', 'Caller') },
    { matchesPerPairing: 60, rules: { hands: 1 } },
    'leduc',
  );
  const { id, standings } = await site.finished(await start());
  // Both call every hand, and each deal is played from both seats.
  expect(standings.map(({ score }) => score)).toEqual([0, 0]);
  const firsts = (await recordsOf(id)).filter(({ players }) => players[0] === 'Spy');
  expect(new Set(firsts.map(({ scores }) => scores[0])).size).toBeGreaterThan(1);
  // There are six cards, so more than six reports would mean that something else shows.
  expect(new Set(firsts.map(({ logs }) => logs[0])).size).toBeLessThanOrEqual(6);

  const { token } = teams.Spy;
  const { key } = await site.post(
    `/contests/${slug}/human-matches`,
    { opponent: teams.Spy.submission, seat: 1 },
    token,
  );
  await site.until(`/friendlies/${key}`, { status: 'open' });
  for (const caller of [token, null, site.token]) {
    const { record, view } = await site.get(`/friendlies/${key}`, caller);
    expect([record.secret, record.moves, record.logs, record.cpuMs]).toEqual([undefined, ['call'], [], []]);
    expect(view).toMatchObject({
      position: { cards: [null, expect.any(Number)], publicCard: null },
      legalMoves: ['call', 'raise'],
    });
  }
  await site.post(`/friendlies/${key}/moves`, { move: 'call', turn: 1 }, token);
  await site.until(`/friendlies/${key}`, { status: 'open', record: { moves: ['call', 'call', 'call'] } });
  expect(await site.post(`/friendlies/${key}/moves`, { move: 'call', turn: 3 }, token)).toMatchObject({
    status: 'finished',
    record: { secret: expect.any(String), scores: { length: 2 } },
  });
});

test('snakes by hand: the moves already chosen in a turn are hidden, and a seat can be asked for advice', async () => {
  const { slug, teams } = await site.contest(
    { Own: house('snakes', 'Worm') },
    { seats: 3, maxTurns: 2 },
    'snakes',
  );
  const { token, submission } = teams.Own;
  const { key } = await site.post(`/contests/${slug}/human-matches`, { opponent: 'Viper', seat: 1 }, token);
  await site.until(`/friendlies/${key}`, { status: 'open', record: { moves: [], seats: [] } });
  await site.post(`/friendlies/${key}/moves`, { move: 'up', turn: 0 }, token);
  await site.until(`/friendlies/${key}`, {
    status: 'open',
    record: { moves: [expect.any(String), 'up', expect.any(String)] },
  });

  await site.verdict(submission);
  const advice = await site.post(`/contests/${slug}/advice`, { seat: 2 }, token);
  await site.until(`/friendlies/${advice.key}`, {
    status: 'finished',
    record: { seats: [2], moves: { length: 1 } },
  });
});

test('after the rules change, earlier matches still have their rules, and verify with them', async () => {
  const folder = join(scratch(), 'dilemma');
  cpSync('examples/dilemma', folder, { recursive: true });
  const first = await serve({ words: ['--game', folder] });
  const { slug, start } = await first.contest(
    { Kind: doing(''), Cruel: "export const decidePlay = () => 'defect';" },
    { matchesPerPairing: 2 },
    'dilemma',
  );
  const { standings } = await first.finished(await start('saturday'));
  expect(standings.map(({ team, score }) => `${team} ${score}`)).toEqual(['Cruel 1000', 'Kind 0']);
  await first.stop();

  const source = readFileSync(join(folder, 'game.ts'), 'utf8');
  writeFileSync(
    join(folder, 'game.ts'),
    source.replace('version: 1', 'version: 2').replace('cooperate: 5', 'cooperate: 4'),
  );
  const second = await serve({ data: first.data, words: ['--game', folder, '--jobs', 0] });
  try {
    expect(await second.get('/games/dilemma/game.js?version=1')).toContain('cooperate:5');
    expect(await second.get('/games/dilemma/game.js')).toContain('cooperate:4');
    expect((await second.call('GET', '/games/dilemma/game.js?version=3')).status).toBe(404);
    expect(await verify(second, slug, '--game', folder)).toMatchObject({
      problems: [],
      tournaments: [{ standings: published(standings), rulesFromArchive: 1 }],
    });
  } finally {
    await second.stop();
  }
});
