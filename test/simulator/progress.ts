// The ranks of each stage, and the marks of the teams that need help.
import { expect } from 'vitest';
import { deadlineOf } from './oracle.ts';
import { PATH } from './world.ts';

const FAULTS = ['timeout', 'memory', 'crash', 'illegal-move'];

function seatsAtFault({ faults, reason, winner }) {
  if (faults !== undefined) return faults.map(({ seat }) => seat);
  return FAULTS.includes(reason) ? [1 - winner] : [];
}

/** `views` are the tournaments as organizers see them, newest first. */
export async function checkProgress(world, views) {
  const read = () => Promise.all([world.tournaments(), world.get(`${PATH}/overview`)]);
  const [, { teams }] = await read();
  const [ranks, help, stages] = [
    await world.get(`${PATH}/ranks`),
    await world.get(`${PATH}/help`),
    await world.stages(),
  ];
  // What has moved on meanwhile is checked after the next step.
  const [runs, later] = await read();
  const statesOf = (all) =>
    String(all.map(({ status, sealed, matchesDone }) => [status, sealed, matchesDone]));
  const verdictsOf = (all) => String(all.map(({ entry, latest }) => [entry?.id, latest?.status]));
  if (statesOf(runs) !== statesOf(views) || verdictsOf(teams) !== verdictsOf(later.teams)) return;

  const shown = stages.flatMap(
    ({ key }) =>
      views.find(({ kind, status, sealed }) => kind === key && status === 'finished' && !sealed) ?? [],
  );
  const rows = teams.map(({ id }) => ({
    teamId: id,
    ranks: shown.map(({ standings }) => standings.find(({ teamId }) => teamId === id)?.rank ?? null),
  }));
  expect(ranks.rows, 'the ranks of each stage').toEqual(
    rows.filter((row) => row.ranks.some(Boolean)).sort((a, b) => a.teamId - b.teamId),
  );

  const { schedule } = await world.get(PATH);
  const isClosedFor = (id) =>
    (deadlineOf(schedule.deadline, world.teams.find((team) => team.id === id).deadline) ?? 'never') <=
    new Date().toISOString();
  const standing = views.filter(({ status, replaced }) => status !== 'cancelled' && !replaced);
  const records = standing.flatMap(({ id }) => [...world.runs.get(id).records]);
  for (const { id, name, uploads, withdrawn, disqualified } of teams) {
    const marks = help.teams.find(({ teamId }) => teamId === id);
    const about = `the marks of team ${id}`;
    if (withdrawn || disqualified !== null || isClosedFor(id)) {
      expect(marks, about).toBeUndefined();
      continue;
    }
    expect(marks?.idleDays ?? null, `${about}, in a contest of today`).toBeNull();
    expect(marks?.rejections ?? 0, about).toBeLessThanOrEqual(uploads);
    const faulted = records.filter(([match, record]) =>
      seatsAtFault(record).some((seat) => world.players.get(match)[seat] === name),
    );
    if (marks?.fault?.match)
      expect(
        faulted.map(([match]) => match),
        about,
      ).toContain(marks.fault.match);
    // With one upload, it is sure which one made the fault.
    if (uploads === 1 && faulted.length > 0) expect(marks?.fault, about).toBeTruthy();
  }
}
