import { randomInt } from 'node:crypto';
import { z } from 'zod';
import { ACTIVE_STATUSES } from '#core/api.ts';
import { type Contest, type Database, withContestLock } from '#store/database.ts';
import { settingsOf } from '../contests/contests.ts';
import { HttpError } from '../http/errors.ts';

export const startSchema = z.strictObject({
  kind: z.enum(['friday', 'saturday']),
  /** The latest tournament of that kind that the caller knows of. The site's confirmation names it. */
  after: z.int().nullable().optional(),
});

/** Fixes the cut-off and the settings. While one of that kind is under way, that one is the answer. */
export function startTournament(
  db: Database,
  contest: Contest,
  { kind, after }: z.infer<typeof startSchema>,
): Promise<{ id: number; isNew: boolean }> {
  const contestId = contest.id;
  return withContestLock(db, contestId, async (tx) => {
    const latest = await tx.tournament.findFirst({ where: { contestId, kind }, orderBy: { id: 'desc' } });
    const isUnknownToCaller = after !== undefined && after !== latest?.id;
    if (latest !== null && (ACTIVE_STATUSES.includes(latest.status) || isUnknownToCaller)) {
      return { id: latest.id, isNew: false };
    }

    const hopefuls = await tx.team.count({
      where: { contestId, submissions: { some: { status: { not: 'rejected' } } } },
    });
    if (hopefuls < 2) throw new HttpError(409, 'too-few-entries', tooFewEntries(hopefuls));

    const submissions = await tx.submission.aggregate({ where: { team: { contestId } }, _max: { id: true } });
    const teams = await tx.team.aggregate({ where: { contestId }, _max: { id: true } });
    const { id } = await tx.tournament.create({
      data: {
        contestId,
        kind,
        gameVersion: contest.gameVersion,
        settings: { ...settingsOf(contest) },
        seed: randomInt(2 ** 31),
        lastSubmissionId: submissions._max.id ?? 0,
        lastTeamId: teams._max.id ?? 0,
      },
    });
    return { id, isNew: true };
  });
}

export function tooFewEntries(count: number): string {
  return `A tournament needs at least two teams with an accepted strategy, and there is ${count === 0 ? 'none' : 'only one'}.`;
}
