import { randomInt } from 'node:crypto';
import type { Start } from '#api/tournaments.ts';
import { makeSecret } from '#core/match/secret.ts';
import { isPlainGame } from '#core/match/settings.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import { ACTIVE_STATUSES } from '#core/ranking/stages.ts';
import type { Terms } from '#core/ranking/terms.ts';
import { type Contest, type Stage, type Transaction, withContestLock } from '#store/database.ts';
import { findExtensions, findPinnedEntries } from '#store/entries.ts';
import { formatChoiceOf, settingsOfStage } from '../contests/stages.ts';
import type { AuditEvent } from '../http/audit.ts';
import { httpError } from '../http/errors.ts';
import type { Platform } from '../http/platform.ts';
import { teamsToConfirm } from './confirmation.ts';
import { chooseLineup, findObstacle } from './lineup.ts';
import { findSealAtRisk } from './seal.ts';
import { findSource } from './source.ts';
import { listTournaments, planOfTournament } from './tournaments.ts';

interface Started {
  readonly id: number;
  readonly isNew: boolean;
}

/** Starts a tournament at an organizer's request. Unlike a scheduled start, it is refused at once if it cannot be played. */
export function startTournament(
  { db, games }: Platform,
  { id: contestId, game }: Contest,
  { kind, after }: Start,
): Promise<Started & { stage: Stage }> {
  return withContestLock(db, contestId, async (tx) => {
    const stages = await tx.stage.findMany({ where: { contestId }, orderBy: { id: 'asc' } });
    const stage = stages.find(({ key }) => key === kind);
    if (stage === undefined)
      throw httpError(400, 'invalid-request.kind', { keys: stages.map(({ key }) => key).join(', ') });
    const sealAtRisk = await findSealAtRisk(tx, stage);
    if (sealAtRisk !== null) throw httpError(409, sealAtRisk);
    const started = await startUnderLock(tx, games, stage, after);
    if (!started.isNew) return { ...started, stage };

    const [tournament, ...earlier] = await listTournaments(tx, { contestId });
    const { terms, isFinal } = tournament;
    const source = terms.from && findSource(earlier, terms.from.kind);
    if (typeof source === 'string') throw httpError(409, source);
    const entries = await findPinnedEntries(tx, tournament);
    const teams = await teamsToConfirm(tx, tournament, entries);
    if (teams.length > 0) throw httpError(409, 'unconfirmed-teams', { teams });
    // Only the number of teams matters here. Which ones go through is settled as the tournament prepares.
    const lineup = await chooseLineup(tx, entries, {
      format: terms.format,
      game: games.get(game),
      admit: (all) => all.slice(0, terms.from?.top),
    });
    const obstacle = findObstacle(
      lineup,
      planOfTournament(tournament, lineup),
      settingsOf(tournament),
      isFinal,
    );
    if (obstacle !== null) throw httpError(409, obstacle);
    return { ...started, stage };
  });
}

/** Fixes the cut-off and the settings. While a tournament of that stage is under way, that one is the answer. */
export async function startUnderLock(
  tx: Transaction,
  games: Platform['games'],
  { id: stageId, contestId }: Stage,
  after?: Start['after'],
): Promise<Started> {
  const latest = (await listTournaments(tx, { contestId })).find(
    (tournament) => tournament.stageId === stageId,
  );
  const isUnknownToCaller = after !== undefined && after !== latest?.id;
  if (latest !== undefined && (ACTIVE_STATUSES.includes(latest.status) || isUnknownToCaller))
    return { id: latest.id, isNew: false };

  const { contest, from, ...stage } = await tx.stage.update({
    where: { id: stageId },
    data: { skipped: null },
    include: { contest: true, from: true },
  });
  // Without its game, the tournament is cancelled as it prepares.
  const game = games.get(contest.game)?.game;
  const settings = game === undefined ? settingsOf(contest) : settingsOfStage(game, contest, stage);
  const terms: Terms = {
    ...formatChoiceOf(stage),
    ...(from && { from: { kind: from.key, top: Number(stage.top) } }),
    listsBySeed: true,
  };
  const submissions = await tx.submission.aggregate({ where: { team: { contestId } }, _max: { id: true } });
  const teams = await tx.team.aggregate({ where: { contestId }, _max: { id: true } });
  const series = await tx.series.create({
    data: {
      contestId,
      kind: 'tournament',
      status: 'preparing',
      gameVersion: contest.gameVersion,
      settings: { ...settings },
    },
  });
  const { id } = await tx.tournament.create({
    data: {
      contestId,
      stageId,
      seriesId: series.id,
      terms,
      deadline: stage.deadline,
      extensions: await findExtensions(tx, contestId, stage.deadline),
      sealed: stage.sealed,
      seed: randomInt(2 ** 31),
      secret: game && isPlainGame(game, settings) ? null : makeSecret(),
      lastSubmissionId: submissions._max.id ?? 0,
      lastTeamId: teams._max.id ?? 0,
    },
  });
  return { id, isNew: true };
}

export function startEvent({ contestId, name }: Stage, tournamentId: number): AuditEvent {
  return { contestId, action: 'start-stage', subject: `${name} #${tournamentId}` };
}
