// Nobody is shown what is sealed, hidden, private or erased.
import { unzipSync } from 'fflate';
import { expect } from 'vitest';
import { pathsOfAnswers } from './exercises.ts';
import { checkEntries } from './rules.ts';
import { REASON } from './steps.ts';
import { LOG } from './strategies.ts';
import { eventually, PATH, SLUG } from './world.ts';

const RESULT = /"(wins|winner|score)":[-\d[]|wins,/;
const plain = (text) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** `reader` is a team, 'organizer', or nothing for a visitor. */
function expectNothingPrivate(world, reader, about, text, { withErased = true } = {}) {
  const isOrganizer = reader === 'organizer';
  for (const student of world.names) {
    const maySee = student.isErased
      ? !withErased && (isOrganizer || student.isPublic)
      : isOrganizer || student.isPublic || reader?.students.includes(student);
    const surname = new RegExp(`${student.email.split('@')[0]}(?![a-z])`);
    if (!maySee) expect(plain(text), `${about} names a student`).not.toMatch(surname);
    // An id is never public, even where the name is.
    const maySeeId = student.isErased
      ? !withErased && isOrganizer
      : isOrganizer || reader?.students.includes(student);
    if (!maySeeId)
      expect(plain(text), `${about} has a student's id`).not.toMatch(
        new RegExp(`${student.ids[0]}(?![a-z])`),
      );
  }
  for (const { token } of world.lab.links) expect(text, `${about} has a worker link`).not.toContain(token);
  if (isOrganizer) return;
  for (const { name } of world.lab.machines)
    expect(text, `${about} names a machine`).not.toContain(name.slice(name.lastIndexOf('#')));
  expect(text, `${about} says who played a match`).not.toMatch(/"worker(Link)?":/);
  for (const { deadline } of world.teams.filter((team) => team !== reader && team.deadline !== null))
    expect(text, `${about} has another's extension`).not.toContain(deadline);
  const marks = [...text.matchAll(new RegExp(`(?:${LOG}|${REASON})(\\w+\\.)`, 'g'))].map(([, mark]) => mark);
  expect(
    marks.filter((mark) => mark !== reader?.mark),
    `${about} has another's log or reason`,
  ).toEqual([]);
}

function expectSealKept(view, about) {
  if (!view?.sealed) return;
  expect(view.standings.length, `${about} shows only the revealed rows`).toBe(view.revealed);
  const shown = view.standings.map(({ team }) => team);
  for (const { sides, through, note } of view.bracket?.flat() ?? [])
    if (through !== null && note !== 'bye')
      expect(shown, `${about} gives a pairing away`).toContain(sides[1 - through].team);
}

async function readAs(world, reader, views) {
  const token = reader === 'organizer' ? undefined : (reader?.token ?? null);
  const ofRuns = views.slice(0, 3).flatMap(({ id }) => {
    const match = [...world.runs.get(id).records.keys()].at(-1);
    const paths = ['', '/cross-table', '/rounds', '/matches', '/standings.csv', '/points.csv'].map(
      (end) => `/tournaments/${id}${end}`,
    );
    return [...paths, ...(match ? [`/matches/${match}`] : [])].map((path) => [path, id]);
  });
  const ofContest = [
    '',
    '/teams',
    '/stages',
    '/tournaments',
    '/totals',
    '/totals.csv',
    '/ranks',
    '/help',
    '/ladder',
    '/submissions',
    '/exercises',
    '/overview',
    '/audit',
  ];
  const paths = [
    ...ofRuns,
    ['/session'],
    ['/queue'],
    ['/worker-links'],
    ...ofContest.map((end) => [PATH + end]),
    ...(world.friendly ? [[`/friendlies/${world.friendly}`]] : []),
    ...pathsOfAnswers(world).map((path) => [path]),
    ...(world.teams[0]?.uploads ?? [])
      .slice(-1)
      .flatMap(({ id }) => [[`/submissions/${id}/report`], [`/submissions/${id}/matches`]]),
  ];
  return Promise.all(
    paths.map(async ([path, id]) => ({ path, id, ...(await world.call('GET', path, { token })) })),
  );
}

export async function checkSecrets(world, dice, views, { asVisitor = false } = {}) {
  // The views were read one after the other. This list is of one moment.
  const runs = await world.tournaments();
  for (const { id, kind, sealed } of runs) {
    // A later run of its stage that finishes in public ends its seal too.
    const isReplaced = runs.some(
      (later) => later.kind === kind && later.id > id && later.status === 'finished' && !later.sealed,
    );
    if (world.runs.get(id).isSealed && !isReplaced)
      expect(sealed, `tournament ${id} is sealed until it is revealed`).toBe(true);
  }
  const reader = asVisitor
    ? undefined
    : dice.pick([undefined, dice.pick(world.teams), dice.pick(world.teams), 'organizer']);
  const answers = await readAs(world, reader, views);
  const sealed = (await world.tournaments()).filter((run) => run.sealed);
  for (const { path, id, ok, body, bytes } of answers) {
    const [about, text] = [`${path}, read by ${reader?.id ?? reader ?? 'a visitor'},`, String(bytes)];
    expectNothingPrivate(world, reader, about, text);
    if (reader === 'organizer' || !ok) continue;
    if (world.isHidden)
      expect(text, `${about} is hidden`).not.toMatch(new RegExp(`"${world.plan.game}"|${RESULT.source}`));
    const isSealed = sealed.some((run) => run.id === id);
    if (path === `/tournaments/${id}`) expectSealKept(body, about);
    else if (isSealed) expect(text, `${about} is sealed`).not.toMatch(RESULT);
    if (isSealed && !world.runs.get(id).wasRevealed) expect(text, `${about} is sealed`).not.toMatch(RESULT);
    if (path.endsWith('/ranks'))
      expect(
        [world.isHidden, body.stages.filter(({ tournament }) => sealed.some((run) => run.id === tournament))],
        `${about} is hidden or sealed`,
      ).toEqual([false, []]);
    if (path.endsWith('/ladder'))
      expect(
        sealed.filter(({ status }) => status !== 'cancelled'),
        `${about} shows practice during a seal`,
      ).toEqual([]);
  }

  for (const watcher of world.watchers) {
    const { values, statuses } = watcher.take();
    expect(
      statuses.filter((status) => status >= 500),
      watcher.path,
    ).toEqual([]);
    if (watcher.token === world.site.token && watcher.path.startsWith('/tournaments')) continue;
    for (const [name, value] of values) {
      // An event may have been on its way during an erasure. What stays on the page is checked with the streams.
      expectNothingPrivate(world, undefined, watcher.path, JSON.stringify(value), { withErased: false });
      if (name === 'message' || name === 'tournament') expectSealKept(value, watcher.path);
    }
  }
}

/** Every open page comes to show what a new request gives. */
export function checkStreams(world) {
  return eventually(async () => {
    for (const { path, token, latest } of world.watchers) {
      const isOwnStream = path.startsWith('/tournaments');
      const reader = isOwnStream && token ? 'organizer' : undefined;
      const text = JSON.stringify(latest);
      expectNothingPrivate(world, reader, path, text);
      if (world.isHidden && !reader) {
        expect(text, `${path} is hidden`).not.toMatch(RESULT);
        continue;
      }
      const shown = isOwnStream ? latest.message : latest.tournament;
      const id = /(?:tournaments\/|show=)(\d+)/.exec(path)?.[1] ?? shown?.id;
      if (id !== undefined)
        expect(shown, path).toEqual(await world.get(`/tournaments/${id}`, reader ? token : null));
      if (isOwnStream) continue;
      expect(latest.contest?.tournaments, path).toEqual(await world.tournaments());
      const grid = shown && !shown.sealed ? await world.get(`/tournaments/${shown.id}/cross-table`) : null;
      expect(latest.crossTable, path).toEqual(grid);
    }
  });
}

/** An archive has no list of students, and a reference's logs could give its source away. */
export async function checkArchive(world) {
  const files = unzipSync((await world.call('GET', `${PATH}/archive.zip`)).bytes);
  for (const [name, bytes] of Object.entries(files)) {
    const text = name.endsWith('.zip') ? Object.keys(unzipSync(bytes)).join() : String(Buffer.from(bytes));
    expectNothingPrivate(
      world,
      name.startsWith('site/') ? undefined : 'organizer',
      `The archive's ${name}`,
      text,
    );
    expect(text, `The archive's ${name}`).not.toContain(`${LOG}reference`);
    expect(text, `The archive's ${name}`).not.toContain(REASON);
  }
  const { contest, tournaments, totals } = JSON.parse(Buffer.from(files['contest.json']));
  expect(contest.slug).toBe(SLUG);
  const isAdjusted = world.teams.some(({ adjustments }) => adjustments.length > 0);
  expect(totals, "The archive's totals").toEqual(
    isAdjusted ? (await world.get(`${PATH}/totals`)).rows : undefined,
  );
  await checkEntries(world, tournaments);
  for (const { id, standings } of tournaments)
    expect((await world.get(`/tournaments/${id}`)).standings, `The archive's tournament ${id}`).toMatchObject(
      standings,
    );
}
