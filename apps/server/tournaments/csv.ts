import Papa from 'papaparse';
import type { CrossTableView, TeamView, TournamentView } from '#core/api.ts';
import type { Language } from '#core/phrasebook.ts';

export type Cell = string | number;
export const SEPARATORS = { comma: ',', semicolon: ';' } as const;

/** The mark tells Excel that the file is UTF-8. */
const BYTE_ORDER_MARK = '\uFEFF';
/** What a spreadsheet would run, or turn into a number, a date or a truth value. A leading `'` keeps it text. */
const NOT_TEXT = /^[=+\-@\t\r]|^[(.,$€]?\d[\d\s.,:/%eE+)$€-]*$|^(true|false|vrai|faux)$/i;

export function makeCsv(rows: Cell[][], separator: keyof typeof SEPARATORS): string {
  // Where the semicolon separates, the comma is the decimal mark.
  const localize = (cell: Cell): Cell =>
    typeof cell === 'number' && separator === 'semicolon' ? String(cell).replace('.', ',') : cell;
  const guard = (cell: Cell): Cell =>
    typeof cell === 'string' && NOT_TEXT.test(cell) ? `'${cell}` : localize(cell);
  const table = Papa.unparse(
    rows.map((row) => row.map(guard)),
    // A spreadsheet may split on the other separator, and must not then find a formula in a name.
    {
      delimiter: SEPARATORS[separator],
      quotes: (value) => typeof value === 'string' && /^'|[;,]/.test(value),
    },
  );
  return `${BYTE_ORDER_MARK}${table}\r\n`;
}

const FRENCH = {
  rank: 'rang',
  number: 'numéro',
  team: 'équipe',
  wins: 'victoires',
  draws: 'nuls',
  losses: 'défaites',
  points: 'points',
};

function headings(language: Language, ...names: (keyof typeof FRENCH)[]): string[] {
  return language === 'fr' ? names.map((name) => FRENCH[name]) : names;
}

export function standingsRows({ kind, standings, absent }: TournamentView, language: Language): Cell[][] {
  const isFinal = kind === 'saturday';
  return [
    headings(language, 'rank', 'team', 'wins', 'draws', 'losses', ...(isFinal ? ['points' as const] : [])),
    ...standings.map(({ rank, team, wins, draws, losses, points }) => [
      rank,
      team,
      wins,
      draws,
      losses,
      ...(isFinal ? [points ?? ''] : []),
    ]),
    // The teacher needs every team's points, the zeros too.
    ...(isFinal ? absent.map((team) => ['', team, '', '', '', 0]) : []),
  ];
}

/** By team number, as a mark sheet has them. */
export function pointsRows(
  { standings, absent }: TournamentView,
  teams: readonly TeamView[],
  language: Language,
): Cell[][] {
  const points = new Map([
    ...standings.map(({ team, points = 0 }) => [team, points] as const),
    ...absent.map((team) => [team, 0] as const),
  ]);
  return [
    headings(language, 'number', 'team', 'points'),
    ...teams
      .filter(({ name }) => points.has(name))
      .map(({ number, name }) => [number, name, points.get(name) ?? 0]),
  ];
}

/** A cell is the row's wins against the column. A score such as 3-7 would be read as a date. */
export function crossTableRows({ teams, wins }: CrossTableView, language: Language): Cell[][] {
  return [
    [...headings(language, 'team'), ...teams],
    ...teams.map((team, a) => [team, ...wins[a].map((count, b) => (a === b ? '' : count))]),
  ];
}
