// Reads each row of a roster: its team, and the students that it lists.
import { explainInvalid, message } from '#api/messages/message.ts';
import type { Message } from '#api/messages/words.ts';
import { nameKey, nameSchema } from '#api/names.ts';
import { HIGHEST_NUMBER, type Member, type RosterChoices, type SkippedRow } from '#api/teams.ts';
import { LIMITS } from '#core/limits.ts';
import { httpError } from '../http/errors.ts';
import { NOTHING, wholeNumberIn } from './cells.ts';
import { askForColumn, chooseColumns, describeColumns, type Roles } from './columns.ts';
import { withOneGroup } from './groups.ts';
import { namesPartners, namesStudents, withOwnMembers } from './named-teams.ts';
import { nonStudentTest } from './non-students.ts';
import { type Layout, refuseRows } from './refusal.ts';
import { isWorkbook, readCsv, textOf } from './sheets.ts';
import { labelOf, ROUNDED, studentReader, tidy } from './students.ts';
import { findTable } from './table.ts';
import { readWorkbook } from './workbook.ts';

/** A row with neither a `name` nor a `number` lists students who have no team. */
export interface RosterRow {
  /** The row's number as a spreadsheet shows it, counting from 1. */
  readonly row: number;
  readonly name?: string;
  readonly number?: number;
  /** Joute gave it its `number`. */
  readonly isNumberChosen?: boolean;
  /** Its team's name is its student's. */
  readonly isNamedAfterStudent?: boolean;
  /** It is empty if the roster gives none. */
  readonly className: string;
  readonly members: readonly Member[];
}

export interface Roster {
  readonly rows: readonly RosterRow[];
  readonly skipped: SkippedRow[];
  readonly listsStudents: boolean;
  /** Each student is a team. A row then has a `name` only if the organizer chose a column of theirs for it. */
  readonly isIndividuals: boolean;
  /** What to call a team that has only a number. It is in the language of the header. */
  readonly teamWord: string;
  readonly layout: Layout;
}

/** Matches a last row that is not a team: a spreadsheet's total, or the code fence of text pasted from a chat. */
const FOOTER = /^((grand )?total( general)?|totaux|sum|somme|effectif)( ?: ?\d*)?$|^`{3,}$/;
/** A form may name each student in every teammate's row. They are counted once later, and held to the limits. */
const MOST_MENTIONS = 4 * LIMITS.membersPerContest;

/** The server has this done in a limited process, by read.ts. */
export async function parseRoster(bytes: Uint8Array, choices: RosterChoices): Promise<Roster> {
  const sheets = isWorkbook(bytes) ? await readWorkbook(Buffer.from(bytes)) : readCsv(textOf(bytes));
  const { columns, rowNumbers, malformed } = findTable(sheets, choices);
  const problems = malformed.map((row) => message('row.shape', { row }));
  if (rowNumbers.length === 0) {
    refuseRows('invalid-request.roster', problems, describeColumns(columns, {}));
    throw httpError(400, 'invalid-request.no-teams');
  }
  const chosen = chooseColumns(columns, choices);
  const layout = describeColumns(columns, chosen);
  const isIndividuals = Boolean(choices.individuals) || namesStudents(chosen, columns);
  const roles = isIndividuals
    ? withOwnMembers(chosen)
    : withOneGroup(chosen, rowNumbers, choices.classGroup ?? [], layout);

  const [studentsAt, isNonStudent] = [studentReader(roles), nonStudentTest(columns)];
  const [rows, skipped]: [RosterRow[], SkippedRow[]] = [[], []];
  let mentions = 0;
  for (const [index, row] of rowNumbers.entries()) {
    const members = studentsAt(index);
    mentions += members.length;
    if (mentions > MOST_MENTIONS)
      throw httpError(400, 'invalid-request.many-students', { limit: LIMITS.membersPerContest, ...layout });
    const team = (roles.team[0] ?? roles.number[0])?.cells[index] ?? '';
    if (isNonStudent(index, members, team)) {
      skipped.push({ row, text: tidy(members.map(labelOf)[0] ?? team).slice(0, LIMITS.memberLength) });
      continue;
    }
    const read = readRow(roles, index, { row, members });
    if (read !== null && 'code' in read) problems.push(read);
    else if (read !== null) rows.push(read);
  }
  if (choices.teamColumn === undefined && namesPartners(rows))
    throw askForColumn(columns, 'choose-column.partners');
  const last = rows.at(-1);
  const name = last?.name ?? (last?.number === undefined ? last?.members.map(labelOf)[0] : undefined);
  if (last !== undefined && name !== undefined && FOOTER.test(nameKey(name)))
    problems.push(message('row.footer', { row: last.row, name }));
  refuseRows('invalid-request.roster', problems, layout);

  const isFrench = roles.number.some(({ label }) => /equipe|groupe|nome|numero|n°/.test(nameKey(label)));
  const listsStudents = [roles.name, roles.firstName, roles.email, roles.id].some(({ length }) => length > 0);
  return { rows, skipped, listsStudents, isIndividuals, teamWord: isFrench ? 'Équipe' : 'Team', layout };
}

/** It gives `null` for a row that has no team and no student, such as a note. */
function readRow(
  roles: Roles,
  index: number,
  { row, members }: Pick<RosterRow, 'row' | 'members'>,
): RosterRow | Message | null {
  const texts = members.flatMap(({ name, email, ids }) => [name, email, ...ids]);
  if (texts.some(({ length }) => length > LIMITS.memberLength))
    return message('row.long-member', { row, limit: LIMITS.memberLength });
  const rounded = texts.find((text) => ROUNDED.test(text));
  if (rounded !== undefined) return message('row.rounded', { row, text: rounded });
  const [nameText, numberText, classText] = [roles.team, roles.number, roles.class].map(([column]) => {
    const text = column?.cells[index] ?? '';
    return members.length > 0 && NOTHING.test(text) ? '' : text;
  });

  if (nameText + numberText === '' && members.length === 0) return null;
  const number = numberText === '' ? undefined : wholeNumberIn(numberText);
  if (number !== undefined && !(number <= HIGHEST_NUMBER))
    return message('row.number', { row, text: numberText.slice(0, 20), highest: HIGHEST_NUMBER });
  const read = { row, number, className: tidy(classText.slice(0, LIMITS.memberLength)), members };
  if (nameText === '' && (members.length > 0 || (number !== undefined && roles.team.length === 0)))
    return read;
  const name = nameSchema.safeParse(nameText);
  return name.success
    ? { ...read, name: name.data }
    : message('row.name', { row, problem: [explainInvalid(name.error)] });
}
