import type { MatchSummary } from '#core/api.ts';
import type { Seat } from '#core/game/game.ts';
import type { Prisma } from '#store/database.ts';

export const TEAM = { select: { team: { select: { id: true, name: true } } } } as const;
export const SUMMARY = {
  id: true,
  finishOrder: true,
  winner: true,
  reason: true,
  first: TEAM,
  second: TEAM,
} as const;

export function summarizeMatch({
  id,
  first,
  second,
  winner,
  reason,
}: Prisma.MatchGetPayload<{ select: typeof SUMMARY }>): MatchSummary {
  return {
    id,
    players: [first.team.name, second.team.name],
    winner: winner as Seat | null,
    reason: reason as string,
  };
}

/** A team's matches, or with two ids their pairing's. */
export function playedBy(teamIds: readonly number[]): Prisma.MatchWhereInput {
  return { AND: teamIds.map((teamId) => ({ OR: [{ first: { teamId } }, { second: { teamId } }] })) };
}
