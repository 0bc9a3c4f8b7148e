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
  /** The teams that have until later than that. */
  readonly extensions?: Extensions;
}

/** Teams' own deadlines, by team id, as a tournament stores them. */
export type Extensions = Record<string, string>;

export function extensionsInRun({ extensions }: Pick<TournamentRow, 'extensions'>): Extensions {
  return extensions as Extensions;
}

/** Those that go past this deadline of a stage. */
export async function findExtensions(
  tx: Transaction,
  contestId: number,
  deadline: Date | null | undefined,
): Promise<Extensions> {
  const teams = deadline ? await tx.team.findMany({ where: { contestId, deadline: { gt: deadline } } }) : [];
  return Object.fromEntries(teams.map((team) => [team.id, (team.deadline as Date).toISOString()]));
}

/** A team's entry is its newest accepted upload. This is the only place that works it out. */
export async function findEntries(
  tx: Transaction,
  team: Prisma.TeamWhereInput,
  { withUnchecked = false, cutOff, deadline, extensions = {} }: EntryFilter = {},
): Promise<Entry[]> {
  const extended = Object.entries(extensions).map(([id, time]) => ({
    teamId: Number(id),
    receivedAt: { lt: time },
  }));
  const newest = await tx.submission.groupBy({
    by: ['teamId'],
    where: {
      team,
      id: { lte: cutOff },
      status: withUnchecked ? { not: 'rejected' } : 'accepted',
      ...(deadline && { OR: [{ receivedAt: { lt: deadline } }, { ignoresDeadline: true }, ...extended] }),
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
  tournament: Pick<TournamentRow, 'contestId' | 'lastSubmissionId' | 'deadline' | 'extensions'>,
): Promise<Entry[]> {
  const { contestId, lastSubmissionId, deadline } = tournament;
  return findEntries(
    tx,
    { contestId, ...COMPETING },
    { withUnchecked: true, cutOff: lastSubmissionId, deadline, extensions: extensionsInRun(tournament) },
  );
}
