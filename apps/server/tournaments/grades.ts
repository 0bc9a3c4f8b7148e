// Each student's grade, as a spreadsheet's rows. A student has their team's.
import type { StageKey } from '#core/ranking/stages.ts';
import type { StandingsRow } from '#core/ranking/standings.ts';
import type { Language } from '#core/text/phrasebook.ts';
import type { Database } from '#store/database.ts';
import type { WholeContest } from '../contests/contests.ts';
import { httpError } from '../http/errors.ts';
import type { Cell } from './csv.ts';
import { readSnapshot, type Snapshot } from './scoreboard.ts';
import { headings } from './tables.ts';
import { listTournaments } from './tournaments.ts';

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
      rows.get(team)?.rank ?? '',
      isFinal ? (rows.get(team)?.points ?? 0) : '',
    ])),
  ];
}

/** Each stage counts by its latest finished run. A stage that has given no points has an empty column. */
export async function contestGrades(
  db: Database,
  { id, stages }: WholeContest,
  language: Language,
): Promise<Cell[][]> {
  const finals = (await listTournaments(db, { contestId: id })).filter(
    ({ status, isFinal }) => isFinal && status === 'finished',
  );
  if (finals.length === 0) throw httpError(409, 'no-points');
  const results = await Promise.all(
    stages.map(async (stage) => {
      const run = finals.find(({ stageId }) => stageId === stage.id);
      return run && rowsByTeam(await readSnapshot(db, run.id));
    }),
  );
  const cellsOf = (team: string): Cell[] => {
    const points = results.map((rows) => rows && (rows.get(team)?.points ?? 0));
    const total = stages.reduce((sum, { weight }, index) => sum + weight * (points[index] ?? 0), 0);
    return [...points.map((each) => each ?? ''), total];
  };
  return [
    headings(language, 'name', 'email', 'team', ...stages.map(({ key }) => key as StageKey), 'total'),
    ...(await studentRows(db, id, cellsOf)),
  ];
}
