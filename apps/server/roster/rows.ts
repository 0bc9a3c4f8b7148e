// Reads each row of a roster: its team, and the students that it lists.
import { explainInvalid, message } from '#api/messages/message.ts';
import type { Message } from '#api/messages/words.ts';
import { nameKey, nameSchema } from '#api/names.ts';
import { HIGHEST_NUMBER, type Member, type RosterChoices } from '#api/teams.ts';
import { LIMITS } from '#core/limits.ts';
import { httpError } from '../http/errors.ts';
import { chooseColumns, describeColumns, NOTHING, type Roles, WHOLE_NUMBER } from './columns.ts';
import { namesStudents, withOwnMembers } from './individuals.ts';
import { readSheets } from './sheets.ts';
import { studentsIn } from './students.ts';
import { findTable } from './table.ts';

/** A row with neither a `name` nor a `number` lists students who have no team. */
export interface RosterRow {
  /** The row's number as a spreadsheet shows it, counting from 1. */
  readonly row: number;
  readonly name?: string;
  readonly number?: number;
  readonly members: readonly Member[];
}

export interface Roster {
  readonly rows: readonly RosterRow[];
  readonly listsStudents: boolean;
  /** Its teams have their students' names, addresses or logins. */
  readonly namesStudents: boolean;
  /** What to call a team that has only a number. It is in the language of the header. */
  readonly teamWord: string;
  readonly layout: ReturnType<typeof describeColumns>;
}

/** Matches a last row that is not a team: a spreadsheet's total, or the code fence of text pasted from a chat. */
const FOOTER = /^((grand )?total( general)?|totaux|sum|somme) ?:?$|^`{3,}$/;
/** Canvas puts this under the header of its gradebook. */
const NOT_A_STUDENT = 'Points Possible';
const PROBLEMS_SHOWN = 10;
/** A form may name each student in every teammate's row. members.ts counts them once, and holds them to the limits. */
const MOST_MENTIONS = 4 * LIMITS.membersPerContest;

/** The server has this done in a limited process, by read.ts. */
export async function parseRoster(bytes: Uint8Array, choices: RosterChoices): Promise<Roster> {
  const { columns, rowNumbers, malformed } = findTable(await readSheets(bytes), choices);
  const problems = malformed.map((row) => message('row.shape', { row }));
  if (rowNumbers.length === 0) {
    refuseRoster(problems, describeColumns(columns, {}));
    throw httpError(400, 'invalid-request.no-teams');
  }
  const chosen = chooseColumns(columns, choices);
  const isIndividuals = namesStudents(chosen, columns);
  const roles = isIndividuals ? withOwnMembers(chosen) : chosen;
  const layout = describeColumns(columns, roles);
  let mentions = 0;
  const rows = rowNumbers.flatMap((row, index) => {
    const read = readRow(roles, row, index);
    if (read === null) return [];
    if ('code' in read) {
      problems.push(read);
      return [];
    }
    mentions += read.members.length;
    if (mentions > MOST_MENTIONS)
      throw httpError(400, 'invalid-request.many-students', { limit: LIMITS.membersPerContest, ...layout });
    return read;
  });
  const last = rows.at(-1);
  const name = last?.name ?? (last?.number === undefined ? last?.members[0].name : undefined);
  if (last !== undefined && name !== undefined && FOOTER.test(nameKey(name)))
    problems.push(message('row.footer', { row: last.row, name }));
  refuseRoster([...problems, ...inSeveralGroups(rows, roles)], layout);

  const isFrench = roles.number.some(({ label }) => /equipe|groupe|nome|numero|n°/.test(nameKey(label)));
  const listsStudents = roles.name.length + roles.firstName.length + roles.email.length > 0;
  return {
    rows,
    listsStudents,
    namesStudents: isIndividuals,
    teamWord: isFrench ? 'Équipe' : 'Team',
    layout,
  };
}

/** The refusal has the columns too, since the cause may be that a wrong one was taken. */
export function refuseRoster(problems: readonly Message[], layout: Roster['layout']): void {
  if (problems.length === 0) return;
  const more = problems.length > PROBLEMS_SHOWN ? [message('row.more')] : [];
  throw httpError(400, 'invalid-request.roster', {
    problems: [...problems.slice(0, PROBLEMS_SHOWN), ...more],
    ...layout,
  });
}

/** It gives `null` for a row that has no team and no student, such as a note. */
function readRow(roles: Roles, row: number, index: number): RosterRow | Message | null {
  const members = studentsIn(roles, index);
  if (members.some(({ name, email }) => Math.max(name.length, email.length) > LIMITS.memberLength))
    return message('row.long-member', { row, limit: LIMITS.memberLength });
  const [nameText, numberText] = [roles.team, roles.number].map(([column]) => {
    const text = column?.cells[index] ?? '';
    return members.length > 0 && NOTHING.test(text) ? '' : text;
  });

  if (nameText === NOT_A_STUDENT || members[0]?.name === NOT_A_STUDENT) return null;
  if (nameText + numberText === '' && members.length === 0) return null;
  const number = numberText === '' ? undefined : Number(WHOLE_NUMBER.exec(numberText)?.[1]);
  if (number !== undefined && !(number <= HIGHEST_NUMBER))
    return message('row.number', { row, text: numberText.slice(0, 20), highest: HIGHEST_NUMBER });
  if (nameText === '' && (members.length > 0 || (number !== undefined && roles.team.length === 0)))
    return { row, number, members };
  const name = nameSchema.safeParse(nameText);
  if (!name.success) return message('row.name', { row, problem: [explainInvalid(name.error)] });
  return { row, name: name.data, number, members };
}

/** Moodle writes all of a student's groups in one cell, such as "Castors, Lab 2". That is not a third team. */
function inSeveralGroups(rows: readonly RosterRow[], { team }: Roles): Message[] {
  if (!team[0]?.header.has('group')) return [];
  const parts = [...new Set(rows.map(({ name }) => name))].flatMap((name) => name?.split(', ') ?? []);
  const uses = Map.groupBy(parts, (part) => part);
  return rows
    .filter(
      ({ name }) =>
        name?.includes(', ') && name.split(', ').some((part) => Number(uses.get(part)?.length) > 1),
    )
    .map(({ row, name }) => message('row.groups', { row, name: String(name) }));
}
