import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { availableParallelism } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { CONTEST_DEFAULTS, makeMatchSettings } from '#core/match/settings.ts';
import { loadGame } from '#games/load.ts';
import { checkStrategy } from '#sandbox/check.ts';
import { compileStrategy } from '#sandbox/compile.ts';
import { Sandbox } from '#sandbox/sandbox.ts';
import { formOf } from '../test/support/client.ts';
import { joute, ROOT } from '../test/support/joute.ts';
import { runner, thinking } from '../test/support/strategies.ts';
import { contender } from '../test/support/table.ts';
import { eventsOf, MODES, median, platform, report, sum, untilFinished } from './support.ts';

const TWO_PLY = `${ROOT}bench/strategies/TwoPly.ts`;
const SAMPLES = [3, 4, 5, 6].map((number) => `${ROOT}submissions/examples/IATeam0${number}.ts`);

const withoutChance = (path) => readFileSync(path, 'utf8').replaceAll('Math.random()', '0.5');

async function addTeam(site, name) {
  return { ...(await site.post('/contests/walle/teams', { name })), slug: 'walle' };
}

test("five strategies that use no chance, in the first start's contest", async () => {
  const site = await platform(MODES[0], 2);
  for (const [index, path] of [...SAMPLES, TWO_PLY].entries())
    await site.verdict(await site.upload(await addTeam(site, 'ABCDE'[index]), withoutChance(path)));

  for (const openings of [undefined, undefined, undefined, undefined, undefined, 'none']) {
    if (openings) await site.patch('/contests/walle', { settings: { openings } });
    const { id } = await site.post('/contests/walle/tournaments', { kind: 'friday' });
    const { distinctMatches, matchesTotal, standings } = await untilFinished(site, id);
    const firstSeatWins = (await site.matches(id)).filter(({ winner }) => winner === 0).length;
    report(
      `Distinct matches, with ${openings ?? 'mixed'} openings`,
      `${distinctMatches} of ${matchesTotal}`,
      `first seat ${firstSeatWins}; wins ${standings.map(({ team, wins }) => `${team} ${wins}`).join(', ')}`,
    );
  }
});

test.each([
  ['the standard start', []],
  ['mixed openings', ['--openings', 'mixed']],
])("the first seat's share between equal searchers, from %s", async (start, words) => {
  const { stdout } = await joute([
    'play',
    TWO_PLY,
    TWO_PLY,
    '--matches',
    400,
    '--seed',
    1,
    '--json',
    ...words,
  ]);
  const { matches } = JSON.parse(stdout);
  const wins = (seat) => matches.filter(({ winner }) => winner === seat).length;
  report(
    `The first seat's wins, from ${start}`,
    `${wins(0)} of ${matches.length}`,
    `the second's: ${wins(1)}`,
  );
});

test.each(MODES)('a rush at the deadline, on %s', async (mode) => {
  const site = await platform(mode, 2);
  const teams = [];
  for (let number = 1; number <= 60; number++) teams.push(await addTeam(site, `Team ${number}`));
  const starter = await site.get('/games/walle/starter');
  // The body is made in advance and sent without `fetch`, or the sender itself would be late.
  const form = new Response(formOf({ 'IATeam01.ts': starter }));
  const body = Buffer.from(await form.arrayBuffer());
  async function send({ token }) {
    const headers = { Authorization: `Bearer ${token}`, 'Content-Type': form.headers.get('Content-Type') };
    const url = `${site.url}/api/v1/contests/walle/submissions`;
    const [answer] = await once(
      request(url, { method: 'POST', headers, agent: false }).end(body),
      'response',
    );
    return { status: answer.resume().statusCode };
  }
  const deadline = new Date(Date.now() + 4000);
  await site.patch('/contests/walle', { schedule: { deadline, saturday: deadline } });

  // Each team sends four uploads on new connections, from 2 s to half a second before the deadline.
  const answers = await Promise.all(
    teams.flatMap((team) =>
      [2000, 1500, 1000, 500].map(async (earlyMs) => {
        await setTimeout(deadline - Date.now() - earlyMs);
        return send(team);
      }),
    ),
  );
  expect(answers).toHaveLength(240);
  report(
    `Uploads taken at the deadline, ${mode}`,
    `${answers.filter(({ status }) => status === 202).length} of 240`,
  );
});

test("from the deadline to the final's first result", async () => {
  const [site, source] = [await platform(MODES[0], 2), runner(0, thinking(50))];
  const teams = [];
  for (let number = 1; number <= 60; number++) teams.push(await addTeam(site, `Team ${number}`));

  const thoughts = [];
  const sandbox = new Sandbox({ jobs: 1, onDecision: (cpuMs) => thoughts.push(cpuMs) });
  const { settings } = await site.get('/contests/walle');
  const compiling = compileStrategy({ fileName: 'a.ts', bytes: Buffer.from(source) });
  expect(
    (await checkStrategy(sandbox, await loadGame('walle'), { ...CONTEST_DEFAULTS, ...settings }, compiling))
      .accepted,
  ).toBe(true);
  await sandbox.close();

  const deadline = new Date(Date.now() + 3000);
  await site.patch('/contests/walle', { schedule: { deadline, saturday: deadline } });
  await setTimeout(deadline - Date.now() - 900);
  await Promise.all(teams.map((team) => site.upload(team, source)));
  for await (const { name, data } of eventsOf(`${site.url}/api/v1/contests/walle/events`))
    if (name === 'tournament' && JSON.parse(data)?.matchesDone > 0) {
      expect(JSON.parse(data).entries).toBe(60);
      break;
    }
  const [waitMs, thoughtMs] = [Date.now() - deadline, 60 * sum(thoughts)];
  report(
    "From the deadline to the final's first result",
    `${(waitMs / (thoughtMs / 2)).toFixed(2)} x`,
    `${(waitMs / 1000).toFixed(0)} s, for ${(thoughtMs / 1000).toFixed(0)} s of thought on two cores`,
  );
});

/** Uses its time, and logs how many steps it took. */
const worker = (setup, step) => `export function decidePlay(state) {
  ${setup}
  let steps = 0;
  while (state.timeLeftMs() > 100) for (let again = 0; again < 1000; again++, steps++) { ${step} }
  console.log(steps);
  return state.legalMoves()[0];
}`;
const WORKERS = {
  'fills a table': worker('const table = new Map();', "table.set('k' + ((steps * 7919) % 400_000), steps);"),
  'only calculates': worker('let x = 1;', 'x = Math.imul(x, 31) + 1;'),
};
/** It ends by itself, since Ctrl-C does not reach a detached process. */
const HOG = `const [all, end] = [new Int32Array(2 ** 25), Date.now() + 120_000];
for (let at = 0; Date.now() < end; ) for (let step = 0; step < 1e6; step++, at = (at + 4099) % all.length) all[at]++;`;

test.each(Object.keys(WORKERS))('on a busy machine, the work of a strategy that %s', async (name) => {
  const [game, player] = [await loadGame('walle'), await contender(WORKERS[name])];
  const settings = makeMatchSettings(game.game, { maxTurns: 6 });
  async function measure(hogCount) {
    // Linux shares the cores among sessions first, so each hog needs its own to compete with the strategy.
    const hogs = Array.from({ length: hogCount }, () =>
      spawn(process.execPath, ['-e', HOG], { detached: true }),
    );
    const slowdowns = [];
    const sandbox = new Sandbox({
      jobs: 1,
      onDecision: (cpuMs, elapsedMs) => slowdowns.push(elapsedMs / cpuMs),
    });
    const { logs, moves } = await sandbox.play(game, [player, player], { settings, seed: 1 });
    for (const hog of hogs) hog.kill();
    await sandbox.close();
    expect(moves).toHaveLength(6);
    return { steps: median(logs.map(Number)), slowdown: median(slowdowns) };
  }
  const runs = [];
  for (let run = 0; run < 3; run++) runs.push([await measure(0), await measure(4 * availableParallelism())]);
  report(
    `Work on a busy machine, for a strategy that ${name}`,
    `${(100 * median(runs.map(([quiet, busy]) => busy.steps / quiet.steps))).toFixed(0)}%`,
    `decisions took ${median(runs.map(([, busy]) => busy.slowdown)).toFixed(1)} times their CPU time`,
  );
});
