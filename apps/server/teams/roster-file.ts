import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import Papa from 'papaparse';
import { explainInvalid, message } from '#api/messages/message.ts';
import type { Message } from '#api/messages/words.ts';
import { nameKey, nameSchema } from '#api/names.ts';
import { HIGHEST_NUMBER } from '#api/teams.ts';
import { httpError } from '../http/errors.ts';

export interface RosterRow {
  /** The row's number as a spreadsheet shows it, counting from 1. */
  readonly row: number;
  readonly name: string;
  readonly number?: number;
}

/** Headers for the teams' names, best first. Beside a column `equipe`, a column `nom` holds students' names. */
const NAME_HEADERS = [
  'team name',
  "nom de l'equipe",
  "nom d'equipe",
  'name',
  'team',
  'equipe',
  'nom',
  'teams',
  'equipes',
];
const NUMBER_HEADER = /^(team )?(number|numero|num\.?|no\.?|n°|#|id)( ?(de l'|d')?equipe)?$/;
/** Matches a last row that is not a team: a spreadsheet's total, or the code fence of text pasted from a chat. */
const FOOTER = /^((grand )?total( general)?|totaux|sum|somme) ?:?$|^`{3,}$/;
const SEPARATORS = [',', ';', '\t'];
const PROBLEMS_SHOWN = 10;

interface Sheet {
  readonly rows: string[][];
  readonly header: number;
  readonly nameColumn: number;
  readonly numberColumn: number;
  /** The index of the name column's header in NAME_HEADERS. Lower is a better match. */
  readonly headerRank: number;
  /** The indexes of the rows that have a stray quote, or more cells than the header. */
  readonly malformedRows: number[];
}

const headerKey = (cell: string): string => nameKey(cell).replace(/’/g, "'").replace(/_/g, ' ');
const widthOf = (row: string[]): number => row.findLastIndex((cell) => cell.trim() !== '') + 1;

export function parseRoster(bytes: Uint8Array): RosterRow[] {
  const { rows, header, nameColumn, numberColumn, malformedRows } = chooseSheet(readText(bytes));
  const problems = malformedRows.map((index) => message('row.shape', { row: index + 1 }));
  const teams: RosterRow[] = [];
  for (const [index, cells] of rows.entries()) {
    const isHeaderAgain = String(cells) === String(rows[header]);
    if (index <= header || widthOf(cells) === 0 || isHeaderAgain || malformedRows.includes(index)) continue;
    const row = index + 1;
    const name = nameSchema.safeParse(cells[nameColumn] ?? '');
    const numberText = (cells[numberColumn] ?? '').trim();
    // `7.0` is how some programs write 7, but `1.000` may be a thousand.
    const number = numberText === '' ? undefined : Number(/^(\d+)([.,]00?)?$/.exec(numberText)?.[1]);
    if (!name.success) problems.push(message('row.name', { row, problem: [explainInvalid(name.error)] }));
    else if (number !== undefined && !(number <= HIGHEST_NUMBER)) {
      problems.push(message('row.number', { row, text: numberText.slice(0, 20), highest: HIGHEST_NUMBER }));
    } else teams.push({ row, name: name.data, number });
  }
  requireTeamColumn(rows[header].map(headerKey), nameColumn, teams);
  const last = teams.at(-1);
  if (last !== undefined && FOOTER.test(nameKey(last.name))) {
    problems.push(message('row.footer', { row: last.row, name: last.name }));
  }
  refuseRoster(problems);
  if (teams.length === 0) throw httpError(400, 'invalid-request.no-teams');
  return teams;
}

/** Refuses a file whose names may be students': `Nom;Prénom`, or `Équipe;Nom` with rows such as `7;Alpha`. */
function requireTeamColumn(headers: string[], nameColumn: number, teams: readonly RosterRow[]): void {
  const listsStudents =
    ['nom', 'name'].includes(headers[nameColumn]) &&
    headers.some((each) => /^(prenom|first ?name)$/.test(each));
  const hasNumbersForNames =
    headers[nameColumn] !== 'nom' && headers.includes('nom') && teams.every(({ name }) => /^\d+$/.test(name));
  if (teams.length > 0 && (listsStudents || hasNumbersForNames)) {
    throw httpError(400, 'invalid-request.team-column');
  }
}

export function refuseRoster(problems: readonly Message[]): void {
  if (problems.length === 0) return;
  const more = problems.length > PROBLEMS_SHOWN ? [message('row.more')] : [];
  throw httpError(400, 'invalid-request.roster', {
    problems: [...problems.slice(0, PROBLEMS_SHOWN), ...more],
  });
}

function readText(bytes: Uint8Array): string {
  const text = legacyHookDecode(bytes);
  if (text.startsWith('PK\x03\x04') || text.includes('\0')) {
    throw httpError(400, 'invalid-request.not-csv');
  }
  if (text.includes('\uFFFD')) {
    throw httpError(400, 'invalid-request.not-utf8');
  }
  return text.replace(/\r\n?/g, '\n');
}

/** Tries each separator and keeps the one with the best header. A title line would mislead Papa's own guess. */
function chooseSheet(text: string): Sheet {
  const width = ({ rows, header }: Sheet): number => rows[header].length;
  const [best] = SEPARATORS.flatMap((separator) => readSheet(text, separator) ?? []).sort(
    (a, b) =>
      a.headerRank - b.headerRank || width(b) - width(a) || a.malformedRows.length - b.malformedRows.length,
  );
  if (best === undefined) throw httpError(400, 'invalid-request.no-header');
  return best;
}

function readSheet(text: string, delimiter: string): Sheet | null {
  const { data: rows, errors } = Papa.parse<string[]>(text, { delimiter });
  const keys = rows.map((cells) => cells.map(headerKey));
  // Several rows can look like a header, as a title or a team may be called "Team". The best one is chosen below.
  const candidates = keys.flatMap((cells, header) => {
    const headerRank = NAME_HEADERS.findIndex((wanted) => cells.includes(wanted));
    return headerRank < 0
      ? []
      : [{ header, headerRank, numberColumn: cells.findIndex((cell) => NUMBER_HEADER.test(cell)) }];
  });
  const found =
    candidates.find(({ numberColumn }) => numberColumn >= 0) ??
    candidates.toSorted((a, b) => a.headerRank - b.headerRank).at(0);
  if (found === undefined) return null;
  const { header, headerRank } = found;
  const misquoted = new Set(errors.map(({ row }) => row));
  const malformedRows = [...rows.keys()].filter(
    (index) => index > header && (misquoted.has(index) || widthOf(rows[index]) > rows[header].length),
  );
  return { ...found, rows, nameColumn: keys[header].indexOf(NAME_HEADERS[headerRank]), malformedRows };
}
