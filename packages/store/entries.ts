import type { Prisma, TournamentRow, Transaction } from './database.ts';

export interface Entry {
  readonly teamId: number;
  readonly submissionId: number;
}

interface EntryFilter {
  /** Also counts an upload that is still being checked, since it may be accepted. */
  readonly withUnchecked?: boolean;
  /** The id of the last upload that counts. */
  readonly cutOff?: number;
  /** A team's own uploads count only if they arrived before this. */
  readonly deadline?: Date | null;
}

/** A team's entry is its newest accepted upload. This is the only place that works it out. */
export async function findEntries(
  tx: Transaction,
  team: Prisma.TeamWhereInput,
  { withUnchecked = false, cutOff, deadline }: EntryFilter = {},
): Promise<Entry[]> {
  const newest = await tx.submission.groupBy({
    by: ['teamId'],
    where: {
      team,
      id: { lte: cutOff },
      status: withUnchecked ? { not: 'rejected' } : 'accepted',
      ...(deadline && { OR: [{ receivedAt: { lt: deadline } }, { ignoresDeadline: true }] }),
    },
    orderBy: { teamId: 'asc' },
    _max: { id: true },
  });
  return newest.map(({ teamId, _max }) => ({ teamId, submissionId: Number(_max.id) }));
}

/** Selects the teams that a new tournament takes. */
export const COMPETING = { withdrawnAt: null, disqualified: null } as const;

/** The uploads that a tournament plays with, if they are accepted. */
export function findPinnedEntries(
  tx: Transaction,
  { contestId, lastSubmissionId: cutOff, deadline }: Omit<TournamentRow, 'terms' | 'qualification'>,
): Promise<Entry[]> {
  return findEntries(tx, { contestId, ...COMPETING }, { withUnchecked: true, cutOff, deadline });
}
