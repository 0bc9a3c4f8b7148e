// A contest's ranking: each team's weighted points over the stages, with its adjustments.

import type { TeamId } from '../ids.ts';
import { rankPlacings } from './standings.ts';

export interface CountedStage {
  readonly weight: number;
  /** By team. It is missing while the stage has given no points. */
  readonly points?: ReadonlyMap<TeamId, number | undefined>;
}

export interface CountedTeam {
  readonly id: TeamId;
  readonly name: string;
  readonly isDisqualified: boolean;
  readonly adjustments: readonly { readonly points: number }[];
}

export interface TotalRow {
  rank: number | null;
  team: string;
  teamId: TeamId;
  disqualified?: true;
  /** By stage, before its weight. */
  points: (number | null)[];
  adjustment?: number;
  total: number;
}

/** To six decimals, so that 0.1 + 0.2 ties with 0.3. Adding 0 keeps a page from showing "-0". */
export function roundPoints(points: number): number {
  return Math.round(points * 1e6) / 1e6 + 0;
}

/** A team that was not in a stage has 0 for it. A disqualified team has no points, and so no adjustment. */
export function totalOf(stages: readonly CountedStage[], team: CountedTeam): Omit<TotalRow, 'rank'> {
  const points = stages.map((stage) => (stage.points ? (stage.points.get(team.id) ?? 0) : null));
  const earned = stages.reduce((sum, { weight }, index) => sum + weight * (points[index] ?? 0), 0);
  const adjustments = team.isDisqualified ? [] : team.adjustments;
  const adjustment = roundPoints(adjustments.reduce((sum, each) => sum + each.points, 0));
  return {
    team: team.name,
    teamId: team.id,
    points,
    ...(adjustments.length > 0 && { adjustment }),
    total: roundPoints(earned + adjustment),
    ...(team.isDisqualified && { disqualified: true }),
  };
}

/** From first to last. Disqualified teams come after those, in the order given. */
export function rankTotals(stages: readonly CountedStage[], teams: readonly CountedTeam[]): TotalRow[] {
  const all = teams.map((team) => totalOf(stages, team));
  const rows = all.filter(({ disqualified }) => !disqualified);
  const ranked = rankPlacings(
    { names: rows.map(({ team }) => team) },
    rows.map(({ total }) => ({ merits: [total] })),
  );
  return [
    ...ranked.map(({ index, rank }) => ({ rank, ...rows[index] })),
    ...all.filter(({ disqualified }) => disqualified).map((row) => ({ rank: null, ...row })),
  ];
}

/** The run whose points count for that stage. `runs` are newest first. */
export function runThatCounts<Run extends { kind: string; status: string; sealed: boolean }>(
  runs: readonly Run[],
  key: string,
  { withSealed }: { withSealed: boolean },
): Run | undefined {
  return runs.find(
    ({ kind, status, sealed }) => kind === key && status === 'finished' && (withSealed || !sealed),
  );
}
