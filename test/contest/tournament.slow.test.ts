import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { published } from '../support/client.ts';
import { serve } from '../support/joute.ts';
import { hasServers } from '../support/programs.ts';
import { startServers } from '../support/servers.ts';
import { doing, IDLER, runner, thinking, thinkingAgainstRunner } from '../support/strategies.ts';

const slowly = (source, ms = 200) => `${thinking(ms)}\n${source}`;

describe.each(['the embedded parts', 'PostgreSQL and Redis'])('on %s', (mode) => {
  const isEmbedded = mode === 'the embedded parts';
  describe.skipIf(!isEmbedded && !hasServers)('from upload to standings', () => {
    let servers;
    let site;
    beforeAll(async () => {
      servers = isEmbedded ? null : await startServers();
      site = await serve({ env: servers?.env, words: ['--jobs', 2] });
    });
    afterAll(async () => {
      const { stderr } = await site.stop();
      await servers?.stop();
      expect(stderr).toBe('Stopping…\n');
    });

    test('every pairing is played 10 times, 5 from each seat, and Saturday gives points', async () => {
      const { slug, teams, start } = await site.contest({
        Idle: IDLER,
        Slow: runner(1),
        Twin: runner(),
        Fast: runner(),
        Broken: 'oops(',
        Silent: null,
      });
      const friday = await site.finished(await start('friday'));
      const standings = [
        { rank: 1, team: 'Fast', wins: 25, draws: 0, losses: 5 },
        { rank: 1, team: 'Twin', wins: 25, draws: 0, losses: 5 },
        { rank: 3, team: 'Slow', wins: 10, draws: 0, losses: 20 },
        { rank: 4, team: 'Idle', wins: 0, draws: 0, losses: 30 },
      ].map((row) => ({ ...row, teamId: teams[row.team].id }));
      // Equal teams are listed by lot.
      const asListedIn = (run) =>
        run.standings[0].team === 'Fast' ? standings : [standings[1], standings[0], ...standings.slice(2)];
      expect(friday).toMatchObject({
        kind: 'friday',
        matchesDone: 60,
        matchesTotal: 60,
        absent: ['Broken', 'Silent'],
      });
      expect(published(friday.standings)).toEqual(asListedIn(friday));
      const seatings = Map.groupBy(await site.matches(friday.id), ({ players }) => String(players));
      expect([...seatings.values()].map(({ length }) => length)).toEqual(new Array(12).fill(5));
      expect((await site.get(`/tournaments/${friday.id}/cross-table`)).wins).toEqual([
        [0, 5, 10, 10],
        [5, 0, 10, 10],
        [0, 0, 0, 10],
        [0, 0, 0, 0],
      ]);

      await site.patch(`/contests/${slug}`, { settings: { matchesPerPairing: 2 } });
      const saturday = await site.finished(await start('saturday'));
      expect(published(saturday.standings)).toEqual(
        asListedIn(saturday).map((row, place) => ({
          ...row,
          wins: row.wins / 5,
          losses: row.losses / 5,
          points: [7, 7, 4, 2][place],
        })),
      );
      const [first, second] = saturday.standings.map(({ team }) => team);
      expect(await site.get(`/tournaments/${saturday.id}/standings.csv`, null)).toBe(
        `\uFEFFrank,team,wins,draws,losses,points\r\n1,${first},5,0,1,7\r\n1,${second},5,0,1,7\r\n3,Slow,2,0,4,4\r\n4,Idle,0,0,6,2\r\n,Broken,,,,0\r\n,Silent,,,,0\r\n`,
      );
    });

    test('an upload before the start counts though unchecked, and one after it does not', async () => {
      const { teams, start } = await site.contest(
        { Early: IDLER, Late: runner(1) },
        { matchesPerPairing: 2 },
      );
      await site.verdict(teams.Early.submission);
      // Its check must outlast the next two requests, even on a busy machine.
      await site.upload(teams.Early, slowly(runner(), 600));
      const id = await start();
      expect((await site.get(`/tournaments/${id}`)).status).toBe('preparing');
      await site.verdict(await site.upload(teams.Late, runner()));
      expect((await site.finished(id)).standings.map(({ team, wins }) => [team, wins])).toEqual([
        ['Early', 2],
        ['Late', 0],
      ]);
    });

    test('the newest accepted upload is the entry, and every version is kept', async () => {
      const { teams, slug, start } = await site.contest(
        { A: slowly(IDLER), B: runner(1) },
        { matchesPerPairing: 2 },
      );
      const good = await site.upload(teams.A, runner());
      const bad = await site.upload(teams.A, doing('throw new Error("nul \\0 here");'));
      expect((await site.finished(await start())).standings[0]).toMatchObject({ team: 'A', wins: 2 });
      expect(await site.verdict(bad)).toMatchObject({
        status: 'rejected',
        message: expect.stringContaining('IATeam01.ts:3:9'),
      });
      expect((await site.get(`/contests/${slug}/overview`)).teams[0]).toMatchObject({
        uploads: 3,
        entry: { id: good },
        latest: { id: bad },
      });
      expect(await site.get(`/submissions/${teams.A.submission}/source`, teams.A.token)).toBe(slowly(IDLER));
    });

    test('a double click starts one tournament, and a later run replaces it', async () => {
      const { slug, start } = await site.contest({ A: runner(), B: runner() }, { matchesPerPairing: 2 });
      const ids = await Promise.all([1, 2, 3, 4].map(() => start('saturday')));
      expect(new Set(ids).size).toBe(1);
      await site.finished(ids[0]);
      // A page that has not yet heard of the first must not run it again unconfirmed.
      expect(await site.post(`/contests/${slug}/tournaments`, { kind: 'saturday', after: null })).toEqual({
        id: ids[0],
      });
      const again = await site.finished(await start('saturday'));
      expect(
        (await site.get(`/contests/${slug}/tournaments`)).tournaments.map(({ id, replaced }) => [
          id,
          replaced,
        ]),
      ).toEqual([
        [again.id, false],
        [ids[0], true],
      ]);
    });

    test('fewer than two entries is refused, or cancels once the checks are in', async () => {
      const { slug, teams, start } = await site.contest({ A: runner(), B: null });
      expect(
        await site.call('POST', `/contests/${slug}/tournaments`, { body: { kind: 'friday' } }),
      ).toMatchObject({
        status: 409,
        body: { error: { code: 'too-few-entries', message: expect.stringContaining('at least two teams') } },
      });
      await site.upload(teams.B, doing('for (;;);'));
      const id = await start();
      await expect
        .poll(() => site.get(`/tournaments/${id}`))
        .toMatchObject({ status: 'cancelled', reason: expect.stringContaining('only one') });
    });

    test("a contest's settings reach its matches, whose list comes in pages", async () => {
      const settings = { matchesPerPairing: 205, moveMs: 300, maxTurns: 2, rules: { rows: 5, walls: 0 } };
      const { start } = await site.contest(
        { A: doing('console.log("\\0\\ud800");'), B: doing('') },
        settings,
      );
      const { id, standings } = await site.finished(await start());
      expect(standings.map(({ rank, draws }) => [rank, draws])).toEqual([
        [1, 205],
        [1, 205],
      ]);
      const matches = await site.matches(id);
      expect(new Set(matches.map((match) => match.id)).size).toBe(205);
      expect(
        await site.get(`/matches/${matches.find(({ players }) => players[0] === 'A').id}`),
      ).toMatchObject({
        moves: ['i,0,0', 'i,4,0'],
        reason: 'turn-limit',
        logs: ['\0\ud800\n', ''],
        settings: { moveMs: 300, maxTurns: 2 },
      });
    });

    test('the event stream gives the tournament on connecting, then as it changes', async () => {
      const { start } = await site.contest({ A: runner(0, thinkingAgainstRunner(40)), B: runner(1) });
      const id = await start();
      const response = await fetch(`${site.url}/api/v1/tournaments/${id}/events`);
      let text = '';
      for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
        text += chunk;
        if (/"finished".*\n/.test(text)) break;
      }
      const events = [...text.matchAll(/^data: ?(.*)$/gm)].map(([, data]) => JSON.parse(data));
      expect(events.at(-1)).toEqual(await site.get(`/tournaments/${id}`, null));
      expect(events.some(({ matchesDone }) => matchesDone > 0 && matchesDone < 10)).toBe(true);
      for (const { matchesDone, standings } of events) expect(standings[0]?.wins ?? 0).toBe(matchesDone);
    });

    test('a cancelled tournament stops, and counts nothing more', async () => {
      const { start } = await site.contest(
        { A: runner(0, thinkingAgainstRunner(10)), B: runner() },
        { matchesPerPairing: 100 },
      );
      const id = await start();
      await expect.poll(async () => (await site.get(`/tournaments/${id}`)).matchesDone).toBeGreaterThan(0);
      const cancelled = await site.post(`/tournaments/${id}/cancel`);
      await site.finished(
        await (await site.contest({ A: runner(), B: runner() }, { matchesPerPairing: 1 })).start(),
      );
      expect(await site.get(`/tournaments/${id}`)).toEqual({ ...cancelled, status: 'cancelled' });
    });
  });
});
