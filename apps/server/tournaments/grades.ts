// Each student's grade, as a spreadsheet's rows. A student has their team's.

import type { Totals } from '#api/stages.ts';
import type { TeamId } from '#core/ids.ts';
import type { Language } from '#core/text/phrasebook.ts';
import type { Database } from '#store/database.ts';
import type { WholeContest } from '../contests/contests.ts';
import { httpError } from '../http/errors.ts';
import type { Cell } from './csv.ts';
import type { Snapshot } from './scoreboard.ts';
import { headings, rankCell, stageHeading } from './sheets.ts';
import { readTotals } from './totals.ts';

/** Sorted by team number. `cellsOf` gives what follows the student's name, address and team. */
async function studentRows(
  db: Database,
  contestId: number,
  cellsOf: (teamId: TeamId) => Cell[],
): Promise<Cell[][]> {
  const members = await db.member.findMany({
    where: { team: { contestId } },
    include: { team: true },
    orderBy: [{ team: { number: 'asc' } }, { id: 'asc' }],
  });
  return members.map(({ name, email, team }) => [name, email, team.name, ...cellsOf(team.id)]);
}

/** A team that was not in a final has 0 points. */
export async function tournamentGrades(
  db: Database,
  snapshot: Snapshot,
  language: Language,
): Promise<Cell[][]> {
  const { contestId, status, isFinal } = snapshot.tournament;
  if (status !== 'finished') throw httpError(409, 'not-finished');
  const rows = new Map(snapshot.view.standings.map((row) => [row.teamId, row]));
  return [
    headings(language, 'name', 'email', 'team', 'rank', 'points'),
    ...(await studentRows(db, contestId, (teamId) => [
      rankCell(rows.get(teamId), language),
      isFinal ? (rows.get(teamId)?.points ?? 0) : '',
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
    ...totals.rows.map((row) => [rankCell(row, language), row.team, ...cellsOf(row.teamId)]),
  ];
}

function totalsColumns(
  { stages }: WholeContest,
  totals: Totals,
  language: Language,
): { heading: Cell[]; cellsOf(teamId: TeamId): Cell[] } {
  if (totals.stages.every(({ tournament }) => tournament === null)) throw httpError(409, 'no-points');
  const rows = new Map(totals.rows.map((row) => [row.teamId, row]));
  const columns = stages.map(({ key }) =>
    totals.stages.findIndex((stage) => stage.key === key && stage.tournament !== null),
  );
  return {
    heading: [...stages.map((stage) => stageHeading(stage, language)), ...headings(language, 'total')],
    cellsOf: (teamId) => [
      ...columns.map((at) => (at < 0 ? '' : (rows.get(teamId)?.points[at] ?? 0))),
      rows.get(teamId)?.total ?? 0,
    ],
  };
}
