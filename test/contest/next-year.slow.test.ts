// Copies of contests, references that are made of uploads, and the marks and ranks of a term.
import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { verifyArchive } from '../support/archives.ts';
import { formOf, referenceForm, refusal } from '../support/client.ts';
import { serveOnAnyDatabase } from '../support/joute.ts';
import { age, sql } from '../support/sql.ts';
import { doing, runner } from '../support/strategies.ts';
import { zipOf } from '../support/zips.ts';

let site;
beforeAll(async () => {
  site = await serveOnAnyDatabase();
});
afterAll(() => site.stop());

const FIRST = doing('');
/** In noughts and crosses, it loses to `FIRST` from both seats. */
const WEAK = doing("return [...'873564210'].find((move) => state.legalMoves().includes(move));");
const QUICK = { matchesPerPairing: 2, moveMs: 100 };
const STUDENT = /quill/i;
const NAMED = zipOf({
  'ann_quill.ts':
    "import { decide } from './Ann Quill/brain';\nexport const decidePlay = (state: any) => decide(state);",
  'Ann Quill/brain.ts': WEAK.replace('decidePlay', 'decide'),
});
async function checked(slug) {
  const path = `/contests/${slug}/references`;
  await site.until(path, {
    references: expect.toSatisfy((all) => all.every(({ latest }) => latest?.status !== 'checking')),
  });
  // That answer's entries may have been read just before its last verdict.
  return site.get(path);
}
const copy = (slug, more, token) =>
  site.call('POST', '/contests', {
    body: { slug: `${slug}-next`, name: 'Next', copyOf: slug, ...more },
    token,
  });
const refer = (slug, submissionId, name) =>
  site.call('POST', `/contests/${slug}/references`, { body: { submissionId, name } });
const auditOf = async (slug) => (await site.get(`/contests/${slug}/audit`)).entries;
const enrol = (slug, team) =>
  site.post(
    `/contests/${slug}/teams/import`,
    formOf({ 'a.csv': `Student,Email,Team\nAnn Quill,ann@example.org,${team}` }),
  );

/** Each name that a contest's references have, or that their files have. */
async function namesIn(slug) {
  const names = [];
  for (const { name, latest } of (await checked(slug)).references) {
    const { bytes } = await site.call('GET', `/submissions/${latest.id}/source`);
    names.push(
      name,
      latest.fileName,
      ...(latest.fileName.endsWith('.zip') ? Object.keys(unzipSync(bytes)) : []),
    );
  }
  return names.join();
}

describe('a copy', () => {
  test('has the settings, stages and references, none of the rest, and outlives its original', async () => {
    const { slug, start } = await site.contest({ Ants: FIRST, Bees: WEAK }, QUICK, 'tictactoe');
    const path = `/contests/${slug}`;
    const project = formOf({ 'mine.zip': NAMED });
    project.append('name', 'Hard');
    await site.post(`${path}/references`, project);
    await site.post(`${path}/references`, referenceForm('Easy', WEAK));
    await checked(slug);
    await site.post(`${path}/references`, referenceForm('Easy', '{'));
    await site.post(`${path}/references`, referenceForm('Broken', '{'));
    await site.call(
      'DELETE',
      `/references/${(await site.post(`${path}/references`, referenceForm('Gone', WEAK))).id}`,
    );
    const before = (await checked(slug)).references;
    await site.finished(await start());
    const settings = { pointsByReference: [{ name: 'Easy', points: 4 }], maxTurns: 8 };
    const times = { startsAt: '2999-01-02T10:00', deadline: '2999-01-02T09:00' };
    await site.post(`${path}/stages`, {
      key: 'trial',
      name: 'Trial',
      format: 'gauntlet',
      weight: 2,
      settings,
      ...times,
    });
    await site.post(`${path}/stages`, {
      key: 'swiss',
      name: 'Swiss',
      format: 'swiss',
      rounds: 3,
      sealed: true,
    });
    await site.patch(`${path}/stages/saturday`, { from: { stage: 'swiss', top: 2 } });
    await site.post(`${path}/announcements`, { text: 'Pizza' });
    const original = await site.patch(path, {
      confirmsTeams: false,
      registrationOpen: false,
      settings: { pointsByReference: [{ name: 'Hard', points: 6 }] },
      schedule: { timeZone: 'Pacific/Chatham', opening: '2020-01-01T00:00', deadline: '2999-01-01T00:00' },
    });

    const assistant = await site.post('/organizers', { name: 'Assistant' });
    const { status, body } = await copy(slug, {}, assistant.token);
    expect(status).toBe(201);
    expect(await auditOf(body.slug)).toContainEqual(
      expect.objectContaining({
        action: 'copy-contest',
        subject: slug,
        actor: expect.stringContaining('Assistant'),
      }),
    );
    await site.post(`${path}/erase-people`);
    expect((await site.call('DELETE', `${path}?confirm=${slug}`)).status).toBe(200);

    const next = `/contests/${body.slug}`;
    expect((await checked(body.slug)).references).toMatchObject([
      { name: 'Hard', entry: { fileName: 'mine.zip', sha256: before[0].entry.sha256 } },
      { name: 'Easy', entry: { sha256: before[1].entry.sha256 }, latest: { status: 'accepted' } },
      { name: 'Broken', entry: null, latest: null },
    ]);
    const unset = { opening: null, deadline: null, friday: null, saturday: null, trial: null, swiss: null };
    expect(await site.get(next)).toEqual({
      ...original,
      slug: body.slug,
      name: 'Next',
      registrationOpen: true,
      announcements: [],
      schedule: { timeZone: 'Pacific/Chatham', ...unset },
      stages: original.stages.map((stage) => ({ ...stage, startsAt: null, deadline: null })),
    });
    expect((await site.get(`${next}/overview`)).teams).toEqual([]);
    expect((await site.get(`${next}/tournaments`)).tournaments).toEqual([]);

    const team = { ...(await site.post(`${next}/teams`, { name: 'Ants' })), slug: body.slug };
    await site.upload(team, FIRST);
    const { standings } = await site.finished((await site.post(`${next}/tournaments`, { kind: 'trial' })).id);
    expect(standings.find(({ team }) => team === 'Ants').points).toBe(4);
  });

  test('takes the fields that are given beside it, and a refusal leaves nothing', async () => {
    const { slug } = await site.contest({}, { seats: 2, moveMs: 77 }, 'snakes');
    await site.post(`/contests/${slug}/stages`, { key: 'cup', name: 'Cup', format: 'knockout' });
    for (const [more, status, name] of [
      [{ game: 'walle' }, 400, 'copy-game'],
      [{ copyOf: 'nowhere' }, 404, 'contest'],
      [{ copyOf: undefined }, 400, 'no-game'],
      [{ slug }, 409, undefined],
      [{ settings: { seats: 3 } }, 400, 'two-seats'],
      [{ settings: { pointsByReference: [{ name: 'Easy', points: 1 }] } }, 400, 'reference'],
    ]) {
      const answer = await copy(slug, more);
      expect([answer.status, answer.body.error.params.case], JSON.stringify(more)).toEqual([status, name]);
    }
    const given = { game: 'snakes', settings: { maxTurns: 9 }, sealed: true, confirmsTeams: false };
    expect(
      (await copy(slug, { ...given, timeZone: 'Asia/Tokyo', opening: '2999-01-01T09:00' })).body,
    ).toMatchObject({
      ...given,
      settings: { maxTurns: 9, moveMs: 77 },
      stages: [{ sealed: false }, { sealed: true }, { sealed: true }],
      schedule: { opening: '2999-01-01T00:00:00.000Z' },
    });

    const hidden = `${slug}-next`;
    expect(refusal(await copy(hidden))).toEqual([409, 'still-hidden']);
    expect((await copy(hidden, { opening: null })).body.schedule.opening).toBeNull();
  });
});

describe('a reference that is made of an upload', () => {
  test("takes no student's name out of their contest, and is erased with them inside it", async () => {
    const { slug, teams, start } = await site.contest({ Ants: FIRST, Bees: null }, QUICK, 'tictactoe');
    await enrol(slug, 'Bees');
    const upload = (await site.verdict(await site.upload(teams.Bees, NAMED, 'Ann Quill.zip'))).id;
    const other = (await site.contest({}, QUICK, 'tictactoe')).slug;
    expect(refusal(await refer(other, upload, 'QUILL, Ann'))).toEqual([400, 'personal-name']);
    expect(await refer(other, upload, 'Winner')).toMatchObject({ status: 201, body: { name: 'Winner' } });
    expect(await namesIn(other)).not.toMatch(STUDENT);
    expect(JSON.stringify(await auditOf(other))).not.toMatch(/quill|Bees/i);
    expect(await auditOf(slug)).toContainEqual(
      expect.objectContaining({ action: 'copy-upload', subject: `Bees: #${upload} → ${other}` }),
    );

    const name = 'By Ann Quill';
    const { body: made } = await refer(slug, upload, name);
    expect(
      (await site.call('GET', `/submissions/${made.latest.id}/source`, { token: teams.Bees.token })).status,
    ).toBe(403);
    const settings = { pointsByReference: [{ name, points: 5 }] };
    await site.patch(`/contests/${slug}`, { settings });
    await site.patch(`/contests/${slug}/stages/saturday`, { settings });
    const final = await site.finished(await start('saturday'));
    const pointsOf = ({ standings }) => standings.map(({ teamId, points }) => [teamId, points]);
    expect(pointsOf(final)).toContainEqual([teams.Ants.id, 5]);

    const renamed = { pointsByReference: [{ name: 'Reference 1', points: 5 }] };
    const expected = { references: ['Reference 1'], settings: renamed, stages: [{}, { settings: renamed }] };
    const next = (await copy(slug)).body.slug;
    expect(await namesIn(next)).not.toMatch(STUDENT);
    expect(await site.get(`/contests/${next}`)).toMatchObject(expected);

    await site.post(`/contests/${slug}/erase-people`);
    expect(await site.get(`/contests/${slug}`)).toMatchObject(expected);
    expect(pointsOf(await site.get(`/tournaments/${final.id}`))).toEqual(pointsOf(final));
    expect(await namesIn(slug)).not.toMatch(STUDENT);
    const archive = unzipSync((await site.call('GET', `/contests/${slug}/archive.zip`)).bytes);
    expect(String(Buffer.concat(Object.values(archive))) + JSON.stringify(await auditOf(slug))).not.toMatch(
      STUDENT,
    );
    expect(await verifyArchive(site, `/contests/${slug}`)).toEqual([]);
    expect(pointsOf(await site.finished(await start('saturday')))).toContainEqual([teams.Ants.id, 5]);

    await site.call('DELETE', `/contests/${slug}?confirm=${slug}`);
    expect((await checked(other)).references).toMatchObject([{ entry: { status: 'accepted' } }]);
  });

  test("loses a student's name with their team, since a later erasure takes no note of it", async () => {
    const { slug, teams } = await site.contest({ Ants: FIRST }, QUICK, 'tictactoe');
    await enrol(slug, 'Ants');
    await refer(slug, (await site.verdict(teams.Ants.submission)).id, 'By Ann Quill');
    await site.call('DELETE', `/teams/${teams.Ants.id}`);
    expect((await checked(slug)).references).toMatchObject([
      { name: 'Reference 1', entry: { status: 'accepted' } },
    ]);
  });

  test("is refused if it could not play, and loses a Python module's name that is a student's", async () => {
    const settings = { ...QUICK, languages: ['typescript', 'python'] };
    const { slug, teams } = await site.contest({ Ants: FIRST, Bees: '{' }, settings, 'tictactoe');
    await site.post(
      `/contests/${slug}/teams/import`,
      formOf({ 'a.csv': 'Student,Email,Team\nQuill,a@example.org,Ants' }),
    );
    const project = zipOf({
      'main.py': "import quill\nNAME = 'quill'\ndef decide_play(state):\n    return quill.first(state)\n",
      'quill.py': 'def first(state):\n    return state.legal_moves()[0]\n',
    });
    const python = (await site.verdict(await site.upload(teams.Ants, project, 'bot.zip'))).id;
    await site.verdict(teams.Bees.submission);
    const plain = (await site.contest({}, {}, 'tictactoe')).slug;
    for (const [target, upload, name, expected] of [
      [plain, python, 'A', [409, 'language-off']],
      ['walle', python, 'A', [409, 'other-game']],
      [slug, teams.Bees.submission, 'A', [409, 'not-accepted']],
      [slug, 999_999, 'A', [404, 'not-found']],
      [slug, python, 'Bees', [409, 'name-taken']],
      [slug, python, 'random', [409, 'name-taken']],
      [slug, python, ' ', [400, 'invalid-request']],
      [slug, '1', 'A', [400, 'invalid-request']],
    ])
      expect(refusal(await refer(target, upload, name)), `${target} ${upload} ${name}`).toEqual(expected);
    expect((await auditOf(slug)).map(({ action }) => action)).not.toContain('copy-upload');

    await site.patch(`/contests/${plain}`, { settings });
    await refer(plain, python, 'Snake');
    expect(await namesIn(plain)).not.toMatch(STUDENT);
    expect((await site.get(`/contests/${plain}`)).references).toEqual(['Snake']);
    const narrowed = (await copy(plain, { settings: { languages: ['typescript'] } })).body.slug;
    expect((await checked(narrowed)).references).toMatchObject([
      { entry: null, latest: { message: expect.stringContaining('Python is turned off') } },
    ]);
  });
});

describe('who needs help', () => {
  const marksOf = async (slug) => (await site.get(`/contests/${slug}/help`)).teams;
  const none = { idleDays: null, rejections: null, fault: null };

  test('a week with no upload counts only while the team could have sent one that matters', async () => {
    const { slug, teams, start } = await site.contest(
      { Ants: FIRST, Bees: FIRST, Gone: null, Out: null },
      QUICK,
      'tictactoe',
    );
    const path = `/contests/${slug}`;
    const idle = async () => (await marksOf(slug)).map(({ teamId, idleDays }) => [teamId, idleDays]);
    await site.patch(`/teams/${teams.Gone.id}`, { withdrawn: true });
    await site.patch(`/teams/${teams.Out.id}`, { disqualified: 'Copied' });
    await site.post(`${path}/references`, referenceForm('Easy', FIRST));
    await age(site, slug, '6 days 23 hours');
    expect(await idle()).toEqual([]);
    await age(site, slug, '2 hours');
    await site.post(`${path}/teams`, { name: 'Newcomer' });
    await site.upload(teams.Bees, FIRST);
    const marked = [[teams.Ants.id, 7]];
    expect(await idle()).toEqual(marked);

    const yesterday = new Date(Date.now() - 86_400_000);
    for (const schedule of [
      { deadline: yesterday },
      { opening: yesterday },
      { opening: '2999-01-01T00:00' },
    ]) {
      await site.patch(path, { schedule: { deadline: null, opening: null, ...schedule } });
      expect(await idle(), JSON.stringify(schedule)).toEqual([]);
    }
    await site.patch(path, { schedule: { opening: null, deadline: '2999-01-01T00:00' } });
    await site.patch(`${path}/stages/saturday`, { deadline: yesterday });
    expect(await idle()).toEqual([]);
    await site.patch(`${path}/stages/saturday`, { deadline: null });
    expect(await idle()).toEqual(marked);
    await site.finished(await start('saturday'));
    expect(await idle()).toEqual([]);
    await site.patch(path, { schedule: { saturday: '2999-01-01T00:00' } });
    expect(await idle()).toEqual(marked);
  });

  test('a run of rejections begins at three, and ends with an upload that passes', async () => {
    const { slug, teams } = await site.contest({ Ants: '{' }, QUICK, 'tictactoe');
    const send = async (source) => site.verdict(await site.upload(teams.Ants, source));
    await site.verdict(teams.Ants.submission);
    await send('{');
    expect(await marksOf(slug)).toEqual([]);
    await send('{');
    expect(await marksOf(slug)).toEqual([{ ...none, teamId: teams.Ants.id, rejections: 3 }]);
    const { id } = await send(FIRST);
    await send('{');
    await send('{');
    await site.post(`/submissions/${id}/set-aside`);
    expect(await marksOf(slug)).toEqual([]);
  });

  /** It passes its check, whose matches end before that turn. */
  const LATE_CRASH = doing(
    'if (state.numTurn === 1) throw new Error(\'{"seat":0,"decision":0,"reason":"\');',
  );

  test.each([
    ['tictactoe', { Ants: FIRST, Bees: LATE_CRASH }, ['Bees']],
    ['snakes', { Ants: FIRST, Bees: LATE_CRASH, Cats: LATE_CRASH }, ['Bees', 'Cats']],
  ])('in %s, a fault marks only its own entry, while that fault counts', async (game, entries, faulty) => {
    const settings = { ...QUICK, maxTurns: 1, seats: Object.keys(entries).length };
    const { slug, teams, start } = await site.contest(entries, settings, game);
    const marked = async () => (await marksOf(slug)).map(({ teamId }) => teamId);
    const ids = faulty.map((name) => teams[name].id);
    await site.patch(`/contests/${slug}/stages/friday`, { settings: { maxTurns: 9 } });
    const { id } = await site.finished(await start());
    expect(await marked()).toEqual(ids);
    const { fault } = (await marksOf(slug))[0];
    expect(JSON.stringify(await site.get(`/matches/${fault.match}`))).toContain('"crash"');

    // The migration finds the same faults in stored records.
    const faults = () => sql(site, 'SELECT "matchId", "participantId" FROM "Fault" ORDER BY 1, 2');
    const noted = await faults();
    const inserts = readFileSync('prisma/migrations/0019_faults_and_references.sql', 'utf8').match(
      /^INSERT[^;]*;/gm,
    );
    await sql(site, `DELETE FROM "Fault"; ${inserts.join('')}`);
    expect(await faults()).toEqual(noted);

    async function rejudge(maxTurns, before, after) {
      await sql(
        site,
        `UPDATE "Series" SET settings = settings || '{"maxTurns": ${maxTurns}}' WHERE id = (SELECT "seriesId" FROM "Tournament" WHERE id = ${id})`,
      );
      const opened = await site.post(`/tournaments/${id}/rejudges`, { teams: [teams.Bees.id] });
      await site.until(`/tournaments/${id}/rejudges`, {
        rejudges: expect.toSatisfy(([{ preview }]) => preview !== null),
      });
      expect(await marked()).toEqual(before);
      await site.post(`/rejudges/${opened.id}/apply`);
      expect(await marked()).toEqual(after);
    }
    await rejudge(1, ids, []);
    await rejudge(9, [], ids);

    await site.verdict(await site.upload(teams.Bees, FIRST));
    expect(await marked()).toEqual(ids.slice(1));
    await site.patch(`/contests/${slug}/stages/friday`, { settings: {} });
    await site.finished(await start());
    expect(await marked()).toEqual([]);
  });

  test('a fault on the ladder marks an entry before any tournament', async () => {
    const { slug, teams } = await site.contest(
      {
        Ants: runner(),
        Bees: runner(1, "if (state.history.includes('i,0,0') && state.history.includes('i,10,8')) throw 1;"),
      },
      { ...QUICK, practice: true, maxTurns: 4 },
    );
    const { teams: marks } = await site.until(`/contests/${slug}/help`, {
      teams: [{ teamId: teams.Bees.id }],
    });
    // Practice is against rivals and house strategies, in no fixed order.
    expect(await site.get(`/friendlies/${marks[0].fault.friendly}`)).toMatchObject({
      purpose: expect.toBeOneOf(['ladder', 'house']),
    });
    await site.patch(`/contests/${slug}`, { settings: { moveMs: 200, practice: false } });
    expect(await marksOf(slug)).toEqual([]);
  });
});

test("each stage's ranks follow a disqualification, and a sealed one is left out for everyone", async () => {
  const { slug, teams, start } = await site.contest({ Ants: runner(), Bees: runner(1), Cats: null }, QUICK);
  const { Ants, Bees, Cats } = teams;
  const ranksFor = async (token, query = '') =>
    (await site.get(`/contests/${slug}/ranks${query}`, token)).rows;
  const friday = await site.finished(await start());
  await site.upload(Ants, runner(3));
  await site.upload(Cats, runner(2));
  await site.patch(`/contests/${slug}`, { sealed: true });
  const { id } = await site.finished(await start('saturday'));
  await site.post(`/tournaments/${id}/reveal`, { places: 1 });
  for (const token of [undefined, null, Ants.token])
    expect(await site.get(`/contests/${slug}/ranks`, token)).toEqual({
      stages: [{ key: 'friday', name: 'Friday', tournament: friday.id, teams: 2 }],
      rows: [
        { teamId: Ants.id, ranks: [1] },
        { teamId: Bees.id, ranks: [2] },
      ],
    });
  await site.post(`/tournaments/${id}/reveal`, { places: 3 });
  expect((await ranksFor(null)).map(({ ranks }) => ranks)).toEqual([
    [1, 3],
    [2, 1],
    [null, 2],
  ]);
  await site.patch(`/teams/${Bees.id}`, { disqualified: 'Copied' });
  expect((await ranksFor(null)).map(({ ranks }) => ranks)).toEqual([
    [1, 2],
    [null, 1],
  ]);
  expect(await ranksFor(Cats.token, `?team=${Cats.id}`)).toEqual([{ teamId: Cats.id, ranks: [null, 1] }]);
  await site.patch(`/contests/${slug}`, { schedule: { opening: '2999-01-01T00:00' } });
  expect(refusal(await site.call('GET', `/contests/${slug}/ranks`, { token: Ants.token }))).toEqual([
    403,
    'not-open',
  ]);
});
