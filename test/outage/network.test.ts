// The network between the server and a joined machine fails, and neither is told.
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { LOCK_OPTIONS } from '#store/queue-backend.ts';
import { HEARTBEAT_MS } from '#store/workers.ts';
import { client } from '../support/client.ts';
import { launch, serve } from '../support/joute.ts';
import { joinMachine } from '../support/machines.ts';
import { makeNetwork } from '../support/network.ts';
import { expectWhole } from '../support/outage.ts';
import { descendants } from '../support/processes.ts';
import { canCutNetwork } from '../support/programs.ts';
import { sql } from '../support/sql.ts';
import { runner, thinkingAgainstRunner } from '../support/strategies.ts';

/** By then the server has taken back a silent machine's matches. */
const LONG_CUT_MS = LOCK_OPTIONS.lockDuration + 3 * HEARTBEAT_MS;

test.runIf(canCutNetwork)('a final ends whole across a short cut and a long one', async () => {
  const { computers, cut, mend } = makeNetwork();
  const [laptop, labComputer] = computers;
  const site = await serve({ within: laptop.within, words: ['--host', '0.0.0.0', '--jobs', 0] });
  onTestFinished(() => site.stop());
  Object.assign(site, client(await laptop.reach(site.port), site.token));

  // This worker only checks the uploads. If it stayed, it would finish the final during a cut.
  const checker = launch(['worker', '--jobs', 1], { env: { DATABASE_URL: site.databaseUrl } });
  onTestFinished(() => checker.stop());
  const think = thinkingAgainstRunner(5);
  const entries = { A: runner(0, think), B: runner(1, think), C: runner(2, think) };
  const { slug, teams } = await site.contest(entries);
  for (const { submission } of Object.values(teams)) await site.verdict(submission);
  await checker.stop();

  const link = await site.post('/worker-links', { name: 'Lab' });
  const machine = await joinMachine(`http://${laptop.address}:${site.port}`, link.token, {
    within: labComputer.within,
    env: { no_proxy: laptop.address },
  });
  onTestFinished(() => machine.stop());
  const processes = () => descendants(machine.child.pid, 'joined.js');
  const atFirst = processes();
  const { id } = await site.post(`/contests/${slug}/tournaments`, { kind: 'saturday' });
  const path = `/tournaments/${id}`;
  const past = (count) => site.until(path, { matchesDone: expect.toSatisfy((done) => done > count) });

  /** Says whether the next result is of a match that the machine was given before the cut, or is played anew. */
  async function cutUntil(over) {
    cut();
    const cutAt = performance.now();
    await over();
    const { status, matchesDone } = await site.get(path);
    expect(status).toBe('running');
    const cutMs = performance.now() - cutAt;
    mend();
    await past(matchesDone);
    const [{ judgedMs }] = await sql(
      site,
      `SELECT "judgedMs" FROM "Match" WHERE "finishOrder" = ${matchesDone + 1}`,
    );
    return judgedMs > cutMs / 2 ? 'kept' : 'played anew';
  }

  await past(0);
  const shown = await Promise.all(
    (await site.matches(id)).map(async (match) => [match.id, await site.get(`/matches/${match.id}`)]),
  );
  expect(await cutUntil(() => machine.printed(/Cannot reach .*timeout/, 'stderr'))).toBe('kept');
  expect(
    await cutUntil(async () => {
      await setTimeout(LONG_CUT_MS);
      expect((await site.get('/queue')).workers).toMatchObject([{ name: machine.name, isPresent: false }]);
    }),
  ).toBe('played anew');

  await expectWhole({ site }, { id, shown, check: teams.A.submission });
  expect((await site.get('/worker-links')).links).toMatchObject([{ played: [{ id, matches: 30 }] }]);
  expect(await site.get('/queue')).toMatchObject({
    workers: [{ name: machine.name, isPresent: true, problem: null }],
    stuck: 0,
    miscounts: [],
  });
  expect(atFirst).toHaveLength(1);
  expect(processes()).toEqual(atFirst);
});
