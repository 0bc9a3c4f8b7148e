// What must hold after every step. The answers come from the match records and from what people did, never from Joute's own code.
import Papa from 'papaparse';
import { expect } from 'vitest';
import { countedMatches, expectedRows, ratingErrors } from './oracle.ts';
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
    });
    world.watch(`/tournaments/${id}/events`, id % 2 === 0 ? world.site.token : undefined);
    world.watch(`${PATH}/events?show=${id}&changes=1&close=${id % 2}`);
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
    const { winner, reason, ranks, scores } = records.get(match);
    expect({ winner, reason, ranks, scores }, `match ${match} is listed as it was recorded`).toEqual(result);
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

/** Totals and grades come from the latest finished run of each stage. */
async function checkTotals(world, views) {
  const { stages } = await world.get(PATH);
  const totalOf = (team, withSealed) =>
    stages.reduce((total, { key, weight }) => {
      const run = views.find(
        ({ kind, status, sealed }) => kind === key && status === 'finished' && (withSealed || !sealed),
      );
      return total + weight * (run?.standings.find((row) => row.team === team)?.points ?? 0);
    }, 0);
  const { rows } = await world.get(`${PATH}/totals`);
  const grades = await world.call('GET', `${PATH}/grades.csv`);
  const { teams } = await world.get(`${PATH}/overview`);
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
  for (const { name } of teams.filter((team) => totalOf(team.name, false) > 0))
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
