// What an organizer does to a tournament that has been started.

import type { MessageKey } from '#api/messages/message.ts';
import type { TournamentView } from '#api/tournaments.ts';
import { ACTIVE_STATUSES, type TournamentStatus } from '#core/ranking/stages.ts';
import type { Transaction } from '#store/database.ts';
import { audit } from '../http/audit.ts';
import type { Call } from '../http/call.ts';
import { httpError } from '../http/errors.ts';
import { snapshotIn } from './scoreboard.ts';
import { endEarlierSeals, rowsToReveal, viewFor } from './seal.ts';
import { tournamentIn } from './tournaments.ts';

const STEPS = {
  pause: { from: ['running'], to: 'paused' },
  resume: { from: ['paused'], to: 'running' },
  cancel: { from: ACTIVE_STATUSES, to: 'cancelled' },
} satisfies Record<string, { from: TournamentStatus[]; to: TournamentStatus }>;

export async function controlTournament(call: Call, action: keyof typeof STEPS): Promise<TournamentView> {
  const { db } = call;
  const { from, to } = STEPS[action];
  const { id, contestId, seriesId } = await tournamentIn(call);
  // A pause does not end the reason why it cannot go on.
  const reason: MessageKey | undefined = to === 'cancelled' ? 'cancelled.by-hand' : undefined;
  const { count } = await db.series.updateMany({
    where: { id: seriesId, status: { in: from } },
    data: { status: to, reason },
  });
  if (count === 1) await audit(db, call, { contestId, action, subject: `#${id}` });
  const { view } = await snapshotIn(call);
  // A worker locks a task and then its series. Doing this in the series' transaction could deadlock.
  if (view.status === 'cancelled') await db.task.deleteMany({ where: { kind: 'match', seriesId } });
  call.dispatcher.wake();
  if (view.status !== to) throw httpError(409, view.status);
  return view;
}

/** Shows the last `places` of a sealed final, or else one more. */
export async function revealTournament(call: Call, places?: number): Promise<TournamentView> {
  const { db } = call;
  const { view, tournament } = await snapshotIn(call);
  const { id, contestId } = tournament;
  if (!view.sealed) return view;
  if (ACTIVE_STATUSES.includes(view.status)) throw httpError(409, 'not-finished');
  await requireNoOpenRejudge(db, id);

  const revealed = rowsToReveal(view, places ?? view.revealed + 1);
  const isWhole = revealed === view.standings.length;
  await db.tournament.updateMany({
    where: { id, revealed: { lte: revealed } },
    data: { revealed, sealed: !isWhole },
  });
  await endEarlierSeals(db, tournament);
  await audit(db, call, {
    contestId,
    action: 'reveal',
    subject: `#${id}: ${revealed} / ${view.standings.length}`,
  });
  return (await snapshotIn(call)).view;
}

export async function showRanges(call: Call, showsRanges: boolean): Promise<TournamentView> {
  const { id, contestId } = await tournamentIn(call);
  await call.db.tournament.update({ where: { id }, data: { showsRanges } });
  await audit(call.db, call, {
    contestId,
    action: showsRanges ? 'show-ranges' : 'hide-ranges',
    subject: `#${id}`,
  });
  return viewFor(call.caller, await snapshotIn(call));
}

export async function requireNoOpenRejudge(tx: Transaction, tournamentId: number): Promise<void> {
  if ((await tx.rejudge.count({ where: { tournamentId, status: 'open' } })) > 0)
    throw httpError(409, 'rejudging');
}
