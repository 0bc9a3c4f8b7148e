import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { press, see, visit } from '../support/browser.ts';
import { refusal } from '../support/client.ts';
import { serve } from '../support/joute.ts';
import { chromium, initdb, redisServer } from '../support/programs.ts';
import { startServers } from '../support/servers.ts';
import { runner } from '../support/strategies.ts';

describe.skipIf(!chromium || !initdb || !redisServer)('on PostgreSQL', () => {
  test('a rejudge changes nothing until it is applied, and keeps the old results', async () => {
    const servers = await startServers();
    onTestFinished(servers.stop);
    const site = await serve({ env: servers.env });
    onTestFinished(() => site.stop());
    const { slug, teams, start } = await site.contest(
      { Hares: runner(), Tortoises: runner(2) },
      { matchesPerPairing: 2 },
    );
    const id = await start('saturday');
    await site.finished(id);
    await site.patch(`/contests/${slug}`, { sealed: true });
    const sealed = (await site.finished(await start('saturday'))).id;
    await site.post(`/tournaments/${sealed}/reveal`, {});
    const before = await site.get(`/tournaments/${id}`);
    const ids = (await site.matches(id)).map((match) => match.id).sort((a, b) => a - b);
    const original = await site.get(`/matches/${ids[0]}`, null);

    // Strategies are deterministic, so a different result needs a different file.
    const database = new pg.Client(servers.env.DATABASE_URL);
    await database.connect();
    await database.query(`UPDATE "Submission" SET source = $1, sha256 = 'other' WHERE id = $2`, [
      Buffer.from(runner(4)),
      teams.Hares.submission,
    ]);
    await database.end();

    const path = `/tournaments/${id}/rejudges`;
    const single = await site.post(path, { match: ids[0] });
    expect(refusal(await site.call('POST', path, { body: { teams: [teams.Hares.id] } }))).toEqual([
      409,
      'rejudging',
    ]);
    const [{ changes }] = (
      await site.until(path, { rejudges: [{ preview: { after: [{ wins: 1 }, { wins: 1 }] } }] })
    ).rejudges;
    expect((await site.call('GET', `/matches/${changes[0].after.id}`, { token: null })).status).toBe(404);
    await site.post(`/rejudges/${single.id}/discard`);
    expect(await site.get(`/tournaments/${id}`)).toEqual(before);

    const page = await visit(site, `/sign-in#${site.token}`);
    await page.waitForURL('**/organize');
    const teamsAreSent = Promise.withResolvers();
    await page.route('**/cross-table', (route) => teamsAreSent.promise.then(() => route.continue()));
    await page.goto(`/c/${slug}/organize/t/${id}`);
    expect(await page.getByRole('button', { name: 'Play these again' }).isDisabled()).toBe(true);
    teamsAreSent.resolve();
    await press(page, 'Play these again');
    await see(page, '2 of 2 matches ended differently');
    await see(page, '2 → 1');
    expect(await site.get(`/tournaments/${id}`)).toEqual(before);
    await press(page, 'Apply');
    await see(page, 'Applied');

    expect(await site.get(`/tournaments/${id}`, null)).toMatchObject({
      matchesDone: 2,
      standings: [
        { team: 'Tortoises', wins: 2, points: 8 },
        { team: 'Hares', wins: 0 },
      ],
    });
    expect((await site.matches(id)).map((match) => match.id).sort((a, b) => a - b)).toEqual(ids);
    const { earlierResults, seed, winner } = await site.get(`/matches/${ids[0]}`, null);
    expect([seed, winner]).toEqual([original.seed, 1 - original.winner]);
    expect(await site.get(`/matches/${earlierResults[0]}`, null)).toEqual({
      ...original,
      countsInstead: ids[0],
    });

    // Last place has been revealed, and the team that now takes it has not.
    const seenByAll = async () => (await site.get(`/tournaments/${sealed}`, null)).standings;
    expect(await seenByAll()).toMatchObject([{ team: 'Tortoises' }]);
    const late = await site.post(`/tournaments/${sealed}/rejudges`, { teams: [teams.Hares.id] });
    await site.until(`/tournaments/${sealed}/rejudges`, { rejudges: [{ matchesDone: 2 }] });
    await site.post(`/rejudges/${late.id}/apply`);
    expect(await seenByAll()).toEqual([]);
  });
});
