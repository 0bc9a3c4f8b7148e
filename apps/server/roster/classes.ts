// Teams are often numbered afresh in each class. "Team 1" of two classes is then two teams, in one file or in two.
import { message } from '#api/messages/message.ts';
import { nameKey } from '#api/names.ts';
import { type ClassesChoice, HIGHEST_NUMBER } from '#api/teams.ts';
import { ByName, freeName, NUMBERS_A_CLASS, withNote } from '../teams/names.ts';
import { requireRoom, type TeamWithMembers } from '../teams/teams.ts';
import type { StoredMember } from './listed.ts';
import { refuseRows } from './refusal.ts';
import type { Roster, RosterRow } from './rows.ts';
import { classesOf, findOwners, firstKeyOf, isCommon, NOTE, sizeOf, type Unit, unitsOf } from './units.ts';

/** Gives each row its own class's team. `classes` is how that was decided, or `null` if no name is used twice. */
export function withOwnClasses(
  roster: Roster,
  existing: readonly TeamWithMembers[],
  stored: readonly StoredMember[],
  choice: ClassesChoice | undefined,
): { rows: readonly RosterRow[]; classes: ClassesChoice | null } {
  const named = unitsOf(roster);
  const spanning = named.filter((unit) => classesOf(unit).length > 1);
  const inFile = spanning.length === 0 ? null : (choice ?? readSpanning(roster, named, spanning));
  const units = inFile === 'apart' ? splitByClass(roster, named) : named;
  // The search for owners is quick only within the limit on teams.
  requireRoom([], units.length - existing.length);

  const { owners, rivals, isNewClass } = findOwners(roster, units, existing, stored);
  // Giving a team with a name of its own other members is usual, in a file of that team alone or of a known class.
  const isOneTeam = units.length === 1 && classesOf(units[0]).length === 0;
  const doubts = [...rivals].filter(([unit]) => isCommon(unit) || (!isOneTeam && owners.size < rivals.size));
  // A file of one team may be a latecomer's.
  const isPlain = ([unit]: (typeof doubts)[number]): boolean =>
    unit.className !== '' || (isNewClass && isCommon(unit) && units.length > 1);
  if (choice === undefined && !doubts.every(isPlain))
    refuseRows(
      'choose-classes',
      doubts.map(([{ rows }, { name }]) => message('row.strangers', { row: rows[0].row, name })),
      roster.layout,
    );
  const inContest = doubts.length === 0 ? null : (choice ?? 'apart');
  const clashing = new Set(
    [
      ...(inFile === 'apart' ? spanning : []),
      ...(inContest === 'apart' ? doubts.map(([unit]) => unit) : []),
    ].map(({ name }) => nameKey(name)),
  );
  const renamed = rename(units, owners, clashing, existing);
  return { rows: roster.rows.map((row) => renamed.get(row) ?? row), classes: inContest ?? inFile };
}

/** Where teams mix the classes, their parts are uneven, with lone students beside pairs. */
function readSpanning({ layout }: Roster, all: readonly Unit[], spanning: readonly Unit[]): ClassesChoice {
  const sizes = all.flatMap(({ rows }) =>
    [...Map.groupBy(rows, ({ className }) => className).values()].map(sizeOf),
  );
  const isEven = sizes.every((size) => size > 1) || sizes.every((size) => size === sizes[0]);
  if (spanning.every(isCommon) && isEven) return 'apart';
  const isEveryTeam = all.length > 1 && spanning.length === all.length && sizes.every((size) => size > 1);
  const problems = spanning
    .filter((unit) => isEveryTeam || isCommon(unit))
    .map((unit) => {
      const [first, other] = classesOf(unit)
        .slice(0, 2)
        .map((name) => unit.rows.find(({ className }) => className === name)?.row);
      return message('row.classes', { row: Number(first), otherRow: Number(other), name: unit.name });
    });
  refuseRows('choose-classes', problems, layout);
  return 'together';
}

function splitByClass({ layout }: Roster, units: readonly Unit[]): Unit[] {
  const lost = units
    .filter((unit) => classesOf(unit).length > 1)
    .flatMap(({ rows }) => rows.filter(({ className }) => className === ''));
  refuseRows(
    'invalid-request.roster',
    lost.map(({ row }) => message('row.no-class', { row })),
    layout,
  );
  return units.flatMap((unit) => {
    const [only = ''] = classesOf(unit);
    const byClass = Map.groupBy(unit.rows, ({ className }) => className || only);
    return [...byClass].map(([className, rows]) => ({ ...unit, className, rows }));
  });
}

function isSetApart(team: TeamWithMembers, { name }: Unit): boolean {
  const key = firstKeyOf(team);
  return key !== nameKey(name) && key.replace(NOTE, '') === nameKey(name);
}

/** Gives the rows that change. In a class that shares a name with another, each new team of a common name says its class. */
function rename(
  units: readonly Unit[],
  owners: ReadonlyMap<Unit, TeamWithMembers>,
  clashing: ReadonlySet<string>,
  existing: readonly TeamWithMembers[],
): Map<RosterRow, RosterRow> {
  const taken = new ByName<true>();
  for (const { name, firstNameKey } of existing)
    for (const each of [name, firstNameKey ?? name]) taken.set(each, true);
  const numbers = new Set(existing.map(({ number }) => number));
  const renamed = new Map<RosterRow, RosterRow>();
  const change = ({ rows }: Unit, to: Partial<RosterRow>): void => {
    for (const row of rows) renamed.set(row, { ...row, ...to });
  };

  for (const own of Map.groupBy(units, ({ className }) => className).values()) {
    // The teams that an earlier import set apart give their class's note and numbers to those that join them.
    let model: { note: string; offset: number } | undefined;
    for (const unit of own) {
      const owner = owners.get(unit);
      if (owner === undefined || !isSetApart(owner, unit)) continue;
      change(unit, { name: owner.name, number: owner.number });
      model ??= {
        note: NOTE.exec(owner.name)?.[1] ?? '',
        offset: owner.number - (owner.number % NUMBERS_A_CLASS),
      };
    }
    if (model === undefined && clashing.size === 0) continue;

    const added = own.filter(
      (unit) => !owners.has(unit) && (isCommon(unit) || clashing.has(nameKey(unit.name))),
    );
    const fits = (offset: number): boolean =>
      added.every(({ number }) => number === undefined || !numbers.has(offset + number));
    let offset = model?.offset ?? 0;
    while (!fits(offset)) offset += NUMBERS_A_CLASS;
    for (const unit of added) {
      const note =
        unit.className ||
        classesOf(unit)[0] ||
        model?.note ||
        (offset > 0 ? String(offset / NUMBERS_A_CLASS + 1) : '');
      const name = freeName(withNote(unit.name, note), taken);
      const number =
        unit.number === undefined || offset + unit.number > HIGHEST_NUMBER ? undefined : offset + unit.number;
      taken.set(name, true);
      if (number !== undefined) numbers.add(number);
      change(unit, { name, number, isNumberChosen: number !== unit.number });
    }
  }
  return renamed;
}
