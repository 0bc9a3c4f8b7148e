import { message } from '#api/messages/message.ts';
import type { Message } from '#api/messages/words.ts';
import { nameKey } from '#api/names.ts';
import type { RosterTeam } from '#api/teams.ts';
import type { Team } from '#store/database.ts';
import { type RosterRow, refuseRoster } from './roster-file.ts';
import { freeNumber, requireRoom } from './teams.ts';

/** What importing these rows would do. A team is known by its name, so a second import adds nobody. */
export function planRoster(rows: readonly RosterRow[], existing: readonly Team[]): RosterTeam[] {
  // A renamed team is also found by its original name, unless another team now has that name.
  const known = new Map([
    ...existing.map((team) => [team.firstNameKey ?? team.nameKey, team] as const),
    ...existing.map((team) => [team.nameKey, team] as const),
  ]);
  // A class list has a row for each student, and so repeats its teams.
  const groups = Map.groupBy(rows, ({ name }) => nameKey(name));
  requireRoom(existing.length + [...groups.keys()].filter((key) => !known.has(key)).length);

  const holders = new Map(existing.map(({ number, name }) => [number, name]));
  const numbers = new Map([...known].map(([key, team]) => [key, team.number]));
  const problems: Message[] = [];
  for (const { row, name, number } of rows) {
    const own = numbers.get(nameKey(name));
    if (number === undefined || number === own) continue;
    if (own !== undefined) problems.push(message('row.renumbered', { row, name, own, number }));
    else if (holders.has(number))
      problems.push(message('row.taken', { row, number, name: String(holders.get(number)) }));
    else {
      holders.set(number, name);
      numbers.set(nameKey(name), number);
    }
  }
  refuseRoster(problems);

  return [...groups].map(([key, [{ name }]]) => {
    const team = known.get(key);
    if (team !== undefined) return { id: team.id, number: team.number, name: team.name, isNew: false };
    const number = numbers.get(key) ?? freeNumber(holders);
    holders.set(number, name);
    return { number, name, isNew: true, ...(!numbers.has(key) && { isNumberChosen: true as const }) };
  });
}
