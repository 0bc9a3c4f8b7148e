// What an organizer does to a tournament that has been started.
import { z } from 'zod';
import { ACTIVE_STATUSES, type TournamentStatus } from '#core/api.ts';
import { audit } from '../audit/audit.ts';
import { HttpError } from '../http/errors.ts';
import { type Route, route } from '../http/route.ts';
import { snapshotIn } from './scoreboard.ts';
import { rowsToReveal } from './seal.ts';

interface Step {
  readonly action: 'pause' | 'resume' | 'cancel';
  readonly summary: string;
  readonly from: TournamentStatus[];
  readonly to: TournamentStatus;
}

const STEPS: Step[] = [
  {
    action: 'pause',
    summary: 'Starts no more of its matches. Those in play finish, and count',
    from: ['running'],
    to: 'paused',
  },
  { action: 'resume', summary: 'Goes on with a paused tournament', from: ['paused'], to: 'running' },
  { action: 'cancel', summary: 'Cancels a tournament', from: ACTIVE_STATUSES, to: 'cancelled' },
];

function stepRoute({ action, summary, from, to }: Step): Route {
  return route({
    method: 'post',
    path: `/tournaments/:id/${action}`,
    summary,
    who: 'organizer',
    async handle(call) {
      const { id, contestId } = (await snapshotIn(call)).tournament;
      const reason = to === 'cancelled' ? 'An organizer cancelled it.' : null;
      const { count } = await call.db.tournament.updateMany({
        where: { id, status: { in: from } },
        data: { status: to, reason },
      });
      if (count === 1) await audit(call, { contestId, action, subject: `#${id}` });
      call.dispatcher.wake();
      const { view } = await snapshotIn(call);
      if (view.status === to) return view;
      if (view.status === 'finished')
        throw new HttpError(409, 'finished', 'This tournament has already finished.');
      throw new HttpError(409, view.status, 'This tournament is not being played.');
    },
  });
}

export const controlRoutes: Route[] = [
  ...STEPS.map(stepRoute),

  route({
    method: 'post',
    path: '/tournaments/:id/reveal',
    summary: 'Reveals the last `places` of a sealed final, or else the next one. First place ends the seal',
    who: 'organizer',
    body: z.strictObject({ places: z.int().min(1).optional() }),
    async handle(call) {
      const { db, body } = call;
      const { view, tournament } = await snapshotIn(call);
      const { id, contestId } = tournament;
      if (!view.sealed) return view;
      if (ACTIVE_STATUSES.includes(view.status))
        throw new HttpError(409, 'not-finished', 'Wait until the tournament has finished.');
      if ((await db.rejudge.count({ where: { tournamentId: id, status: 'open' } })) > 0) {
        throw new HttpError(409, 'rejudging', 'A rejudge is open. Apply it or discard it first.');
      }

      const revealed = rowsToReveal(view, body.places ?? view.revealed + 1);
      const isWhole = revealed === view.standings.length;
      await db.tournament.updateMany({
        where: { id, revealed: { lte: revealed } },
        data: { revealed, sealed: !isWhole },
      });
      // The finals that it has replaced. A cancelled one has replaced none.
      if (isWhole && view.status === 'finished')
        await db.tournament.updateMany({ where: { contestId, id: { lt: id } }, data: { sealed: false } });
      await audit(call, {
        contestId,
        action: 'reveal',
        subject: `#${id}: ${revealed} / ${view.standings.length}`,
      });
      return (await snapshotIn(call)).view;
    },
  }),
];
