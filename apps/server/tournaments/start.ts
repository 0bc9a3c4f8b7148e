import { randomInt } from 'node:crypto';
import type { Start } from '#api/tournaments.ts';
import { ACTIVE_STATUSES } from '#core/ranking/stages.ts';
import type { Contest, Database, Stage, Transaction } from '#store/database.ts';
import { withContestLock } from '#store/database.ts';
import { findEntries } from '#store/entries.ts';
import { settingsOf } from '../contests/settings.ts';
import { httpError } from '../http/errors.ts';
import { wouldBreakSeal } from './seal.ts';
import { listTournaments } from './tournaments.ts';

interface Started {
  readonly id: number;
  readonly isNew: boolean;
}

/** Starts a tournament at an organizer's request. Unlike a scheduled start, it refuses too few entries at once. */
export function startTournament(
  db: Database,
  { id: contestId }: Contest,
  { kind: key, after }: Start,
): Promise<Started> {
  return withContestLock(db, contestId, async (tx) => {
    const stage = await tx.stage.findUniqueOrThrow({ where: { contestId_key: { contestId, key } } });
    if (await wouldBreakSeal(tx, stage)) throw httpError(409, 'sealed.start');
    const entries = await findEntries(tx, { contestId, withdrawnAt: null }, { withUnchecked: true });
    const started = await startUnderLock(tx, stage, after);
    if (started.isNew && entries.length < 2) throw httpError(409, tooFewEntries(entries.length));
    return started;
  });
}

/** Fixes the cut-off and the settings. While a tournament of that stage is under way, that one is the answer. */
export async function startUnderLock(
  tx: Transaction,
  { id: stageId, contestId }: Stage,
  after?: Start['after'],
): Promise<Started> {
  const latest = (await listTournaments(tx, { contestId })).find(
    (tournament) => tournament.stageId === stageId,
  );
  const isUnknownToCaller = after !== undefined && after !== latest?.id;
  if (latest !== undefined && (ACTIVE_STATUSES.includes(latest.status) || isUnknownToCaller))
    return { id: latest.id, isNew: false };

  const { sealed, contest } = await tx.stage.update({
    where: { id: stageId },
    data: { skipped: null },
    include: { contest: true },
  });
  const submissions = await tx.submission.aggregate({ where: { team: { contestId } }, _max: { id: true } });
  const teams = await tx.team.aggregate({ where: { contestId }, _max: { id: true } });
  const series = await tx.series.create({
    data: {
      contestId,
      kind: 'tournament',
      status: 'preparing',
      gameVersion: contest.gameVersion,
      settings: { ...settingsOf(contest) },
    },
  });
  const { id } = await tx.tournament.create({
    data: {
      contestId,
      stageId,
      seriesId: series.id,
      sealed,
      seed: randomInt(2 ** 31),
      lastSubmissionId: submissions._max.id ?? 0,
      lastTeamId: teams._max.id ?? 0,
    },
  });
  return { id, isNew: true };
}

export function tooFewEntries(count: number): `too-few-entries.${'none' | 'one'}` {
  return count === 0 ? 'too-few-entries.none' : 'too-few-entries.one';
}
