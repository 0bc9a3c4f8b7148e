// Each student's grade, as a spreadsheet's rows. A student has their team's.

import type { Totals } from '#api/stages.ts';
import type { TeamId } from '#core/ids.ts';
import { type CountedStage, type TotalRow, totalOf } from '#core/ranking/totals.ts';
import type { Language } from '#core/text/phrasebook.ts';
import type { Database } from '#store/database.ts';
import type { WholeContest } from '../contests/contests.ts';
import { httpError } from '../http/errors.ts';
import type { Cell } from './csv.ts';
import type { Snapshot } from './scoreboard.ts';
import { type Columns, headings, rankCell, stageHeading } from './sheets.ts';
import { readAdjustedTeams, readTotals, readWeightedStages, type WeightedStage } from './totals.ts';

/** A team's total. Only a sheet for organizers may have the reasons for its adjustments. */
type Grade = Omit<TotalRow, 'rank'> & { readonly reasons?: string };

/** Every team has one, even a team that the totals do not list. */
async function readGrades(
  db: Database,
  contestId: number,
  stages: readonly CountedStage[],
): Promise<Map<TeamId, Grade>> {
  const teams = await readAdjustedTeams(db, { contestId });
  return new Map(
    teams.map((team) => {
      const reasons = team.adjustments.map(({ reason }) => reason).join(' | ');
      return [team.id, { ...totalOf(stages, team), reasons }];
    }),
  );
}

function requirePoints<Stage extends Totals['stages'][number]>(stages: Stage[]): Stage[] {
  if (stages.every(({ tournament }) => tournament === null)) throw httpError(409, 'no-points');
  return stages;
}

/** Organizers' grades count a sealed run too. */
async function gradedStages(db: Database, contest: WholeContest): Promise<WeightedStage[]> {
  return requirePoints(await readWeightedStages(db, contest, { withSealed: true }));
}

/** For organizers: every team's `total`, as the contest's grades.csv has it. It throws `no-points` until a stage has given some. */
export async function gradesByTeam(db: Database, contest: WholeContest): Promise<Map<TeamId, number>> {
  const grades = await readGrades(db, contest.id, await gradedStages(db, contest));
  return new Map([...grades].map(([teamId, { total }]) => [teamId, total]));
}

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
  const { heading, cellsOf } = await finalColumns(db, snapshot, language, { withReasons: true });
  return [
    [...headings(language, 'name', 'email', 'team', 'rank', 'points'), ...heading],
    ...(await studentRows(db, contestId, (teamId) => [
      rankCell(rows.get(teamId), language),
      isFinal ? (rows.get(teamId)?.points ?? 0) : '',
      ...cellsOf(teamId),
    ])),
  ];
}

/** A stage that has given no points has an empty column. */
export async function contestGrades(
  db: Database,
  contest: WholeContest,
  language: Language,
): Promise<Cell[][]> {
  const stages = await gradedStages(db, contest);
  const grades = await readGrades(db, contest.id, stages);
  const points = stageColumns(contest, stages, grades, language);
  const total = totalColumns(grades, language, { withReasons: true });
  return [
    [...headings(language, 'name', 'email', 'team'), ...points.heading, ...total.heading],
    ...(await studentRows(db, contest.id, (id) => [...points.cellsOf(id), ...total.cellsOf(id)])),
  ];
}

export async function contestTotals(
  db: Database,
  contest: WholeContest,
  language: Language,
): Promise<Cell[][]> {
  const { stages, rows } = await readTotals(db, contest, { withSealed: false });
  const grades = new Map(rows.map((row) => [row.teamId, row]));
  const points = stageColumns(contest, requirePoints(stages), grades, language);
  const total = totalColumns(grades, language, { withReasons: false });
  return [
    [...headings(language, 'rank', 'team'), ...points.heading, ...total.heading],
    ...rows.map((row) => [
      rankCell(row, language),
      row.team,
      ...points.cellsOf(row.teamId),
      ...total.cellsOf(row.teamId),
    ]),
  ];
}

/**
 * Where one stage alone gives points, its sheets are taken for the grades, so they end with any adjustments and the total.
 * Where several do, an adjustment belongs to none of them.
 */
export async function finalColumns(
  db: Database,
  { tournament: { contestId, stageId }, view }: Snapshot,
  language: Language,
  options = { withReasons: false },
): Promise<Columns> {
  const none = { heading: [], cellsOf: () => [] };
  const weighted = await db.stage.findMany({ where: { contestId, weight: { gt: 0 } } });
  if (weighted.length !== 1 || weighted[0].id !== stageId) return none;
  const points = new Map(view.standings.map((row) => [row.teamId, row.points]));
  const grades = await readGrades(db, contestId, [{ weight: weighted[0].weight, points }]);
  return isAdjusted(grades) ? totalColumns(grades, language, options) : none;
}

const isAdjusted = (grades: ReadonlyMap<TeamId, Grade>): boolean =>
  [...grades.values()].some(({ adjustment }) => adjustment !== undefined);

function stageColumns(
  { stages }: WholeContest,
  weighted: Totals['stages'],
  grades: ReadonlyMap<TeamId, Grade>,
  language: Language,
): Columns {
  const columns = stages.map(({ key }) =>
    weighted.findIndex((stage) => stage.key === key && stage.tournament !== null),
  );
  return {
    heading: stages.map((stage) => stageHeading(stage, language)),
    cellsOf: (teamId) => columns.map((at) => (at < 0 ? '' : (grades.get(teamId)?.points[at] ?? 0))),
  };
}

/** The total, which follows the adjustments if any team has one. */
function totalColumns(
  grades: ReadonlyMap<TeamId, Grade>,
  language: Language,
  { withReasons }: { withReasons: boolean },
): Columns {
  const adjusted = withReasons ? (['adjustment', 'reason'] as const) : (['adjustment'] as const);
  const names = [...(isAdjusted(grades) ? adjusted : []), 'total' as const];
  return {
    heading: headings(language, ...names),
    cellsOf(teamId) {
      // A team that was added since the grades were read has earned nothing.
      const { adjustment, reasons = '', total = 0 } = grades.get(teamId) ?? {};
      const cells = { adjustment: adjustment ?? 0, reason: adjustment === undefined ? '' : reasons, total };
      return names.map((name) => cells[name]);
    },
  };
}
