// In a contest of individuals, each student is the one member of a team of their own.
import { nameKey } from '#api/names.ts';
import { ByName, freeName } from '../teams/names.ts';
import { freeNumber, requireRoom, type TeamWithMembers } from '../teams/teams.ts';
import { findEarlier, listStudents, type StoredMember } from './listed.ts';
import type { Roster, RosterRow } from './rows.ts';

/** Gives a row for each student, with their team. A student who has one keeps it, whatever it is called. */
export function withOwnTeams(
  roster: Roster,
  existing: readonly TeamWithMembers[],
  stored: readonly StoredMember[],
  publicNames: boolean,
): RosterRow[] {
  const students = listStudents(roster);
  const earlier = findEarlier(students, stored);
  const alone = new Set(existing.filter(({ members }) => members.length === 1).map(({ name }) => name));
  const numbers = new Set([...existing, ...roster.rows].map(({ number }) => number));
  // A team that was added by hand under a student's name is theirs, so that name is not taken.
  const taken = new ByName<true>();
  const unclaimed = new ByName<TeamWithMembers | null>();
  for (const team of existing)
    for (const name of [team.name, team.firstNameKey ?? team.name]) {
      taken.set(name, true);
      if (team.members.length === 0 && !team.isReference) unclaimed.set(name, team);
    }

  let [lowest, added] = [1, 0];
  return students.map((student): RosterRow => {
    const { row, name: ownName, email, ids } = student;
    const own = { row: row.row, className: '', members: [{ name: ownName, email, ids }] };
    const before = earlier.get(student)?.team;
    if (before !== undefined && alone.has(before)) return { ...own, name: before };

    const wanted = row.name ?? (publicNames && nameKey(ownName) !== '' ? ownName : undefined);
    const waiting = wanted && unclaimed.get(wanted);
    if (waiting) {
      for (const name of [waiting.name, waiting.firstNameKey ?? waiting.name]) unclaimed.set(name, null);
      return { ...own, name: waiting.name, isNamedAfterStudent: true };
    }
    requireRoom(existing, ++added);
    lowest = freeNumber(
      { has: (each) => numbers.has(each) || taken.get(`Team ${each}`) !== undefined },
      lowest,
    );
    const number = row.number ?? lowest;
    const name = freeName(wanted ?? `Team ${number}`, taken);
    numbers.add(number);
    taken.set(name, true);
    const isNamedAfterStudent = wanted !== undefined;
    return {
      ...own,
      name,
      number,
      isNamedAfterStudent,
      isNumberChosen: isNamedAfterStudent && row.number === undefined,
    };
  });
}
