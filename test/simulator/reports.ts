// A report counts the matches that its reader may see, and points at no other.
import { isDeepStrictEqual } from 'node:util';
import { expect } from 'vitest';
import { sql } from '../support/sql.ts';
import { eventually } from './world.ts';

/** No route lists the practice of an upload that has left the ladder, so this asks the database. */
async function countPractice(world, id, withLadder) {
  const [{ count }] = await sql(
    world.site,
    `SELECT count(*)::int FROM "Match" WHERE status = 'finished'
       AND purpose IN ('comparison', 'house' ${withLadder ? ", 'ladder'" : ''})
       AND seats && ARRAY(SELECT id FROM "Participant" WHERE "submissionId" = ${id})`,
  );
  return count;
}

export async function checkReport(world, dice, views) {
  const team = dice.pick(world.teams);
  const upload = dice.pick(team?.uploads ?? []);
  if (upload === undefined || world.isHidden || views.some(({ status }) => status === 'running')) return;
  const isOrganizer = dice.chance(0.2);
  const token = isOrganizer ? undefined : team.token;
  const withLadder = isOrganizer || !views.some(({ sealed, status }) => sealed && status !== 'cancelled');
  const entered = await sql(
    world.site,
    `SELECT t.id FROM "Tournament" t JOIN "Participant" p USING ("seriesId") WHERE "submissionId" = ${upload.id}`,
  );
  const records = views
    .filter(({ id, sealed }) => (isOrganizer || !sealed) && entered.some((run) => run.id === id))
    .flatMap(({ id }) => [...world.runs.get(id).records.values()])
    .filter(({ teamIds }) => teamIds.includes(team.id));
  const stateOf = (runs) =>
    runs.map(({ id, status, sealed, matchesDone }) => [id, status, sealed, matchesDone]);

  await eventually(async () => {
    const before = await countPractice(world, upload.id, withLadder);
    const report = await world.get(`/submissions/${upload.id}/report`, token);
    const { matches } = await world.get(`/submissions/${upload.id}/matches`, token);
    const after = await countPractice(world, upload.id, withLadder);
    const replays = [...report.findings, ...report.faults, ...report.mistakes].map(
      ({ replay }) => replay.from,
    );
    const opened = await Promise.all(
      replays.map(({ match, friendly }) =>
        world.call('GET', match ? `/matches/${match}` : `/friendlies/${friendly}`, { token }),
      ),
    );
    // A tournament that has moved on meanwhile is checked after the next step.
    if (!isDeepStrictEqual(stateOf(await world.tournaments()), stateOf(views))) return;

    const about = `the report of upload ${upload.id}`;
    expect(report.matches, `${about} has every match`).toBeGreaterThanOrEqual(records.length + before);
    expect(report.matches, `${about} has no other match`).toBeLessThanOrEqual(records.length + after);
    expect(matches.length, `${about} lists its matches`).toBeGreaterThanOrEqual(report.matches);
    expect(matches.length, `${about} lists no other match`).toBeLessThanOrEqual(records.length + after);
    expect(
      opened.filter(({ ok }) => !ok),
      `${about} has replays that open`,
    ).toEqual([]);
    if (after > 0) return;
    const isLoss = ({ teamIds, winner, ranks, faults = [] }) => {
      const seat = teamIds.indexOf(team.id);
      if (ranks === undefined) return winner === 1 - seat;
      return ranks[seat] > 1 || faults.some((fault) => fault.seat === seat);
    };
    expect(report.losses, `${about} has its losses`).toBe(records.filter(isLoss).length);
  });
}
