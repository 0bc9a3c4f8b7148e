import { describe, expect, test } from 'vitest';
import { inspect, press, see, visit } from '../support/browser.ts';
import { expectWhole, processOf, sharedStage, stage, underWay } from '../support/outage.ts';
import { descendants } from '../support/processes.ts';
import { freePort } from '../support/scratch.ts';
import { runner, thinking, thinkingAgainstRunner } from '../support/strategies.ts';
import { thinker } from '../support/thinker.ts';

const judged = (worker) => worker.stderr.match(/"kind":"match".*"judged"/g)?.length ?? 0;

const MATCH_TASKS = `SELECT 1 FROM "Task" WHERE kind = 'match'`;
const CLAIMED = `${MATCH_TASKS} AND attempts > 0`;

/** A task is deleted when it is done, so each claim is copied to a table of the test's own. */
async function keepAttempts({ sql }) {
  await sql('CREATE TABLE attempted AS SELECT kind, attempts FROM "Task" WHERE false');
  await sql(`CREATE FUNCTION keep() RETURNS trigger LANGUAGE plpgsql AS
    $$ BEGIN INSERT INTO attempted VALUES (NEW.kind, NEW.attempts); RETURN NULL; END $$`);
  await sql('CREATE TRIGGER keep AFTER UPDATE ON "Task" FOR EACH ROW EXECUTE FUNCTION keep()');
}

/** Two accepted entries, and no worker. */
async function checkedContest(platform, source, settings) {
  const contest = await platform.site.contest({ A: source, B: runner(1) }, settings);
  await platform.sql(`WITH checks AS (DELETE FROM "Task") UPDATE "Submission" SET status = 'accepted'`);
  return contest;
}

test('SIGTERM lets the match in hand finish, and starts no other', async () => {
  const platform = await stage('redis', 1);
  const { start } = await platform.site.contest({ A: runner(0, thinkingAgainstRunner(200)), B: runner(1) });
  await start();
  await expect.poll(() => platform.sql(CLAIMED)).toHaveLength(1);
  expect((await platform.site.stop('SIGTERM')).code).toBe(0);
  expect(
    await platform.sql(`SELECT reason FROM "Match" WHERE purpose = 'tournament' AND status = 'finished'`),
  ).toEqual([{ reason: 'goal' }]);
  expect(await platform.sql(CLAIMED)).toEqual([]);
});

describe('with workers that are started apart', () => {
  const platform = sharedStage('redis', 0);

  test('a worker joins a running tournament, and leaves it', async () => {
    await platform.addWorker();
    await keepAttempts(platform);
    const tournament = await underWay(platform);
    const port = await freePort();
    // A busy machine could play all the matches in the time that a worker takes to start.
    await platform.site.post(`/tournaments/${tournament.id}/pause`);
    const worker = await platform.addWorker(['--health-port', port]);
    expect((await fetch(`http://127.0.0.1:${port}/healthz`)).status).toBe(200);
    await platform.site.post(`/tournaments/${tournament.id}/resume`);
    await expect.poll(() => judged(worker)).toBeGreaterThan(0);
    expect((await worker.stop('SIGTERM')).code).toBe(0);
    await expectWhole(platform, tournament);
    expect(await platform.sql(`SELECT max(attempts) FROM attempted WHERE kind = 'match'`)).toEqual([
      { max: 1 },
    ]);
  });

  test('a worker frozen past its lock fails the health check, and changes nothing when it goes on', async () => {
    // The log tells one playing of a match from another.
    const { start } = await checkedContest(platform, runner(0, `console.log(Date.now()); ${thinking(200)}`), {
      matchesPerPairing: 2,
    });
    const sleeper = await platform.addWorker();
    const id = await start();
    // Any sooner, it may be connecting to the database, and would wake to a timeout instead of a late result.
    await thinker(sleeper.child.pid);
    // The whole machine freezes, so nothing there replaces the worker.
    const frozen = [processOf(sleeper, 'worker'), sleeper.child.pid];
    const signal = (name) => frozen.map((pid) => process.kill(pid, name));
    signal('SIGSTOP');
    const health = () => fetch(`${platform.site.url}/healthz`);
    await expect.poll(async () => (await health()).status).toBe(503);
    expect(await (await health()).json()).toEqual({ database: true, queue: true, judging: false });

    await platform.addWorker();
    expect((await health()).status).toBe(200);
    const state = async () => [
      await platform.site.finished(id),
      await platform.sql('SELECT id, "finishOrder", record FROM "Match" ORDER BY id'),
    ];
    const before = await state().finally(() => signal('SIGCONT'));
    await expect.poll(() => judged(sleeper)).toBe(1);
    expect(await state()).toEqual(before);
    expect(before[0].standings.map(({ wins, losses }) => [wins, losses])).toEqual([
      [2, 0],
      [0, 2],
    ]);
  });

  test('a worker refuses another version of the rules, and organizers see why', async () => {
    const { slug, start } = await checkedContest(platform, runner(), { matchesPerPairing: 1 });
    const id = await start();
    await expect.poll(() => platform.sql(MATCH_TASKS)).toHaveLength(1);
    // A match is queued only while its series has its contest's version.
    const needVersion = (version) =>
      platform.sql(`WITH contests AS (UPDATE "Contest" SET "gameVersion" = ${version})
        UPDATE "Series" SET "gameVersion" = ${version}`);
    await needVersion(2);
    await platform.addWorker();
    await platform.site.until(`/contests/${slug}/overview`, {
      problems: [{ stuck: false, cause: expect.stringMatching(/needs version 2 .* has version 1/) }],
    });
    expect(await platform.site.get(`/tournaments/${id}`)).toMatchObject({
      status: 'running',
      matchesDone: 0,
    });
    await needVersion(1);
    await platform.site.finished(id);
  });

  test('what keeps failing waits for an organizer, who sees the cause and retries it', async () => {
    const { site, sql } = platform;
    const { slug, teams, start } = await checkedContest(platform, runner(), { matchesPerPairing: 4 });
    const id = await start();
    const check = await site.upload(teams.A, runner());
    await expect.poll(() => sql(MATCH_TASKS)).toHaveLength(4);
    const [, second] = await sql(`SELECT id FROM "Match" WHERE purpose = 'tournament' ORDER BY id`);
    await sql(
      `ALTER TABLE "Match" ADD CONSTRAINT full_disk CHECK (id <> ${second.id} OR status <> 'finished')`,
    );
    await sql(
      `ALTER TABLE "Submission" ADD CONSTRAINT full_disk CHECK (id <> ${check} OR status = 'checking')`,
    );
    await platform.addWorker();

    const stuck = { stuck: true, attempts: 5, cause: expect.stringContaining('full_disk') };
    await site.until(`/contests/${slug}/overview`, {
      problems: [
        { ...stuck, kind: 'check' },
        { ...stuck, kind: 'match', id: second.id },
      ],
    });
    expect(await site.get(`/tournaments/${id}`)).toMatchObject({ status: 'running', matchesDone: 3 });
    expect(await site.get(`/submissions/${check}`)).toMatchObject({
      status: 'checking',
      message: expect.stringContaining('no fault of yours'),
    });

    await sql('ALTER TABLE "Match" DROP CONSTRAINT full_disk');
    await sql('ALTER TABLE "Submission" DROP CONSTRAINT full_disk');
    const page = await visit(site, `/sign-in#${site.token}`);
    await see(page, 'full_disk');
    await inspect(page, 'problems');
    await press(page, 'Retry all');
    expect((await site.finished(id)).standings[0]).toMatchObject({ team: 'A', wins: 4 });
    expect(await site.verdict(check)).toMatchObject({ status: 'accepted' });
  });

  test('a match whose worker dies every time is shown too, and not scored', async () => {
    const { slug, start } = await checkedContest(platform, runner(0, thinking(100)), {
      matchesPerPairing: 1,
    });
    const id = await start();
    // Four deaths are written in, to spare the wait for their locks. The fifth is real.
    await expect.poll(() => platform.sql('UPDATE "Task" SET attempts = 4 RETURNING id')).toHaveLength(1);
    const worker = await platform.addWorker();
    await expect.poll(() => descendants(worker.child.pid, 'child.cjs')).toHaveLength(2);
    process.kill(processOf(worker, 'worker'), 'SIGKILL');
    await platform.site.until(`/contests/${slug}/overview`, {
      problems: [{ stuck: true, cause: expect.stringContaining('worker died') }],
    });
    expect(await platform.site.get(`/tournaments/${id}`)).toMatchObject({
      status: 'running',
      matchesDone: 0,
    });
  });

  test('a match by hand that is stuck after its first moves goes on once it is retried', async () => {
    const { site, sql } = platform;
    await platform.addWorker();
    const { slug, teams } = await site.contest({ A: null }, {}, 'tictactoe');
    const { token } = teams.A;
    const { key } = await site.post(
      `/contests/${slug}/human-matches`,
      { opponent: 'random', seat: 0 },
      token,
    );
    await sql(`ALTER TABLE "Match" ADD CONSTRAINT full_disk CHECK (status <> 'open') NOT VALID`);
    await site.post(`/friendlies/${key}/moves`, { move: '4', turn: 0 }, token);
    const { problems } = await site.until(`/contests/${slug}/overview`, {
      problems: [{ kind: 'friendly', teams: ['A'], stuck: true }],
    });
    expect(await site.get(`/friendlies/${key}`)).toMatchObject({ stuck: true, place: null });

    await sql('ALTER TABLE "Match" DROP CONSTRAINT full_disk');
    await site.post(`/friendlies/${problems[0].id}/retry`);
    await site.until(`/friendlies/${key}`, {
      status: 'open',
      stuck: false,
      record: { moves: { length: 2 } },
    });
  });
});
