// Moodle writes all of a student's groups in one cell, such as "Castors, TD1". That is not a third team.
import { message } from '#api/messages/message.ts';
import { nameKey } from '#api/names.ts';
import { NO_COLUMN } from '#api/roster-columns.ts';
import type { Roles } from './columns.ts';
import { type Layout, refuseRows } from './refusal.ts';

const BETWEEN = /[,;]/;
const CLASS = /\b(td|tp|cm|labo?|section|classe?|tutorial)(\b|\d|[a-z]$)/;
const MOST_OFFERED = 600;

/** Leaves only the team in the teams' column, and gives each row's other groups as its class. */
export function withOneGroup(
  roles: Roles,
  rowNumbers: readonly number[],
  classGroups: readonly string[],
  layout: Layout,
): Roles {
  const [column] = roles.team;
  if (column === undefined || classGroups.includes(NO_COLUMN)) return roles;
  const lists = column.cells.map((cell) =>
    cell
      .split(BETWEEN)
      .map((group) => group.trim())
      .filter(Boolean),
  );
  const uses = Map.groupBy(
    [...new Set(column.cells)].flatMap((cell) => cell.split(BETWEEN)),
    (group) => group.trim(),
  );
  const mayBeClass = (group: string, cell: string): boolean =>
    CLASS.test(nameKey(group)) ||
    (column.header.has('group') && cell.includes(', ') && Number(uses.get(group)?.length) > 1);
  const classes = new Set(classGroups);
  const teams = lists.map((groups) => groups.filter((group) => !classes.has(group)));

  const doubts = [...teams.keys()].filter(
    (index) =>
      teams[index].length > 1 && teams[index].some((group) => mayBeClass(group, column.cells[index])),
  );
  // Those that share a cell with the most others come first, since they are the likeliest classes.
  const groups = [...new Set(lists.filter(({ length }) => length > 1).flat())]
    .sort((a, b) => Number(uses.get(b)?.length) - Number(uses.get(a)?.length))
    .slice(0, MOST_OFFERED);
  refuseRows(
    'choose-groups',
    doubts.map((index) =>
      message('row.groups', { row: rowNumbers[index], name: column.cells[index].slice(0, 200) }),
    ),
    { ...layout, groups },
  );
  if (classes.size === 0) return roles;
  const cellsOf = (isClass: boolean): string[] =>
    lists.map((list) => list.filter((group) => classes.has(group) === isClass).join(', '));
  return {
    ...roles,
    team: [{ ...column, cells: cellsOf(false) }],
    class: roles.class.length > 0 ? roles.class : [{ ...column, cells: cellsOf(true) }],
  };
}
