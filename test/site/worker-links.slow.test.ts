// The organizer's side of joined machines. Rows stand in for the machines, so that a lab of any shape costs nothing.
import { hostname, networkInterfaces } from 'node:os';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { workerLine } from '#api/worker-line.ts';
import { LIMITS } from '#core/limits.ts';

import { MACHINE_PROBLEMS } from '#core/match/machine-problems.ts';

import { inspect, press, see, visit, visitAs } from '../support/browser.ts';
import { formOf, refusal } from '../support/client.ts';
import { joute, serve } from '../support/joute.ts';
import { joinMachine } from '../support/machines.ts';
import { chromium, initdb } from '../support/programs.ts';
import { startMigratedPostgres } from '../support/servers.ts';
import { sql } from '../support/sql.ts';
import { runner, thinking } from '../support/strategies.ts';

let postgres, env, site, contest, final, hasty;
beforeAll(async () => {
  postgres = initdb && (await startMigratedPostgres());
  env = postgres ? { DATABASE_URL: postgres.url } : {};
  site = await serve({ env, words: ['--jobs', 1] });
  hasty = await site.contest(
    { A: runner(), B: runner(1, thinking(20)) },
    { matchesPerPairing: 2, maxTurns: 4 },
  );
  contest = await site.contest({ A: runner(), B: runner(1) }, { matchesPerPairing: 4 });
  await site.patch(`/contests/${contest.slug}`, { sealed: true });
  final = (await site.finished(await contest.start('saturday'))).id;
});
afterAll(async () => {
  await site.stop();
  if (postgres) await postgres.stop();
});

const desk = (path, options) => visitAs(site, { token: site.token, slug: contest.slug }, path, options);
const log = async () => (await site.get(`/contests/${contest.slug}/audit`)).entries;
const linkOf = async (id) => (await site.get('/worker-links')).links.find((link) => link.id === id);

/** Replaces the joined machines. They stay present, unless one has a `seenAt`. */
function gather(linkId, machines) {
  const wall = 'Landlock and seccomp';
  const usual = { jobs: 4, cores: 4, busy: 0, judged: 0, speed: 100, wall, seenAt: '2999-01-01' };
  const rows = machines.map((each, index) => ({ ...usual, name: `lab-${index}#0a1b2c`, linkId, ...each }));
  return sql(
    site,
    `DELETE FROM "Worker" WHERE "linkId" IS NOT NULL; UPDATE "Worker" SET speed = NULL;
     INSERT INTO "Worker" SELECT * FROM json_populate_recordset(NULL::"Worker", '${JSON.stringify(rows)}')`,
  );
}

/** Says that a link's machine played the first three matches of the final. */
async function credit(linkId) {
  const rows = await sql(
    site,
    `UPDATE "Match" SET worker = 'zephyrs-laptop#0a1b2c', "workerLinkId" = ${linkId}
     WHERE "seriesId" = (SELECT "seriesId" FROM "Tournament" WHERE id = ${final}) AND "finishOrder" <= 3 RETURNING id`,
  );
  return rows[0].id;
}

test('every link that is made has its line in the audit log', async () => {
  const { stdout } = await joute(['link', ...(postgres ? [] : ['--data', site.data])], { env });
  await site.post('/session', { token: stdout.trim().split('#')[1] }, null);
  const { number } = await site.post(`/contests/${contest.slug}/teams`, { name: 'Newcomer' }, null);
  const { id } = await site.post('/worker-links', { name: 'Room 1' });
  for (const _ of ['once', 'again']) await site.call('DELETE', `/worker-links/${id}`);

  const entries = await log();
  const at = (command) => expect.stringMatching(`^joute ${command} .+@${hostname()}$`);
  expect([...entries.slice(0, 5), entries.at(-1)]).toMatchObject([
    { action: 'end-worker-link', subject: 'Room 1' },
    { action: 'make-worker-link', subject: 'Room 1' },
    { action: 'sign-up', subject: `#${number}`, actor: 'team' },
    { action: 'sign-in' },
    { action: 'make-link', subject: entries[3].actor.split(' ')[0], actor: at('link') },
    { action: 'make-link', actor: at('serve') },
  ]);
  expect(await linkOf(id)).toBeUndefined();
  expect(refusal(await site.call('DELETE', '/worker-links/999'))).toEqual([404, 'not-found']);
});

test('only the links that work count toward the limit', async () => {
  await sql(
    site,
    `INSERT INTO "WorkerLink" (name, hash) SELECT 'Filler', n FROM generate_series(2, ${LIMITS.workerLinks}) n`,
  );
  const { id } = await site.post('/worker-links', { name: 'Filler' });
  const another = () => site.call('POST', '/worker-links', { body: { name: 'Filler' } });
  expect(refusal(await another())).toEqual([409, 'server-full']);
  await site.call('DELETE', `/worker-links/${id}`);
  expect((await another()).status).toBe(201);
  await sql(site, 'DELETE FROM "WorkerLink"');
});

test("a rejudge replaces a link's results and their machine", async () => {
  const link = await site.post('/worker-links', { name: 'Room 2' });
  const match = await credit(link.id);
  const fromLab = { worker: 'zephyrs-laptop#0a1b2c', workerLink: { id: link.id, name: 'Room 2' } };
  expect(await site.get(`/matches/${match}`)).toMatchObject(fromLab);
  expect((await site.call('DELETE', `/worker-links/${link.id}`)).body.played).toMatchObject([
    { id: final, matches: 3, status: 'finished', hasOpenRejudge: false },
  ]);

  const rejudges = `/tournaments/${final}/rejudges`;
  expect(refusal(await site.call('POST', rejudges, { body: { workerLink: 999 } }))).toEqual([
    404,
    'not-found',
  ]);
  const { id } = await site.post(rejudges, { workerLink: link.id });
  await site.until(rejudges, { rejudges: [{ subject: 'Room 2', matchesTotal: 3, matchesDone: 3 }] });
  await site.post(`/rejudges/${id}/apply`);
  const { worker, workerLink, earlierResults } = await site.get(`/matches/${match}`);
  expect([worker, workerLink]).toEqual([(await site.get('/queue')).workers[0].name, undefined]);
  expect(await site.get(`/matches/${earlierResults[0]}`)).toMatchObject(fromLab);
  expect(await linkOf(link.id)).toBeUndefined();
});

describe.skipIf(!chromium)('the Workers page', () => {
  test('gives the line by keyboard, lists a lab, and offers a rejudge that keeps the seal', async () => {
    const page = await desk('organize/workers');
    await page.getByRole('button', { name: 'Get the line', exact: true }).waitFor();
    await inspect(page, 'workers-none');
    const made = page.waitForResponse((response) => response.request().method() === 'POST');
    await page.getByRole('button', { name: 'Get the line', exact: true }).press('Enter');
    const { id, kit, token } = await (await made).json();
    const line = page.getByLabel('The line for Lab 1');
    const { origin } = new URL(page.url());
    expect(await line.inputValue()).toBe(workerLine(origin, kit, token));
    for (const key of ['Tab', 'Space', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
    await see(page, 'Copied');
    expect(await line.inputValue()).toBe(workerLine(origin, kit, token, { isWindows: true }));

    const outdated = Array(8).fill({ problem: MACHINE_PROBLEMS.outdated });
    const away = { seenAt: new Date(Date.now() - 60_000) };
    await gather(id, [...outdated, { speed: 40 }, { wall: null }, away, ...Array(39).fill({})]);
    await see(page, '49 machines are present, with 196 cores. On 1 of them');
    await see(page, 'and 3 more');
    expect(await page.getByText(MACHINE_PROBLEMS.outdated).count()).toBe(1);
    await inspect(page, 'workers-lab');
    await page.getByText('Its machines').press('Enter');
    await see(page, '2.5 times slower');

    const match = await credit(id);
    const french = await desk('organize/workers', { locale: 'fr-FR' });
    await see(french, 'une autre version de Joute');
    await french.getByText('Ses machines', { exact: true }).click();
    await see(french, 'Landlock et seccomp');
    await french.getByRole('button', { name: 'Obtenir une nouvelle ligne' }).click();
    await see(french, 'La ligne pour Salle 2');
    await inspect(french, 'workers-french');
    await french.goto(`/c/${contest.slug}/m/${match}`);
    await see(french, 'Jouée sur zephyrs-laptop#0a1b2c (Lab 1)');
    await french.close();

    await press(page, 'End this link: Lab 1');
    await press(page, 'End it');
    await see(page, 'Its machines played 3 matches of Saturday');
    await line.waitFor({ state: 'detached' });
    await inspect(page, 'workers-ended');
    await press(page, 'Rejudge them');
    await see(page, 'These results are sealed');
    expect(await page.getByText('ended differently').count()).toBe(0);
    await press(page, 'Show them to me');
    await see(page, '0 of 3 matches ended differently');
    await press(page, 'Discard');
    await see(page, 'The machines of Lab 1, whose link has been ended, played 3 matches');
    await gather(id, []);
  });

  test('says so, where no other computer could reach the server', async () => {
    const page = await visit(site, `${site.url}/sign-in#${site.token}`);
    await page.waitForURL(/\/c\/|\/$/);
    await page.goto(`${site.url}/c/${contest.slug}/organize/workers`);
    await page.getByRole('button', { name: /^Get .* line$/ }).click();
    await see(page, 'so this line would not work on another');
    await inspect(page, 'workers-loopback');
  });
});

test("a match's machine is for organizers alone, and an erasure takes its name", async () => {
  const link = await site.post('/worker-links', { name: 'Zephyr Quill’s' });
  const match = await credit(link.id);
  await site.post(`/tournaments/${final}/reveal`, { places: 2 });
  const { bytes } = await site.call('GET', `/contests/${contest.slug}/archive.zip`);
  const seen = [
    String(Buffer.concat(Object.values(unzipSync(bytes)))),
    await site.get(`/matches/${match}`, null),
    await site.get(`/matches/${match}`, contest.teams.A.token),
    await site.matches(final),
  ];
  expect(JSON.stringify(seen)).not.toMatch(/zephyr|0a1b2c/i);

  const roster = formOf({ 'class.csv': 'Student,Email,Team\nZephyr Quill,zq@x.org,A' });
  await site.post(`/contests/${contest.slug}/teams/import`, roster);
  await site.post(`/contests/${contest.slug}/erase-people`);
  const kept = [await site.get(`/matches/${match}`), await site.get('/worker-links'), await log()];
  expect(kept[0].worker).toBe('#0a1b2c');
  expect(JSON.stringify(kept)).not.toMatch(/zephyr/i);
});

describe('a server that judges nothing itself', () => {
  let link;
  beforeAll(async () => {
    await site.stop();
    site = await serve({ env, data: site.data, words: ['--jobs', 0, '--host', '0.0.0.0', '--revoke-links'] });
    link = await site.post('/worker-links', { name: 'Room 3' });
  });

  test('--revoke-links ends the worker links, and the line has an address on the network', async () => {
    const { links, origins } = await site.get('/worker-links');
    expect(links.filter(({ endedAt }) => endedAt === null).map(({ id }) => id)).toEqual([link.id]);
    expect((await log()).slice(1, 3).map(({ action }) => action)).toEqual(['make-link', 'revoke-links']);
    const own = Object.values(networkInterfaces()).flat();
    expect(origins).toEqual(
      own
        .filter(({ family, internal }) => family === 'IPv4' && !internal)
        .map(({ address }) => `http://${address}:${site.port}`),
    );
  });

  test("a real machine's name is not in a receipt, and its link is offered for a rejudge once the run is over", async () => {
    const { id: workerLink, token } = await site.post('/worker-links', { name: 'Room 4' });
    const machine = await joinMachine(site.url, token);
    onTestFinished(() => machine.stop());
    await site.patch(`/contests/${hasty.slug}`, { settings: { moveMs: 10 } });
    const { id } = await site.post(`/contests/${hasty.slug}/tournaments`, { kind: 'friday' });
    await site.finished(id);
    const path = `/matches/${(await site.matches(id))[0].id}`;
    expect(await site.get(path)).toMatchObject({ worker: machine.name, workerLink: { id: workerLink } });
    expect(await site.get(path, null)).toMatchObject({
      detail: expect.not.stringContaining('worker'),
      receipt: { worker: 'joined' },
    });
    await site.call('DELETE', `/worker-links/${workerLink}`);
    if (!chromium) return;

    const change = (what) =>
      sql(
        site,
        `UPDATE "Series" SET ${what} WHERE id = (SELECT "seriesId" FROM "Tournament" WHERE id = ${id})`,
      );
    await change(`status = 'paused', "matchesDone" = 1`);
    const page = await visitAs(site, { token: site.token, slug: hasty.slug }, 'organize/workers');
    await see(page, 'You can play them again once it has finished');
    await change(`status = 'finished', "matchesDone" = 2, "finishedAt" = now() AT TIME ZONE 'UTC'`);
    await page.getByRole('link', { name: 'Tournaments' }).click();
    await see(page, 'The machines of Room 4, whose link has been ended, played 2 matches');
    await page.getByRole('button', { name: 'Rejudge them' }).waitFor();
    await inspect(page, 'workers-offer');
  });

  test('the forecast counts the machines that can play, until an upload waits for a check', async () => {
    const path = `/contests/${contest.slug}/forecast?minutes=60`;
    await gather(link.id, [{}, {}, { problem: MACHINE_PROBLEMS.outdated }]);
    expect(await site.get(path)).toMatchObject({ cores: 8, joinedCores: 8, durationMs: expect.any(Number) });
    await site.upload(contest.teams.A, runner(2));
    expect(await site.get(path)).toMatchObject({ cores: 8, durationMs: null, fits: null });
  });

  test.skipIf(!chromium)(
    'the desk says that nothing checks it, and offers the line for a long wait',
    async () => {
      const page = await desk('organize');
      await see(page, 'No upload is being checked');
      await see(page, 'It would wait for an upload’s check');
      await see(page, '1 worker needs your attention');
      await inspect(page, 'workers-alarms');

      await sql(site, `DELETE FROM "Task"; UPDATE "Match" SET "judgedMs" = 1e8`);
      await page.reload();
      await page.getByRole('link', { name: 'Get the line that lets other computers judge' }).click();
      await see(page, 'Judge on more computers');

      await gather(link.id, [{ seenAt: new Date(Date.now() - 60_000), problem: MACHINE_PROBLEMS.outdated }]);
      await page.goto(`/c/${contest.slug}/organize`);
      await see(page, 'Cores present');
      expect(await page.locator('.notice.unprinted').count()).toBe(0);
    },
  );
});
