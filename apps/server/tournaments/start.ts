import { randomInt } from 'node:crypto';
import { z } from 'zod';
import { ACTIVE_STATUSES } from '#core/api.ts';
import { type Contest, type Database, type Transaction, withContestLock } from '#store/database.ts';
import { settingsOf } from '../contests/settings.ts';
import { HttpError } from '../http/errors.ts';
import { awaitsReveal } from './seal.ts';

export const startSchema = z.strictObject({
  kind: z.enum(['friday', 'saturday']),
  /** The latest tournament of that kind that the caller knows of. The site's confirmation names it. */
  after: z.int().nullable().optional(),
});

export const WOULD_TELL = 'A Friday would give the sealed final away. Reveal the final first.';

type Wanted = z.infer<typeof startSchema>;

interface Started {
  readonly id: number;
  readonly isNew: boolean;
}

/** For someone who can be told at once that there are too few entries. */
export function startTournament(db: Database, { id: contestId }: Contest, wanted: Wanted): Promise<Started> {
  return withContestLock(db, contestId, async (tx) => {
    if (wanted.kind === 'friday' && (await awaitsReveal(tx, contestId)))
      throw new HttpError(409, 'sealed', WOULD_TELL);
    const hopefuls = await tx.team.count({
      where: { contestId, withdrawnAt: null, submissions: { some: { status: { not: 'rejected' } } } },
    });
    const started = await startUnderLock(tx, contestId, wanted);
    if (started.isNew && hopefuls < 2) throw new HttpError(409, 'too-few-entries', tooFewEntries(hopefuls));
    return started;
  });
}

/** Fixes the cut-off and the settings. While one of that kind is under way, that one is the answer. */
export async function startUnderLock(
  tx: Transaction,
  contestId: number,
  { kind, after }: Wanted,
): Promise<Started> {
  const latest = await tx.tournament.findFirst({ where: { contestId, kind }, orderBy: { id: 'desc' } });
  const isUnknownToCaller = after !== undefined && after !== latest?.id;
  if (latest !== null && (ACTIVE_STATUSES.includes(latest.status) || isUnknownToCaller)) {
    return { id: latest.id, isNew: false };
  }

  const contest = await tx.contest.update({ where: { id: contestId }, data: { [`${kind}Skipped`]: null } });
  const submissions = await tx.submission.aggregate({ where: { team: { contestId } }, _max: { id: true } });
  const teams = await tx.team.aggregate({ where: { contestId }, _max: { id: true } });
  const { id } = await tx.tournament.create({
    data: {
      contestId,
      kind,
      gameVersion: contest.gameVersion,
      settings: { ...settingsOf(contest) },
      sealed: kind === 'saturday' && contest.sealed,
      seed: randomInt(2 ** 31),
      lastSubmissionId: submissions._max.id ?? 0,
      lastTeamId: teams._max.id ?? 0,
    },
  });
  return { id, isNew: true };
}

export function tooFewEntries(count: number): string {
  return `A tournament needs at least two teams with an accepted strategy, and there is ${count === 0 ? 'none' : 'only one'}.`;
}
