// What an organizer decides for one team: more time, and points added or taken away.
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { LIMITS } from '#core/limits.ts';
import { verifyArchive } from '../support/archives.ts';
import { formOf, refusal } from '../support/client.ts';
import { joute, serveOnAnyDatabase } from '../support/joute.ts';
import { scratch } from '../support/scratch.ts';
import { runner } from '../support/strategies.ts';

let site;
beforeAll(async () => {
  site = await serveOnAnyDatabase();
});
afterAll(() => site.stop());

const [PAST, SOON, LATER, LATEST] = [2020, 2097, 2098, 2099].map((year) => `${year}-06-01T12:00:00.000Z`);

/** A always beats B, unless B sends `runner()`. */
async function contestWith(entries = { A: runner(1), B: runner(2) }) {
  const contest = await site.contest(entries, { matchesPerPairing: 2 });
  const path = `/contests/${contest.slug}`;
  const run = async (kind = 'saturday') => site.finished(await contest.start(kind));
  return {
    ...contest,
    path,
    run,
    winner: async (kind) => (await run(kind)).standings[0].team,
    schedule: (schedule) => site.patch(path, { schedule }),
  };
}
const ownView = async ({ token }) => (await site.get('/session', token)).team;

describe('an extension', () => {
  const extend = ({ id }, deadline) => site.patch(`/teams/${id}`, { deadline });
  const closedFor = async ({ slug, token }) =>
    (await site.get(`/contests/${slug}/submissions`, token)).closedStages;

  test('lets that team alone upload and choose its entry, and follows the contest’s deadline', async () => {
    const { teams, schedule, winner, path } = await contestWith();
    const { A, B } = teams;
    const outcome = async (team) => refusal(await site.send(team, runner(2)));
    const [taken, refused] = [
      [202, undefined],
      [403, 'deadline-passed'],
    ];
    await schedule({ deadline: PAST, timeZone: 'Europe/Paris' });
    expect(await extend(B, '2098-06-01T14:00')).toMatchObject({
      deadline: LATER,
      extension: { deadline: LATER, isInForce: true, cannotWait: [] },
    });
    expect([await outcome(A), await outcome(B)]).toEqual([refused, taken]);
    await site.post(`/submissions/${B.submission}/restore`, undefined, B.token);
    await site.upload(B, runner());
    await site.patch(`/teams/${B.id}`, { name: 'Bees' });
    expect(await ownView(B)).toMatchObject({ deadline: LATER });

    await extend(B, new Date());
    expect(await outcome(B)).toEqual(refused);
    expect(await winner()).toBe('Bees');
    // It never gives less time than the others have.
    await site.patch(`${path}/stages/saturday`, { weight: 0 });
    for (const deadline of [LATEST, null]) {
      await schedule({ deadline });
      expect(await outcome(B)).toEqual(taken);
      expect((await ownView(B)).extension.isInForce).toBe(deadline === null);
    }
    await schedule({ deadline: PAST });
    await extend(B, LATER);
    expect(await extend(B, null)).not.toHaveProperty('extension');
    expect(await outcome(B)).toEqual(refused);
    const { entries } = await site.get(`${path}/audit`);
    expect(entries[0]).toMatchObject({ action: 'change-team', subject: `Bees: deadline: "${LATER}" → null` });
  });

  test('is refused if it gives no more time, or is no time', async () => {
    const { teams, schedule } = await contestWith({ A: null });
    const attempt = (deadline) =>
      site.call('PATCH', `/teams/${teams.A.id}`, { body: { deadline, name: 'Z' } });
    await schedule({ deadline: LATER, timeZone: 'Europe/Paris' });
    for (const deadline of [SOON, LATER, '', 'Monday', '2099-02-30T12:00', '2099-03-29T02:30', 5])
      expect(refusal(await attempt(deadline)), deadline).toEqual([400, 'invalid-request']);
    expect(await ownView(teams.A)).toMatchObject({ name: 'A', deadline: null });
    await extend(teams.A, LATEST);
    await schedule({ deadline: '2100-01-01T00:00' });
    expect((await attempt(LATEST)).body.extension).toMatchObject({ isInForce: false });
  });

  test('counts in a stage with a deadline of its own, as it was at the start, and stays private', async () => {
    const { teams, path, winner, start } = await contestWith({ A: runner(1), B: runner(2), C: null });
    const { A, B, C } = teams;
    await site.patch(`${path}/stages/saturday`, { deadline: new Date() });
    const late = await site.upload(B, runner());
    await site.verdict(await site.upload(C, runner(3)));
    await site.upload(A, runner(5));
    expect(await closedFor(B)).toEqual([{ stage: 'saturday', entry: B.submission, isOver: false }]);
    await extend(C, LATER);
    expect(await closedFor(C)).toBeUndefined();
    expect((await site.get(`${path}/forecast?stage=saturday`)).matches).toBe(6);

    // It may be given after the upload that it is for.
    const { deadline } = await extend(B, new Date());
    await site.upload(B, runner(9));
    expect(await closedFor(B)).toEqual([{ stage: 'saturday', entry: late, isOver: false }]);
    const id = await start('saturday');
    await extend(B, null);
    expect((await site.finished(id)).standings.map(({ team }) => team)).toEqual(['B', 'A', 'C']);
    expect(await closedFor(B)).toEqual([{ stage: 'saturday', entry: late, isOver: true }]);
    expect(await winner()).toBe('A');

    const paths = ['', '/teams', '/totals', '/tournaments', '/submissions'].map((end) => path + end);
    const seen = await Promise.all(
      [...paths, '/session', `/tournaments/${id}`].map((each) => site.get(each, A.token)),
    );
    const archive = Object.values(unzipSync((await site.call('GET', `${path}/archive.zip`)).bytes));
    for (const time of [LATER, deadline])
      expect(JSON.stringify(seen) + Buffer.concat(archive)).not.toContain(time);
  });

  test('names the stages that cannot wait, to the organizer, the team, its upload and the kit', async () => {
    const { teams, path, schedule, winner } = await contestWith();
    const { A, B } = teams;
    const saturday = { key: 'saturday', name: 'Saturday' };
    await schedule({ deadline: PAST, saturday: SOON });
    await site.patch(path, { sealed: true });
    expect((await extend(B, LATER)).extension.cannotWait).toEqual([{ ...saturday, startsAt: SOON }]);
    await schedule({ saturday: LATER });
    expect((await site.get(`${path}/overview`)).extensions).toEqual([
      { team: { id: B.id, number: B.number, name: 'B' }, deadline: LATER, isInForce: true, cannotWait: [] },
    ]);

    const started = await site.post(`${path}/tournaments`, { kind: 'saturday' });
    expect(started.cannotWaitFor).toMatchObject([{ name: 'B', deadline: LATER }]);
    await site.finished(started.id);
    // The scheduled run will take it.
    expect((await site.send(B, runner(3))).body).not.toHaveProperty('tooLateFor');
    await schedule({ saturday: null });
    expect((await ownView(B)).extension.cannotWait).toEqual([{ ...saturday, startsAt: null }]);
    expect((await site.send(B, runner(4))).body.tooLateFor).toEqual([saturday]);
    expect(await closedFor(B)).toEqual([{ stage: 'saturday', entry: B.submission, isOver: true }]);
    expect(await closedFor(A)).toBeUndefined();
    const cwd = scratch({ 'late.ts': runner() });
    expect(
      await joute(['submit', 'late.ts', '--server', site.url, '--token', B.token], { cwd }),
    ).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('Saturday started without waiting'),
    });

    await extend(B, new Date());
    expect(await winner()).toBe('B');
    expect((await ownView(B)).extension.cannotWait).toEqual([]);
  });

  test('is respected by a start that is scheduled for its end, and tells nothing of a rehearsal', async () => {
    const { teams, path, schedule } = await contestWith();
    await site.patch(`${path}/stages/saturday`, { deadline: new Date() });
    await site.upload(teams.B, runner());
    const end = new Date(Date.now() + 1500);
    await schedule({ deadline: PAST, saturday: end });
    await extend(teams.B, end);
    const { tournaments } = await site.until(`${path}/tournaments`, {
      tournaments: [{ status: 'finished' }],
    });
    expect((await site.finished(tournaments[0].id)).standings[0].team).toBe('B');
    expect((await ownView(teams.B)).extension.cannotWait).toEqual([]);

    await schedule({ opening: SOON });
    expect((await extend(teams.B, LATER)).extension.cannotWait).toHaveLength(1);
    expect((await ownView(teams.B)).extension.cannotWait).toEqual([]);
  });
});

describe('an adjustment', () => {
  const adjust = ({ id }, points, reason = 'A report') =>
    site.post(`/teams/${id}/adjustments`, { points, reason });
  const lines = async (path, token) => (await site.get(path, token)).trim().split('\r\n');
  const totalsOf = async (path) =>
    (await site.get(`${path}/totals`, null)).rows.map(({ rank, team, total }) => `${rank} ${team} ${total}`);

  async function graded(entries) {
    const contest = await contestWith(entries);
    const students = [
      'Ann Example,ann@example.org,A',
      'Bob Sample,bob@example.org,B',
      'Cy Model,cy@example.org,C',
    ];
    const roster = ['Student,Email,Team', ...students.slice(0, Object.keys(contest.teams).length)];
    await site.post(`${contest.path}/teams/import`, formOf({ 'class.csv': roster.join('\n') }));
    return contest;
  }

  test('reaches every sheet of a weekend, with its reason only in the grades, and can be removed', async () => {
    const { teams, path, run } = await graded();
    const { id } = await run();
    const sheets = [
      `${path}/grades.csv`,
      `/tournaments/${id}/grades.csv`,
      `${path}/totals.csv`,
      `/tournaments/${id}/points.csv?withdrawn=1`,
    ];
    const read = () => Promise.all(sheets.map((sheet) => lines(sheet)));
    const before = await read();
    expect(before[0][0]).toBe('name,email,team,friday,saturday,total');

    const made = [await adjust(teams.A, -4.5, ' =1+1;\n late '), await adjust(teams.A, 0.1)];
    expect(await totalsOf(path)).toEqual(['1 B 4', '2 A 3.6']);
    const reasons = `"'=1+1; late | A report"`;
    expect((await read()).map((sheet) => sheet.slice(0, 2))).toEqual([
      [
        'name,email,team,friday,saturday,adjustment,reason,total',
        `Ann Example,ann@example.org,A,,8,-4.4,${reasons},3.6`,
      ],
      [
        'name,email,team,rank,points,adjustment,reason,total',
        `Ann Example,ann@example.org,A,1,8,-4.4,${reasons},3.6`,
      ],
      ['rank,team,friday,saturday,adjustment,total', '1,B,,4,0,4'],
      ['number,team,points,adjustment,total,status', '1,A,8,-4.4,3.6,'],
    ]);
    expect((await lines(`${path}/totals.csv?separator=semicolon&language=fr`, null)).toSpliced(1, 1)).toEqual(
      ['rang;équipe;vendredi;samedi;ajustement;total', '2;A;;8;"-4,4";"3,6"'],
    );
    expect((await ownView(teams.A)).adjustments).toEqual(made);
    expect(await ownView(teams.B)).not.toHaveProperty('adjustments');
    expect((await site.get(`/tournaments/${id}`)).standings[0]).toMatchObject({ team: 'A', points: 8 });

    // Where two stages give points, it belongs to neither.
    await site.patch(`${path}/stages/friday`, { weight: 1 });
    expect(await lines(sheets[1])).toEqual(before[1]);
    await site.patch(`${path}/stages/friday`, { weight: 0 });

    for (const each of made) await site.call('DELETE', `/adjustments/${each.id}`);
    expect(refusal(await site.call('DELETE', `/adjustments/${made[0].id}`))).toEqual([404, 'not-found']);
    expect((await site.get(`${path}/audit`)).entries[0]).toMatchObject({
      action: 'remove-adjustment',
      subject: 'A: +0.1, A report',
    });
    expect(await read()).toEqual(before);
  });

  test('keeps a seal, counts for a withdrawn team, and does not for a disqualified one', async () => {
    const { teams, path, run } = await graded({ A: runner(1), B: runner(2), C: null });
    const grades = async () =>
      (await lines(`${path}/grades.csv`)).slice(1).map((line) => line.split(',').at(-1));
    await site.patch(path, { sealed: true });
    await site.patch(`/teams/${teams.C.id}`, { withdrawn: true });
    await adjust(teams.B, -5);
    await adjust(teams.C, 2);
    expect(refusal(await site.call('GET', `${path}/grades.csv`))).toEqual([409, 'no-points']);
    const { id } = await run();
    expect(await totalsOf(path)).toEqual(['1 A 0', '2 B -5']);
    expect(await grades()).toEqual(['8', '-1', '2']);
    expect(await verifyArchive(site, path)).toEqual([]);

    await site.post(`/tournaments/${id}/reveal`, { places: 2 });
    await site.patch(`/teams/${teams.B.id}`, { disqualified: 'Copied' });
    expect((await totalsOf(path))[1]).toBe('null B 0');
    expect((await grades())[1]).toBe('0');
    expect((await site.get(`/teams/${teams.B.id}/disqualification`)).totals.after.rows[1].total).toBe(-1);
    await site.call('DELETE', `/teams/${teams.C.id}`);
    expect(await grades()).toHaveLength(2);
    expect((await site.call('DELETE', `${path}?confirm=${teams.A.slug}`)).status).toBe(200);
  });

  test('is in the archive without its reason, is verified, and loses a student’s name to an erasure', async () => {
    const { teams, path, run } = await graded();
    await run();
    const manifest = async () => {
      const files = unzipSync((await site.call('GET', `${path}/archive.zip`)).bytes);
      expect(String(Buffer.concat(Object.values(files)))).not.toContain('was ill');
      return JSON.parse(strFromU8(files['contest.json']));
    };
    expect(await manifest()).not.toHaveProperty('totals');
    await adjust(teams.B, 4, 'SAMPLE, Bob was ill');
    expect(await manifest()).toMatchObject({
      teams: [{ name: 'A' }, { name: 'B', adjustments: [{ points: 4 }] }],
      totals: [
        { rank: 1, team: 'A', total: 8 },
        { rank: 1, team: 'B', adjustment: 4, total: 8 },
      ],
    });
    const changes = [
      undefined,
      ({ teams: [, b] }) => Object.assign(b.adjustments[0], { points: 3 }),
      ({ totals }) => totals.pop(),
      (whole) => delete whole.totals,
    ];
    expect(await Promise.all(changes.map((change) => verifyArchive(site, path, change)))).toEqual([
      [],
      [expect.stringMatching(/^Totals: The row of B .* 7\.$/)],
      [expect.stringMatching(/^Totals: The row of B /)],
      [expect.stringMatching(/^Totals: They are missing/)],
    ]);

    await site.post(`${path}/erase-people`);
    expect((await ownView(teams.B)).adjustments).toMatchObject([{ points: 4, reason: '… was ill' }]);
    expect(JSON.stringify(await site.get(`${path}/audit`))).not.toMatch(/bob/i);
  });

  test('loses the name of a deleted team’s student, whom a later erasure would not know', async () => {
    const { teams } = await graded({ A: null, B: null, C: null });
    await adjust(teams.A, -1, 'Ann Example copied MODEL, Cy');
    await site.patch(`/teams/${teams.B.id}`, { disqualified: 'Sent by cy@example.org' });
    await site.call('DELETE', `/teams/${teams.C.id}`);
    expect((await ownView(teams.A)).adjustments).toMatchObject([
      { points: -1, reason: 'Ann Example copied …' },
    ]);
    expect((await ownView(teams.B)).disqualified).toBe('Sent by …');
  });

  test('is refused past its bounds, and nothing is stored', async () => {
    const { teams } = await contestWith({ A: null });
    const path = `/teams/${teams.A.id}/adjustments`;
    const attempt = async (body) => refusal(await site.call('POST', path, { body }));
    const most = LIMITS.adjustmentPoints;
    for (const points of [0, 1e-7, 1 / 3, most + 1, -most - 1, '2', null, undefined])
      expect(await attempt({ points, reason: 'Why' }), points).toEqual([400, 'invalid-request']);
    for (const reason of [' \n', 'x'.repeat(LIMITS.reasonLength + 1), undefined])
      expect(await attempt({ points: 1, reason })).toEqual([400, 'invalid-request']);
    expect(await site.get(path)).toEqual({ adjustments: [] });
    for (let count = 0; count < LIMITS.adjustmentsPerTeam; count++)
      await adjust(teams.A, count % 2 ? most : -0.000001);
    expect(await attempt({ points: 1, reason: 'Why' })).toEqual([409, 'too-many-adjustments']);
  });
});
