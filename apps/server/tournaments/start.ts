import { randomInt } from 'node:crypto';
import type { Start } from '#api/tournaments.ts';
import { makeSecret } from '#core/match/secret.ts';
import type { ContestSettings } from '#core/match/settings.ts';
import { ACTIVE_STATUSES } from '#core/ranking/stages.ts';
import type { Contest, Database, Stage, Transaction } from '#store/database.ts';
import { withContestLock } from '#store/database.ts';
import { type Entry, findEntries } from '#store/entries.ts';
import { settingsOf } from '../contests/settings.ts';
import { httpError } from '../http/errors.ts';
import { wouldBreakSeal } from './seal.ts';
import { listTournaments } from './tournaments.ts';

interface Started {
  readonly id: number;
  readonly isNew: boolean;
}

/** Starts a tournament at an organizer's request. Unlike a scheduled start, it is refused at once if it cannot be played. */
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
    const contest = await tx.contest.findUniqueOrThrow({ where: { id: contestId } });
    const obstacle =
      started.isNew && (await findObstacle(tx, entries, settingsOf(contest), stage.weight > 0));
    if (obstacle) throw httpError(409, obstacle);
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
      secret: settingsOf(contest).seats === undefined ? null : makeSecret(),
      lastSubmissionId: submissions._max.id ?? 0,
      lastTeamId: teams._max.id ?? 0,
    },
  });
  return { id, isNew: true };
}

/** Why a tournament cannot be played with these entries, if it cannot. */
export async function findObstacle(
  tx: Transaction,
  entries: readonly Entry[],
  { pointsByReference, seats = 2 }: ContestSettings,
  isFinal: boolean,
): Promise<`too-few-entries.${'none' | 'one' | 'seats'}` | 'no-reference' | null> {
  const references = await tx.team.findMany({
    where: { isReference: true, id: { in: entries.map(({ teamId }) => teamId) } },
  });
  if (entries.length === references.length)
    return seats === 2 ? 'too-few-entries.none' : 'too-few-entries.seats';
  if (entries.length < seats) return seats === 2 ? 'too-few-entries.one' : 'too-few-entries.seats';
  // Otherwise nobody could beat it, and the whole class would lose its points.
  const isMissing = ({ name }: { name: string }): boolean => !references.some((each) => each.name === name);
  return isFinal && pointsByReference?.some(isMissing) ? 'no-reference' : null;
}
