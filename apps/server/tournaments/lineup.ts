// Who plays in a tournament, and whether it can be played with them.

import type { LoadedGame } from '#core/game/loaded-game.ts';
import type { ParticipantId } from '#core/ids.ts';
import { LIMITS } from '#core/limits.ts';
import { houseLadder } from '#core/match/friendly.ts';
import type { ContestSettings } from '#core/match/settings.ts';
import type { TournamentPlan } from '#core/ranking/formats/format.ts';
import { FORMATS } from '#core/ranking/formats/index.ts';
import type { Entrant } from '#core/ranking/formats/planner.ts';
import { leastBudget } from '#core/ranking/formats/rated.ts';
import { takesPointsByReference } from '#core/ranking/points.ts';
import type { FormatName } from '#core/ranking/stages.ts';
import type { Transaction } from '#store/database.ts';
import type { Entry } from '#store/entries.ts';

/** A team's entry, a reference's, or a house strategy. */
export interface Candidate extends Entrant {
  readonly submissionId: number | null;
}

interface LineupOptions {
  readonly format: FormatName;
  readonly game: LoadedGame | undefined;
  /** Chooses among the teams. */
  admit(teams: Candidate[]): Candidate[];
}

/** The entries that this format takes, in their order. Only in a contest with no references does a gauntlet have the house strategies. */
export async function chooseLineup(
  tx: Transaction,
  entries: readonly Entry[],
  { format, game, admit }: LineupOptions,
): Promise<Candidate[]> {
  const rows = await tx.team.findMany({
    where: { id: { in: entries.map(({ teamId }) => teamId) } },
    select: { id: true, contestId: true, name: true, isReference: true },
  });
  const teams = new Map(rows.map(({ id, name, isReference }) => [id, { name, isReference }]));
  const everyone = entries.flatMap((entry): Candidate[] => {
    const team = teams.get(entry.teamId);
    return team === undefined ? [] : [{ ...entry, ...team }];
  });
  const admitted = new Set(admit(everyone.filter(({ isReference }) => !isReference)));
  const { references } = FORMATS[format];
  const lineup = everyone.filter((each) => (each.isReference ? references !== 'none' : admitted.has(each)));
  if (references !== 'opponents' || game === undefined || lineup.some(({ isReference }) => isReference))
    return lineup;
  // A contest whose references were all rejected gets no opponent, so that `findObstacle` stops it.
  const rejected = await tx.team.count({
    where: {
      contestId: rows.at(0)?.contestId ?? 0,
      isReference: true,
      withdrawnAt: null,
      submissions: { none: { status: { not: 'rejected' } } },
    },
  });
  if (rejected > 0) return lineup;
  const house = houseLadder(game.game, game.house.keys());
  return [...lineup, ...house.map((name) => ({ name, teamId: null, submissionId: null, isReference: true }))];
}

/** One of a tournament's entries. Its `id` is its participant's. */
export interface LinedUp extends Candidate {
  readonly id: ParticipantId;
  readonly isDisqualified: boolean;
}

/** A tournament's entries, in the order that its batches number them. */
export async function readLineup(tx: Transaction, seriesId: number): Promise<LinedUp[]> {
  // A join here would compare every team with every entry, until PostgreSQL has statistics of the new rows.
  return tx.$queryRaw`
    SELECT p.id, p."teamId", p."submissionId", coalesce(team.name, p.house) AS name,
      coalesce(team."isReference", true) AS "isReference", team.disqualified IS NOT NULL AS "isDisqualified"
    FROM "Participant" p LEFT JOIN LATERAL (SELECT name, "isReference", disqualified FROM "Team" WHERE id = p."teamId" LIMIT 1) team ON true
    WHERE p."seriesId" = ${seriesId} ORDER BY p.id`;
}

type Obstacle =
  | `too-few-entries.${'none' | 'one' | 'seats'}`
  | 'no-reference'
  | 'no-reference.gauntlet'
  | 'too-few-matches'
  | 'too-many-matches';

/** Why a tournament cannot be played with this lineup, if it cannot. */
export function findObstacle(
  lineup: readonly Candidate[],
  plan: TournamentPlan,
  { pointsByReference, seats }: ContestSettings,
  isFinal: boolean,
): Obstacle | null {
  const format = FORMATS[plan.format];
  if (plan.seeding.length === 0) return seats === 2 ? 'too-few-entries.none' : 'too-few-entries.seats';
  if (lineup.length < seats && format.references !== 'opponents')
    return seats === 2 ? 'too-few-entries.one' : 'too-few-entries.seats';
  if (format.references === 'opponents' && plan.references.length === 0) return 'no-reference.gauntlet';
  if (plan.matches !== undefined && plan.matches < leastBudget(lineup.length, seats))
    return 'too-few-matches';
  if (format.size(plan, []) > LIMITS.matchesPerTournament) return 'too-many-matches';
  // Otherwise nobody could beat it, and the whole class would lose its points.
  const isMissing = ({ name }: { name: string }): boolean =>
    !lineup.some((each) => each.isReference && each.teamId !== null && each.name === name);
  return isFinal && takesPointsByReference(plan.format) && pointsByReference?.some(isMissing)
    ? 'no-reference'
    : null;
}

/** The names of the teams whose upload is not accepted yet. A rejected one gives way to an older one at the next reading. */
export async function teamsAwaited(tx: Transaction, entries: readonly Entry[]): Promise<string[]> {
  const unchecked = {
    id: { in: entries.map(({ submissionId }) => submissionId) },
    status: { not: 'accepted' },
  } as const;
  const teams = await tx.team.findMany({
    where: { submissions: { some: unchecked } },
    orderBy: { id: 'asc' },
  });
  return teams.map(({ name }) => name);
}
