// The time for a decision that a contest has had over its life. Only its audit log keeps that, and has in every release.
import type { AuditAction } from '#api/organizing.ts';
import type { MatchSettings } from '#core/match/settings.ts';
import type { Database } from '#store/database.ts';
import { settingsOf } from '../contests/settings.ts';

export interface TimeLimits extends Pick<MatchSettings, 'moveMs' | 'languageMoveMs'> {
  /** When they were changed, or `null` for the present ones. */
  readonly until: Date | null;
}

/** A name and its former value, as `describeChanges` writes them. Text is matched whole, since it may look like a change. */
const CHANGE = /(\w+): ("(?:[^"\\]|\\.)*"|[\w.]+) → |"(?:[^"\\]|\\.)*"/g;

/** The limits before the change that an audit entry describes. */
export function limitsBefore(after: TimeLimits, { subject, at }: { subject: string; at: Date }): TimeLimits {
  const former = new Map(Array.from(subject.matchAll(CHANGE), ([, name, value]) => [name, value]));
  const byLanguage = former.get('languageMoveMs')?.matchAll(/(\w+): (\d+)/g);
  return {
    until: at,
    moveMs: Number(former.get('moveMs') ?? after.moveMs),
    languageMoveMs: byLanguage
      ? Object.fromEntries(Array.from(byLanguage, ([, language, ms]) => [language, Number(ms)]))
      : after.languageMoveMs,
  };
}

/** Oldest first, so the last are the present ones. */
export async function readTimeLimits(db: Database, contestId: number): Promise<TimeLimits[]> {
  const contest = await db.contest.findUniqueOrThrow({
    where: { id: contestId },
    select: {
      settings: true,
      audit: {
        where: {
          action: 'change-contest' satisfies AuditAction,
          subject: { contains: 'moveMs: ', mode: 'insensitive' },
        },
        orderBy: { id: 'desc' },
      },
    },
  });
  const { moveMs, languageMoveMs } = settingsOf(contest);
  const limits: TimeLimits[] = [{ moveMs, languageMoveMs, until: null }];
  for (const change of contest.audit) limits.push(limitsBefore(limits[limits.length - 1], change));
  return limits.reverse();
}
