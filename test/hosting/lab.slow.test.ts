// Machines that join with a link. The server has no worker of its own, so they play every match.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parseTar } from 'nanotar';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { describeApi } from '#api/openapi.ts';
import { workerLine } from '#api/worker-line.ts';
import { legalMovesOf } from '#core/game/progress.ts';
import { Scoresheet } from '#core/match/scoresheet.ts';
import tictactoe from '#games/tictactoe/game.ts';
import { refusal } from '../support/client.ts';
import { joute, launch, ROOT, serve } from '../support/joute.ts';
import { joinMachine, pasteLine, standIn } from '../support/machines.ts';
import { startNginx } from '../support/nginx.ts';
import { descendants, isLinux } from '../support/processes.ts';
import { nginx } from '../support/programs.ts';
import { RELEASE } from '../support/released.ts';
import { scratch } from '../support/scratch.ts';
import { doing, thinkingOnce } from '../support/strategies.ts';

const MARK = 'a mark of this strategy';
const words = ['--game', `${RELEASE}/pebbles`];
let site, own, quick, slow, byOwnWorker;

beforeAll(async () => {
  site = await serve({ words });
  own = await site.contest(
    {
      Chancy: `export const decidePlay = (state: any) => { console.log('${MARK} \\0'); const moves = state.legalMoves(); return moves[Math.floor(Math.random() * moves.length)]; };`,
      Snake: null,
    },
    { matchesPerPairing: 4, languages: ['typescript', 'python'], languageMoveMs: { python: 900 } },
    'pebbles',
  );
  const python = 'def decide_play(state):\n    return state.legal_moves()[-1]\n';
  await site.upload(own.teams.Snake, python, 'IATeam02.py');
  quick = await site.contest({ A: doing(''), B: doing('') }, { matchesPerPairing: 2 }, 'tictactoe');
  slow = await site.contest(
    { A: doing(thinkingOnce(200)), B: doing('') },
    { matchesPerPairing: 12 },
    'tictactoe',
  );
  byOwnWorker = (await site.finished(await own.start())).id;
  for (const { teams } of [quick, slow])
    for (const team of Object.values(teams)) await site.verdict(team.submission);
  await restart('SIGINT');
});
afterAll(() => site.stop());

async function restart(signal, jobs = 0) {
  await site.stop(signal);
  site = await serve({ data: site.data, port: site.port, words: [...words, '--jobs', jobs] });
}

async function newLink() {
  const link = await site.post('/worker-links', { name: 'Lab' });
  onTestFinished(() => site.call('DELETE', `/worker-links/${link.id}`));
  return link;
}

async function machineOf({ token }, options) {
  const machine = await joinMachine(site.url, token, options);
  onTestFinished(() => machine.stop());
  return machine;
}

/** A tournament that ends with the test, whether or not it has been played. */
async function start(contest) {
  const { id } = await site.post(`/contests/${contest.slug}/tournaments`, { kind: 'friday' });
  onTestFinished(() => site.call('POST', `/tournaments/${id}/cancel`));
  return id;
}

/** Each seat plays its first legal move, as the strategies of `quick` do. */
function resultOf({ plan }) {
  const sheet = new Scoresheet(tictactoe, ['', ''], plan);
  while (sheet.toMove !== null)
    sheet.enter({ move: legalMovesOf(sheet.rules, sheet.progress)[0], cpuMs: 1, log: '' });
  return { record: sheet.toRecord(), setupMs: 0 };
}

const recordsOf = async (id) =>
  Promise.all((await site.matches(id)).map(({ id }) => site.get(`/matches/${id}`)));
const present = async () => (await site.get('/queue')).workers.filter(({ isPresent }) => isPresent);

/** One of the site's kits, with this clone's libraries in place of an installation. */
async function unpackKit(path) {
  const tar = gunzipSync(await (await fetch(site.url + path)).arrayBuffer());
  const folder = scratch(Object.fromEntries(parseTar(tar).map(({ name, data }) => [name, data ?? ''])));
  symlinkSync(`${ROOT}node_modules`, join(folder, 'node_modules'));
  return join(folder, 'package');
}

test("the line, through a proxy and with no registry, plays an organizer's own game and Python as the server's own worker does", async () => {
  const link = await newLink();
  const proxy = nginx && (await startNginx(site.port));
  if (proxy) onTestFinished(proxy.stop);
  const asked = [];
  const registry = createServer(
    (request, response) => asked.push(request.url) && response.writeHead(404).end(),
  );
  await once(registry.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void registry.close());
  const [home, cache] = [scratch(), scratch()];
  const machine = await pasteLine(workerLine(proxy?.url ?? site.url, link.kit, link.token), {
    cwd: home,
    env: {
      TMPDIR: home,
      npm_config_cache: cache,
      npm_config_registry: `http://127.0.0.1:${registry.address().port}`,
      npm_config_update_notifier: 'false',
      npm_config_loglevel: 'error',
    },
  });
  onTestFinished(() => machine.stop());
  expect(asked).toEqual([]);
  expect(await present()).toMatchObject([
    { name: machine.name, linkId: link.id, problem: null, speed: expect.any(Number) },
  ]);

  const { id } = await site.post(`/tournaments/${byOwnWorker}/rejudges`, { teams: [own.teams.Snake.id] });
  await site.until(`/tournaments/${byOwnWorker}/rejudges`, { rejudges: [{ matchesDone: 4 }] });
  const before = await recordsOf(byOwnWorker);
  await site.post(`/rejudges/${id}/apply`);
  const timeless = ({ players, seed, moves, budgets, logs, winner }) => ({
    players,
    seed,
    moves,
    budgets,
    logs,
    winner,
  });
  expect((await recordsOf(byOwnWorker)).map(timeless)).toEqual(before.map(timeless));
  expect(before[0].logs.join()).toContain(MARK);

  await machine.stop();
  expect(machine.stdout + machine.stderr).toMatch(/^Joined .*\nStopping.*\n$/);
  expect(spawnSync('grep', ['-rl', MARK, home, cache], { encoding: 'utf8' })).toMatchObject({
    status: 1,
    stdout: '',
  });
  expect((await site.get('/queue')).workers).toEqual([]);
});

test('a machine of another version is given nothing, and prints the line that upgrades it', async () => {
  const link = await newLink();
  const kit = await unpackKit(link.kit);
  appendFileSync(`${kit}/dist/kit/judge/harness.js`, '// older');
  const id = await start(quick);
  const machine = launch(['worker', '--server', site.url, '--token', link.token], {
    bin: `${kit}/scripts/joute.mjs`,
  });
  onTestFinished(() => machine.stop());
  const [line] = await machine.printed(/npx .*/, 'stderr');
  expect(line).toContain(
    `--package="${site.url}${link.kit}" joute worker --token "${site.url}/sign-in#${link.token}"`,
  );
  expect(await present()).toMatchObject([{ busy: 0, problem: expect.stringContaining('another version') }]);
  expect(await site.get(`/tournaments/${id}`)).toMatchObject({ matchesDone: 0 });
});

test('a link opens only the matches that it is given, while it holds them', async () => {
  const [{ token }, other] = [await newLink(), await newLink()];
  for (const [path, methods] of Object.entries(describeApi().paths)) {
    for (const [method, { tags }] of Object.entries(methods)) {
      if (tags[0] === 'machine') continue;
      const answer = await site.call(method.toUpperCase(), path.replace(/\{\w+\}/g, '1'), { token });
      expect([path, ...refusal(answer)]).toEqual([path, 401, 'unauthorized']);
    }
  }
  expect((await site.call('POST', '/session', { token: null, body: { token } })).status).toBe(401);

  // Neither a check nor a try is ever given out.
  await site.upload(own.teams.Chancy, doing(''));
  const machine = standIn(site, token);
  await machine.beat();
  expect((await machine.beat()).given).toEqual([]);

  await start(quick);
  const assignment = await machine.take();
  expect(JSON.stringify(assignment)).not.toMatch(/"[AB]"|matchesPerPairing/);
  const ask = async (part, as) =>
    (await site.call('GET', `/assignments/${assignment.key}/${part}`, { token: as })).status;
  const askAll = (as) => Promise.all(['rules', 'seats/0', 'seats/1', 'seats/2'].map((part) => ask(part, as)));
  expect(await askAll(token)).toEqual([200, 200, 200, 404]);
  expect(await askAll(other.token)).toEqual([404, 404, 404, 404]);
  expect((await machine.report(assignment, resultOf(assignment))).status).toBe(200);
  expect(await askAll(token)).toEqual([404, 404, 404, 404]);
  expect((await machine.report(assignment, resultOf(assignment))).status).toBe(404);
});

test('a record of another match is refused, its machine is given no more, and another plays the match', async () => {
  const { token } = await newLink();
  const id = await start(quick);
  const cheat = standIn(site, token);
  const assignment = await cheat.take();
  const { record } = resultOf(assignment);
  expect(refusal(await cheat.report(assignment, { record: { ...record, winner: 1 }, setupMs: 0 }))).toEqual([
    422,
    'wrong-record',
  ]);
  expect(await cheat.beat()).toMatchObject({
    given: [],
    problem: expect.stringContaining('not of the match'),
  });

  const honest = standIn(site, token);
  for (let count = 0; count < 2; count++) {
    const next = await honest.take();
    await honest.report(next, resultOf(next));
  }
  await site.finished(id);
  expect((await recordsOf(id)).map(({ winner, players }) => [winner, players.toSorted()])).toEqual(
    Array(2).fill([0, ['A', 'B']]),
  );
});

test('a large result that is no record is refused, and the server goes on', async () => {
  const machine = standIn(site, (await newLink()).token);
  const result = { record: { moves: Array(5_000_000).fill(0) }, setupMs: 0 };
  expect(await machine.report({ key: 'any' }, result)).toMatchObject({
    status: 400,
    body: { error: { message: 'The request cannot be read.' } },
  });
});

test('a lost answer is given again, and a match whose process was replaced goes back to the queue', async () => {
  const machine = standIn(site, (await newLink()).token);
  const id = await start(quick);
  const first = await machine.take();
  expect(await machine.take()).toEqual(first);
  expect(await machine.beat({ playing: [first.key, 'stale'] })).toMatchObject({
    given: [],
    dropped: ['stale'],
  });
  await machine.beat();
  expect((await machine.report(first, resultOf(first))).status).toBe(404);
  for (let count = 0; count < 2; count++) {
    const next = await machine.take();
    await machine.report(next, resultOf(next));
  }
  await site.finished(id);
});

test("a machine's failures count only once no other worker is left to try the match", async () => {
  const { token } = await newLink();
  await start(quick);
  const [broken, busy] = [standIn(site, token), standIn(site, token)];
  const held = await busy.take();
  const isOver = new AbortController();
  const holding = (async () => {
    while (!isOver.signal.aborted) await busy.beat({ playing: [held.key] });
    await busy.report(held, resultOf(held));
    await busy.leave();
  })();
  const failAndCount = async (attempts, failure) => {
    await broken.report(await broken.take(), { failure });
    const cause = expect.stringContaining(`${failure} (worker stand-in#`);
    await site.until(`/contests/${quick.slug}/overview`, { problems: [{ cause, attempts }] });
  };
  await failAndCount(0, 'No room');
  isOver.abort();
  await holding;
  await failAndCount(1, 'Still no room');
});

test('a match that ends its machines is tried alone until it is stuck, and the one beside it is not blamed', async () => {
  const machine = standIn(site, (await newLink()).token, { jobs: 2 });
  const id = await start(quick);
  const [held, deaths] = [new Map(), []];
  let deadlySeed;
  while ((await site.get('/queue')).stuck === 0) {
    const { given } = await machine.beat({ playing: [...held.keys()] });
    for (const each of given) held.set(each.key, each);
    // It waits until the server knows what it holds, and has no more to give.
    if (given.length > 0 || held.size === 0) continue;
    const seeds = [...held.values()].map(({ plan }) => plan.seed);
    deadlySeed ??= seeds[0];
    if (seeds.includes(deadlySeed)) deaths.push(held.size);
    else for (const each of held.values()) await machine.report(each, resultOf(each));
    held.clear();
  }
  expect(deaths).toEqual([2, 2, 1, 1, 1, 1, 1]);
  const other = (await site.get(`/tournaments/${id}`)).matchesDone === 0 && (await machine.take());
  if (other) await machine.report(other, resultOf(other));
  await site.until(`/tournaments/${id}`, { matchesDone: 1 });
  expect(await site.get(`/contests/${quick.slug}/overview`)).toMatchObject({
    problems: [{ stuck: true, cause: expect.stringContaining('endless loop') }],
  });
});

test("ending a link stops its machine, which here has the teams' kit, and says what it played", async () => {
  const link = await newLink();
  const machine = await machineOf(link, {
    bin: `${await unpackKit('/api/v1/kit/joute-kit.tgz')}/scripts/joute.mjs`,
  });
  const id = await start(slow);
  await site.until(`/tournaments/${id}`, { matchesDone: expect.toSatisfy((done) => done > 0) });
  const { played } = (await site.call('DELETE', `/worker-links/${link.id}`)).body;
  expect(await machine.ended).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('it has been ended'),
  });
  expect(played).toMatchObject([{ matches: (await site.get(`/tournaments/${id}`)).matchesDone }]);
  expect((await site.get('/queue')).workers).toEqual([]);
});

test.runIf(isLinux)(
  'a tournament ends whole though one machine sleeps, another is switched off and the server is killed',
  async () => {
    const link = await newLink();
    const [sleeper, doomed] = await Promise.all([machineOf(link), machineOf(link)]);
    const id = await start(slow);
    const after = (count) =>
      site.until(`/tournaments/${id}`, { matchesDone: expect.toSatisfy((done) => done >= count) });
    await after(1);
    const asleep = [sleeper.child.pid, ...descendants(sleeper.child.pid)];
    for (const pid of asleep) process.kill(pid, 'SIGSTOP');
    await doomed.stop('SIGKILL');
    await expect.poll(present).toEqual([]);
    for (const pid of asleep) process.kill(pid, 'SIGCONT');
    await after((await site.get(`/tournaments/${id}`)).matchesDone + 1);
    await restart('SIGKILL');

    expect(await site.finished(id)).toMatchObject({ matchesDone: 12, standings: [{ wins: 6 }, { wins: 6 }] });
    expect((await recordsOf(id)).map(({ reason }) => reason)).toEqual(Array(12).fill('line'));
    expect(sleeper.stderr).toContain('Still trying');
    expect(await site.get('/queue')).toMatchObject({ stuck: 0, miscounts: [] });
  },
);

test('a worker says what it lacks', async () => {
  for (const [flags, text] of [
    [[], /needs a link from the Workers page.*DATABASE_URL/],
    [['--token', 'abc'], /give the site's address/],
    [['--token', `${site.url}/sign-in#${quick.teams.A.token}`], /not a worker link/],
  ])
    expect((await joute(['worker', ...flags])).stderr).toMatch(text);
});

test("the matches that a machine keeps failing at are left to the server's own worker", async () => {
  await restart('SIGINT', 1);
  const broken = standIn(site, (await newLink()).token, { jobs: 2 });
  await broken.beat();
  const id = await start(slow);
  let failures = 0;
  while ((await site.get(`/tournaments/${id}`)).status !== 'finished') {
    for (const assignment of (await broken.beat()).given) {
      await broken.report(assignment, { failure: 'No room' });
      failures++;
    }
  }
  expect(failures).toBeGreaterThan(0);
});
