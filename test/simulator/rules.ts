// What must hold after every step. The answers come from the match records and from what people did, never from Joute's own code.
import { isDeepStrictEqual } from 'node:util';
import { unzipSync } from 'fflate';
import Papa from 'papaparse';
import { expect } from 'vitest';
import { formOf } from '../support/client.ts';
import {
  countedMatches,
  deadlineOf,
  expectedEntry,
  expectedRows,
  expectedTotal,
  ratingErrors,
} from './oracle.ts';
import { checkProgress } from './progress.ts';
import { PATH } from './world.ts';

export function checkProcesses({ site, kills }) {
  expect(site.code, `Joute has ended:\n${site.stderr}`).toBeUndefined();
  expect(
    site.stderr.match(/stopped \(/g)?.length ?? 0,
    `A process has ended:\n${site.stderr}`,
  ).toBeLessThanOrEqual(kills);
  expect(site.stderr, 'an error is logged').not.toMatch(/"level":[56]0|TypeError|RangeError/);
}

/** Notes the terms of each new tournament. It is called before anything can change them. */
export async function noteRuns(world) {
  const contest = await world.get(PATH);
  for (const { id, kind } of await world.tournaments()) {
    if (world.runs.has(id)) continue;
    const stage = contest.stages.find(({ key }) => key === kind);
    // A stage's own points replace the contest's, of either kind.
    const own = stage.settings.pointsByRank ? { pointsByReference: null, ...stage.settings } : stage.settings;
    world.runs.set(id, {
      settings: { ...contest.settings, ...own },
      isSealed: stage.sealed,
      records: new Map(),
      deadline: stage.deadline,
      teams: new Map(
        world.teams.map(({ id, deadline, uploads }) => [id, { deadline, uploads: [...uploads] }]),
      ),
    });
    world.watch(`/tournaments/${id}/events`, id % 2 === 0 ? world.site.token : undefined);
    world.watch(`${PATH}/events?show=${id}&changes=1&close=${id % 2}`);
  }
}

/** An upload is refused once its team's time is up. One that comes in an extension is told of each stage that it misses. */
export async function checkUpload(world, team, upload) {
  const { lastRefusal } = world;
  const { schedule, stages } = await world.get(PATH);
  const now = new Date().toISOString();
  const isLate = (deadlineOf(schedule.deadline, team.deadline) ?? 'never') <= now;
  if (upload !== undefined || /deadline/.test(lastRefusal))
    expect(upload === undefined, `team ${team.id} is refused only after its deadline`).toBe(isLate);
  if (upload === undefined) return;
  const runs = (await world.tournaments()).filter(({ status }) => status !== 'cancelled');
  const started = stages.map(({ key }) => key).filter((key) => runs.some(({ kind }) => kind === key));
  const told = upload.tooLateFor?.map(({ key }) => key) ?? [];
  // A run that was preparing may have been cancelled since.
  if (team.deadline > now)
    expect(told, `team ${team.id} is told what it misses`).toEqual(expect.arrayContaining(started));
  else expect(told).toEqual([]);
}

/** The editor is given an upload's files byte for byte, and a rival's editor is given none. */
export async function checkProject(world, team, { id, fileName }, content) {
  const path = `/submissions/${id}/project`;
  const sent = fileName.endsWith('.zip') ? Object.values(unzipSync(content)) : [content];
  const { entry, files } = await world.get(path, team.token);
  expect(files.map((file) => file.path)).toContain(entry);
  expect(files.map(({ base64 }) => base64).sort(), `the files of upload ${id}`).toEqual(
    sent.map((each) => Buffer.from(each).toString('base64')).sort(),
  );
  const rival = world.teams.find((each) => each !== team);
  expect((await world.call('GET', path, { token: rival?.token ?? null })).ok).toBe(false);
}

/** Each team played with the upload that the deadlines gave it, as they were at the start. */
export async function checkEntries(world, tournaments) {
  for (const team of world.teams) {
    const { submissions } = await world.get(`/teams/${team.id}/submissions`);
    const isAccepted = ({ id }) => submissions.find((each) => each.id === id).status === 'accepted';
    for (const { id, entries } of tournaments) {
      const entry = entries.find(({ teamId }) => teamId === team.id);
      if (entry === undefined) continue;
      const { deadline, teams } = world.runs.get(id);
      const then = teams.get(team.id);
      const uploads = then.uploads.map((upload) => ({ ...upload, isAccepted: isAccepted(upload) }));
      expect(entry.submissionId, `team ${team.id}'s entry in tournament ${id}`).toBe(
        expectedEntry(uploads, deadline, then.deadline),
      );
    }
  }
}

/** The first `matchesDone` results, each from its own record. */
async function readMatches(world, { id, matchesDone }) {
  const { records } = world.runs.get(id);
  const listed = [];
  for (let cursor = ''; cursor !== null && listed.length < matchesDone; ) {
    const page = await world.get(`/tournaments/${id}/matches?cursor=${cursor}`);
    listed.push(...page.matches);
    cursor = page.nextCursor;
  }
  expect(listed.length, `tournament ${id} has the matches that it counts`).toBeGreaterThanOrEqual(
    matchesDone,
  );
  const matches = [];
  for (const { id: match, round, players, ...result } of listed.slice(0, matchesDone)) {
    if (!records.has(match)) records.set(match, await world.get(`/matches/${match}`));
    const { teamIds, winner, reason, ranks, scores } = records.get(match);
    expect({ teamIds, winner, reason, ranks, scores }, `match ${match} is listed as it was recorded`).toEqual(
      result,
    );
    world.players.set(match, players);
    matches.push({ teams: players, round, winner, ranks, scores });
  }
  return matches;
}

async function checkTournament(world, id) {
  const run = world.runs.get(id);
  const view = await world.get(`/tournaments/${id}`);
  const { standings, status, isFinal } = view;
  if (standings.length === 0) return view;
  const entrants = await world.get(`/tournaments/${id}/cross-table`);
  const teamOf = (name) =>
    world.teams.find((team) => team.id === entrants.teamIds[entrants.teams.indexOf(name)]);
  run.teamIds = entrants.teamIds;
  const teams = entrants.teams.filter(teamOf);
  const isFinished = status === 'finished';
  const terms = {
    ...view,
    isFinished,
    teams,
    settings: run.settings,
    references: entrants.teams.filter((name) => !teamOf(name)),
    disqualified: teams.filter((name) => teamOf(name).disqualified),
    listedFirst: standings.find(({ rank }) => rank === 1)?.team,
    seedOf: (name) => view.bracket[0].flatMap(({ sides }) => sides).find((side) => side?.team === name).seed,
    ratingOf: (name) => standings.find(({ team }) => team === name).rating,
  };
  const matches = await readMatches(world, view);
  const expected = expectedRows(matches, terms);
  const about = `tournament ${id} (${view.format}, ${status})`;
  const rows = standings.filter(({ reference }) => !reference);
  expect(rows.map(({ team }) => team).sort(), about).toEqual(teams.toSorted());
  for (const row of rows) {
    const { score, place, ...due } = expected.get(row.team);
    const shown = Object.fromEntries(Object.keys(due).map((name) => [name, row[name]]));
    expect(shown, `${about}: ${row.team}`).toEqual(due);
    if (row.score !== undefined) expect(row.score, `${about}: ${row.team}'s score`).toBeCloseTo(score, 4);
    if (row.place !== undefined) expect(row.place, `${about}: ${row.team}'s place`).toBeCloseTo(place, 4);
    expect(row.disqualified ?? false, about).toBe(teamOf(row.team).disqualified);
    if (isFinal && status !== 'cancelled' && !view.replaced && !row.disqualified)
      expect(teamOf(row.team).confirmed, `${about} gives points only to confirmed teams`).toBe(true);
  }
  const ranks = rows.flatMap(({ rank }) => rank ?? []);
  expect(ranks, `${about} is in order`).toEqual(ranks.toSorted((a, b) => a - b));
  expect(ratingErrors(countedMatches(matches, terms), standings), `${about}: ratings`).toEqual([]);

  if (run.settled !== undefined) expect(status, `${about} had finished`).toBe('finished');
  if (!isFinished) return view;
  expect(view.matchesDone, about).toBe(view.matchesTotal);
  const result = Object.fromEntries(
    rows.map(({ team, rank, wins, draws, losses }) => [teamOf(team).id, [rank, wins, draws, losses]]),
  );
  expect(result, `${about} changes only by a rejudge or a disqualification`).toEqual(run.settled ?? result);
  run.settled = result;
  return view;
}

/** Totals and grades come from the latest finished run of each stage, and from the adjustments. */
async function checkTotals(world, views) {
  const { stages } = await world.get(PATH);
  const earnedBy = (team, withSealed) =>
    stages.reduce((total, { key, weight }) => {
      const run = views.find(
        ({ kind, status, sealed }) => kind === key && status === 'finished' && (withSealed || !sealed),
      );
      return total + weight * (run?.standings.find((row) => row.team === team)?.points ?? 0);
    }, 0);
  const { rows } = await world.get(`${PATH}/totals`);
  const grades = await world.call('GET', `${PATH}/grades.csv`);
  const { teams } = await world.get(`${PATH}/overview`);
  const totalOf = (name, withSealed) =>
    expectedTotal(
      earnedBy(name, withSealed),
      world.teams.find(({ id }) => id === teams.find((team) => team.name === name).id),
    );
  // A tournament that has finished meanwhile is checked after the next step.
  const statesOf = (runs) => String(runs.map(({ status, sealed }) => [status === 'finished', sealed]));
  if (statesOf(await world.tournaments()) !== statesOf(views)) return;

  const ranked = rows.filter(({ disqualified }) => !disqualified);
  for (const { team, total, rank, disqualified } of rows) {
    expect(total, `${team}'s total`).toBeCloseTo(totalOf(team, false), 4);
    expect(rank, `${team}'s overall rank`).toBe(
      disqualified ? null : 1 + ranked.filter((other) => other.total > total).length,
    );
  }
  for (const { name } of teams.filter((team) => earnedBy(team.name, false) > 0))
    expect(
      rows.map(({ team }) => team),
      'the totals have every team with points',
    ).toContain(name);
  if (!grades.ok) return;
  const lines = Papa.parse(grades.body.trim(), { header: true }).data;
  const students = world.teams.flatMap((team) =>
    team.students
      .filter(({ isErased }) => !isErased)
      .map(({ email }) => [email, totalOf(teams.find(({ id }) => id === team.id).name, true)]),
  );
  expect(Object.fromEntries(lines.map(({ email, total }) => [email, Number(total)])), 'the grades').toEqual(
    Object.fromEntries(students),
  );
  await checkGradebook(world, lines);
}

/** A gradebook that knows only logins gets the same grades, and an erased student gets none. */
async function checkGradebook(world, grades) {
  const stateOf = () => world.get(`${PATH}/grades.csv`);
  const csvOf = (gradeOf) =>
    ['Username,Joute', ...world.names.map((each) => `${each.ids[0]},${gradeOf(each)}`)].join('\n');
  if (world.names.length === 0) return;
  const filled = await world.call('POST', `${PATH}/gradebook?column=Joute`, {
    body: formOf({ 'book.csv': csvOf(() => '-') }),
  });
  // A tournament may have finished meanwhile.
  if (!isDeepStrictEqual(Papa.parse((await stateOf()).trim(), { header: true }).data, grades)) return;
  const totalOf = ({ email }) => grades.find((row) => row.email === email)?.total ?? '-';
  expect(filled.body, 'the gradebook').toBe(csvOf(totalOf));
}

/** A run says so when a later run of its source has put a team that could have played ahead of one that did. */
function checkOutOfDate(world, view, views) {
  const isPublic = ({ kind, status, sealed }) => kind === view.from?.kind && status === 'finished' && !sealed;
  const source = views.find(isPublic);
  if (!source || view.standings.length === 0 || view.status === 'cancelled') return;
  const played = view.standings.filter(({ reference, disqualified }) => !reference && !disqualified);
  const excused = [...view.absent, ...view.withdrawn, ...played.map(({ team }) => team)];
  const rankOf = (name) => source.standings.find(({ team }) => team === name)?.rank ?? Infinity;
  const isOvertaken = source.standings.some(
    ({ team, teamId, rank }) =>
      rank !== null &&
      !excused.includes(team) &&
      !world.teams.find(({ id }) => id === teamId).withdrawn &&
      played.some((row) => rankOf(row.team) > rank),
  );
  const about = `tournament ${view.id}, whose teams came from ${source.kind}`;
  if (isOvertaken && source.id > view.id) expect(view.outOfDate, `${about}, is out of date`).not.toBeNull();
  if (view.outOfDate && !view.outOfDate.stage)
    for (const team of view.outOfDate.in)
      expect(excused, `${about}, wants a team that can play`).not.toContain(team);
}

/** Gives the tournaments as organizers see them, newest first. */
export async function checkResults(world) {
  const views = [];
  for (const { id } of await world.tournaments()) views.push(await checkTournament(world, id));
  await checkTotals(world, views);
  await checkProgress(world, views);
  // The newest is read first, so a source that has finished since would seem newer than its reading.
  if (views.every(({ status }) => status !== 'running'))
    for (const view of views) checkOutOfDate(world, view, views);
  return views;
}
