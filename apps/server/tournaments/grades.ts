// Each student's grade, as a spreadsheet's rows. A student has their team's.

import type { Totals } from '#api/stages.ts';
import { hasDayName, isDay } from '#core/ranking/stages.ts';
import type { StandingsRow } from '#core/ranking/standings.ts';
import type { Language } from '#core/text/phrasebook.ts';
import type { Database } from '#store/database.ts';
import type { WholeContest } from '../contests/contests.ts';
import { httpError } from '../http/errors.ts';
import type { Cell } from './csv.ts';
import type { Snapshot } from './scoreboard.ts';
import { headings, rankCell } from './tables.ts';
import { readTotals } from './totals.ts';

/** Sorted by team number. `cellsOf` gives what follows the student's name, address and team. */
async function studentRows(
  db: Database,
  contestId: number,
  cellsOf: (team: string) => Cell[],
): Promise<Cell[][]> {
  const members = await db.member.findMany({
    where: { team: { contestId } },
    include: { team: true },
    orderBy: [{ team: { number: 'asc' } }, { id: 'asc' }],
  });
  return members.map(({ name, email, team }) => [name, email, team.name, ...cellsOf(team.name)]);
}

function rowsByTeam({ view }: Snapshot): Map<string, StandingsRow> {
  return new Map(view.standings.map((row) => [row.team, row]));
}

/** A team that was not in a final has 0 points. */
export async function tournamentGrades(
  db: Database,
  snapshot: Snapshot,
  language: Language,
): Promise<Cell[][]> {
  const { contestId, status, isFinal } = snapshot.tournament;
  if (status !== 'finished') throw httpError(409, 'not-finished');
  const rows = rowsByTeam(snapshot);
  return [
    headings(language, 'name', 'email', 'team', 'rank', 'points'),
    ...(await studentRows(db, contestId, (team) => [
      rankCell(rows.get(team), language),
      isFinal ? (rows.get(team)?.points ?? 0) : '',
    ])),
  ];
}

/** A stage that has given no points has an empty column. */
export async function contestGrades(
  db: Database,
  contest: WholeContest,
  language: Language,
): Promise<Cell[][]> {
  const totals = await readTotals(db, contest, { withSealed: true });
  const { heading, cellsOf } = totalsColumns(contest, totals, language);
  return [
    [...headings(language, 'name', 'email', 'team'), ...heading],
    ...(await studentRows(db, contest.id, cellsOf)),
  ];
}

export async function contestTotals(
  db: Database,
  contest: WholeContest,
  language: Language,
): Promise<Cell[][]> {
  const totals = await readTotals(db, contest, { withSealed: false });
  const { heading, cellsOf } = totalsColumns(contest, totals, language);
  return [
    [...headings(language, 'rank', 'team'), ...heading],
    ...totals.rows.map((row) => [rankCell(row, language), row.team, ...cellsOf(row.team)]),
  ];
}

function totalsColumns(
  { stages }: WholeContest,
  totals: Totals,
  language: Language,
): { heading: Cell[]; cellsOf(team: string): Cell[] } {
  if (totals.stages.every(({ tournament }) => tournament === null))
    throw httpError(409, stages.every(({ key }) => isDay(key)) ? 'no-points' : 'no-points.stage');
  const rows = new Map(totals.rows.map((row) => [row.team, row]));
  const columns = stages.map(({ key }) =>
    totals.stages.findIndex((stage) => stage.key === key && stage.tournament !== null),
  );
  return {
    heading: [
      ...stages.flatMap((stage) => (hasDayName(stage) ? headings(language, stage.key) : stage.name)),
      ...headings(language, 'total'),
    ],
    cellsOf: (team) => [
      ...columns.map((at) => (at < 0 ? '' : (rows.get(team)?.points[at] ?? 0))),
      rows.get(team)?.total ?? 0,
    ],
  };
}
