// Which teams a roster lists, and which of them the contest already has.
import { message } from '#api/messages/message.ts';
import type { Message } from '#api/messages/words.ts';
import { nameKey } from '#api/names.ts';
import type { RosterTeam } from '#api/teams.ts';
import type { Team } from '#store/database.ts';
import { httpError } from '../http/errors.ts';
import { accentsOf, ByName, lookKey } from '../teams/names.ts';
import { freeNumber, requireRoom } from '../teams/teams.ts';
import { type Layout, refuseRows } from './refusal.ts';
import type { Roster, RosterRow } from './rows.ts';

export interface PlannedTeam extends Omit<RosterTeam, 'members'> {
  readonly rows: readonly RosterRow[];
}

interface Listed {
  name: string;
  number?: number;
  readonly team?: Team;
  readonly rows: RosterRow[];
}

/** Such as "Équipe 3", "Team #03" or "Group 3 - Castors". */
const NUMBER_IN_NAME =
  /^(?:(?:ia ?)?team|equipe|groupe?|binome|trinome)[ _-]*(?:n°|no\.?|#)? ?(\d{1,4})(?:$| ?[-–:(] ?\p{L}| \p{L})/u;

export function numberInName(name: string): number | undefined {
  const digits = NUMBER_IN_NAME.exec(nameKey(name))?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** What importing this roster would do to the teams. A team is known by its name, or else by its number. */
export function planTeams(roster: Roster, existing: readonly Team[], ignoreAccents: boolean): PlannedTeam[] {
  const known = existing.map((team): Listed => ({ name: team.name, number: team.number, team, rows: [] }));
  const byName = new ByName<Listed>();
  // A renamed team is also found by its original name, unless another team now has that name.
  for (const each of known) if (each.team?.firstNameKey) byName.set(each.team.firstNameKey, each);
  for (const each of known) byName.set(each.name, each);
  const byNumber = new Map(known.map((each) => [Number(each.number), each]));

  const listed = new Set<Listed>();
  const problems: Message[] = [];
  const giveNumber = (team: Listed, { row, number }: Pick<RosterRow, 'row' | 'number'>): void => {
    if (number === undefined || number === team.number) return;
    const holder = byNumber.get(number);
    if (team.number !== undefined)
      problems.push(message('row.renumbered', { row, name: team.name, own: team.number, number }));
    else if (holder !== undefined) problems.push(message('row.taken', { row, number, name: holder.name }));
    else byNumber.set(number, Object.assign(team, { number }));
  };
  const place = (row: RosterRow, name: string, team = byName.get(name) ?? { name, rows: [] }): void => {
    if (team.team?.isReference) problems.push(message('row.reference', { row: row.row, name }));
    byName.set(team.name, team);
    team.rows.push(row);
    listed.add(team);
    giveNumber(team, row);
  };

  for (const row of roster.rows) if (row.name !== undefined) place(row, row.name);
  for (const team of listed)
    if (team.number === undefined && !team.rows[0].isNumberChosen)
      giveNumber(team, { row: team.rows[0].row, number: numberInName(team.name) });
  for (const row of roster.rows)
    if (row.name === undefined && row.number !== undefined)
      place(row, `${roster.teamWord} ${row.number}`, byNumber.get(row.number));

  requireRoom(existing, [...listed].filter(({ team }) => !team).length);
  refuseRows('invalid-request.roster', problems, roster.layout);
  if (listed.size === 0) throw httpError(400, 'invalid-request.no-teams', roster.layout);
  if (!ignoreAccents) requireSameAccents([...listed], roster.layout);

  const lettersOf = (name: string): string => lookKey(name).replace(/[\p{P}\s]/gu, '');
  const byLetters = Map.groupBy(new Set([...known, ...listed]), ({ name }) => lettersOf(name));
  return [...listed].map(({ name, number, team, rows }) => {
    const listedAs = rows.find((row) => row.name !== undefined && row.name !== name)?.name;
    const resembles = byLetters.get(lettersOf(name))?.find((other) => other.name !== name)?.name;
    const planned = { name, rows, ...(listedAs && { listedAs }), ...(resembles && !team && { resembles }) };
    if (team !== undefined) return { ...planned, id: team.id, number: team.number, isNew: false };
    if (number !== undefined)
      return {
        ...planned,
        number,
        isNew: true,
        ...(rows[0].isNumberChosen && { isNumberChosen: true as const }),
      };
    const chosen = freeNumber(byNumber);
    byNumber.set(chosen, { name, rows });
    return { ...planned, number: chosen, isNew: true, isNumberChosen: true };
  });
}

/**
 * "Pêcheurs" and "Pécheurs" may be two teams, or a typing mistake. Only a name written with no accent
 * at all, as capitals often are, is taken for a team that the contest has. The answer says so.
 */
function requireSameAccents(listed: readonly Listed[], layout: Layout): void {
  const problems = listed.flatMap(({ team, rows }) => {
    const [first, ...others] = rows.flatMap(({ row, name }) => (name === undefined ? [] : { row, name }));
    if (first === undefined) return [];
    const accents = accentsOf(first.name);
    const other = others.find(({ name }) => accentsOf(name) !== accents);
    if (other !== undefined)
      return message('row.accents', { ...first, otherRow: other.row, other: other.name });
    const isRespelt =
      team?.nameKey === nameKey(first.name) && accents !== '' && accents !== accentsOf(team.name);
    return isRespelt ? message('row.respelt', { ...first, other: team.name }) : [];
  });
  refuseRows('accents', problems, layout);
}
