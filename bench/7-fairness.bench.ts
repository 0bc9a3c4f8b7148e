import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { formOf } from '../test/support/client.ts';
import { joute, ROOT } from '../test/support/joute.ts';
import { MODES, platform, report, untilFinished } from './support.ts';

const TWO_PLY = `${ROOT}bench/strategies/TwoPly.ts`;
const SAMPLES = [3, 4, 5, 6].map((number) => `${ROOT}submissions/examples/IATeam0${number}.ts`);

const withoutChance = (path) => readFileSync(path, 'utf8').replaceAll('Math.random()', '0.5');

async function signUp(site, name) {
  return { ...(await site.post('/contests/walle/teams', { name }, null)), slug: 'walle' };
}

test("five strategies that use no chance, in the first start's contest", async () => {
  const site = await platform(MODES[0], 2);
  for (const [index, path] of [...SAMPLES, TWO_PLY].entries())
    await site.verdict(await site.upload(await signUp(site, 'ABCDE'[index]), withoutChance(path)));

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
  for (let number = 1; number <= 60; number++) teams.push(await signUp(site, `Team ${number}`));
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
