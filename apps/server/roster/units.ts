// The rows of a roster that make one team, and which of the contest's teams that is, going by its students.
import { nameKey } from '#api/names.ts';
import type { Member } from '#api/teams.ts';
import { withNote } from '../teams/names.ts';
import type { TeamWithMembers } from '../teams/teams.ts';
import { findEarlier, listStudents, type StoredMember } from './listed.ts';
import { plainName } from './marks.ts';
import { numberInName } from './plan.ts';
import { recognize } from './recognize.ts';
import type { Roster, RosterRow } from './rows.ts';

export interface Unit {
  readonly name: string;
  readonly number?: number;
  /** It is empty unless the file's classes are apart. */
  readonly className: string;
  readonly rows: readonly RosterRow[];
}

interface Owners {
  /** The team that has a unit's students, or its class's. */
  readonly owners: Map<Unit, TeamWithMembers>;
  /** For a unit with no owner, a team of its name that has other students. */
  readonly rivals: Map<Unit, TeamWithMembers>;
  /** The contest has none of the file's students. */
  readonly isNewClass: boolean;
}

/** The class in "Team 1 (B)". */
export const NOTE = / \((.*)\)$/;
/** A name that any class might use, such as "Team 1", "Project group 12" or "Groupe B". */
const COMMON_NAME =
  /(^|\s)(team|equipe|groupe?|binome|trinome|table|pair|duo|trio|squad)(\W*(n°|no\.?)? ?\d+|\W+[a-z])$|^([a-z]|[a-z]? ?\d+)$/;

export const isCommon = ({ name }: Unit): boolean => COMMON_NAME.test(nameKey(name));
export const classesOf = ({ rows }: Unit): string[] =>
  [...new Set(rows.map(({ className }) => className))].filter(Boolean);
export const sizeOf = (rows: readonly RosterRow[]): number =>
  rows.reduce((sum, { members }) => sum + members.length, 0);
export const firstKeyOf = (team: TeamWithMembers): string => team.firstNameKey ?? team.nameKey;
const noteOf = (team: TeamWithMembers): string => NOTE.exec(firstKeyOf(team))?.[1] ?? '';

export function unitsOf({ rows, teamWord }: Roster): Unit[] {
  const nameOf = ({ name, number }: RosterRow): string => name ?? `${teamWord} ${number}`;
  const inTeams = rows.filter(({ name, number }) => name !== undefined || number !== undefined);
  return [...Map.groupBy(inTeams, (row) => nameKey(nameOf(row))).values()].map((own) => ({
    name: nameOf(own[0]),
    number: own.find(({ number }) => number !== undefined)?.number ?? numberInName(nameOf(own[0])),
    className: '',
    rows: own,
  }));
}

export function findOwners(
  roster: Roster,
  units: readonly Unit[],
  existing: readonly TeamWithMembers[],
  stored: readonly StoredMember[],
): Owners {
  const unitOf = new Map(units.flatMap((unit) => unit.rows.map((row) => [row, unit])));
  const students = listStudents(roster, (row) => unitOf.get(row)?.name ?? null);
  const nowIn = Map.groupBy(findEarlier(students, stored), ([, { team }]) => team);
  const meantBy = teamsByName(existing, units);
  const offers = units.flatMap((unit) => {
    const [className] = classesOf(unit);
    return meantBy(unit).map((team) => {
      const homes = (nowIn.get(team.name) ?? []).map(([{ row }]) => unitOf.get(row));
      const inClass = homes.filter((home) => home === undefined || home.className === unit.className);
      // From the surest down: it was named for this class, it has some of these students, most of its own are of
      // this class, or it has none and the first class may take it.
      const evidence = [
        className !== undefined && firstKeyOf(team) === nameKey(withNote(unit.name, className)),
        homes.includes(unit),
        inClass.length > team.members.length / 2,
        unit.className !== '' && team.members.length === 0 && noteOf(team) === '',
      ];
      return { unit, team, weight: evidence.reduce((sum, holds) => 2 * sum + Number(holds), 0) };
    });
  });

  const [owners, claimed] = [new Map<Unit, TeamWithMembers>(), new Set<TeamWithMembers>()];
  for (const { unit, team, weight } of offers.sort((a, b) => b.weight - a.weight)) {
    if (weight === 0 || owners.has(unit) || claimed.has(team)) continue;
    owners.set(unit, team);
    claimed.add(team);
  }
  // Once some of a class's teams are found, those that carry another class's note are no rivals to the rest.
  const notes = new Map(
    [...owners].filter(([unit]) => isCommon(unit)).map(([{ className }, team]) => [className, noteOf(team)]),
  );
  const rivals = new Map<Unit, TeamWithMembers>();
  for (const unit of units.filter((each) => !owners.has(each) && sizeOf(each.rows) > 0)) {
    const note = isCommon(unit) ? notes.get(unit.className) : undefined;
    const rival = meantBy(unit).find(
      (team) => team.members.length > 0 && noteOf(team) === (note ?? noteOf(team)),
    );
    if (rival !== undefined) rivals.set(unit, rival);
  }
  // A list of addresses alone shares no student with a list of names alone, even of the same class.
  const areComparable = [plainName, ({ email }: Member) => email].some(
    (textOf) => students.some(textOf) && stored.some(textOf),
  );
  const isNewClass = areComparable && nowIn.size === 0 && recognize(students, stored).pairs.size === 0;
  return { owners, rivals, isNewClass };
}

/** Gives a function that lists the teams which a unit's name may mean, such as "Team 1" and "Team 1 (B)". */
function teamsByName(
  existing: readonly TeamWithMembers[],
  units: readonly Unit[],
): (unit: Unit) => TeamWithMembers[] {
  const listed = new Set(units.map(({ name }) => nameKey(name)));
  const keysOf = (team: TeamWithMembers): string[] =>
    listed.has(team.nameKey)
      ? [team.nameKey]
      : [...new Set([firstKeyOf(team), firstKeyOf(team).replace(NOTE, '')])];
  const byKey = Map.groupBy(
    existing.flatMap((team) => keysOf(team).map((key) => ({ key, team }))),
    ({ key }) => key,
  );
  const byNumber = Map.groupBy(existing, ({ number }) => number);
  return ({ name, number, rows }) => [
    ...(byKey.get(nameKey(name)) ?? []).map(({ team }) => team),
    ...((rows[0].name === undefined && byNumber.get(Number(number))) || []),
  ];
}
