import type { RejudgeView } from '#core/organizer-api.ts';
import { type Rejudge, type Transaction, withContestLock } from '#store/database.ts';
import { audit } from '../audit/audit.ts';
import { found, HttpError } from '../http/errors.ts';
import { idIn, type Route, route } from '../http/route.ts';
import { snapshotIn } from '../tournaments/scoreboard.ts';
import { applyRejudge, discardRejudge, openRejudge, scopeSchema, viewRejudge } from './rejudges.ts';

function closingRoute(
  verb: 'apply' | 'discard',
  summary: string,
  close: (tx: Transaction, rejudge: Rejudge, view: RejudgeView) => Promise<void>,
): Route {
  const status = verb === 'apply' ? 'applied' : 'discarded';
  return route({
    method: 'post',
    path: `/rejudges/:id/${verb}`,
    summary,
    who: 'organizer',
    async handle(call) {
      const id = idIn(call, 'rejudge');
      const { tournament, ...rejudge } = found(
        await call.db.rejudge.findUnique({ where: { id }, include: { tournament: true } }),
        'rejudge',
      );
      const { contestId } = tournament;
      const view = await viewRejudge(call, rejudge);
      await withContestLock(call.db, contestId, async (tx) => {
        const { count } = await tx.rejudge.updateMany({ where: { id, status: 'open' }, data: { status } });
        if (count === 0)
          throw new HttpError(409, 'closed', 'This rejudge has already been applied or discarded.');
        await close(tx, rejudge, view);
        await audit(
          call,
          { contestId, action: `${verb}-rejudge`, subject: `#${tournament.id}: ${rejudge.subject}` },
          tx,
        );
      });
      return viewRejudge(call, { ...rejudge, status });
    },
  });
}

export const rejudgeRoutes: Route[] = [
  route({
    method: 'post',
    path: '/tournaments/:id/rejudges',
    summary: "Plays a match, a pairing or a team's matches again. Nothing changes until it is applied",
    who: 'organizer',
    body: scopeSchema,
    async handle(call) {
      const { tournament } = await snapshotIn(call);
      const { id, contestId } = tournament;
      const rejudge = await withContestLock(call.db, contestId, async (tx) => {
        const opened = await openRejudge(tx, tournament, call.body);
        await audit(call, { contestId, action: 'open-rejudge', subject: `#${id}: ${opened.subject}` }, tx);
        return opened;
      });
      call.dispatcher.wake();
      call.response.status(201);
      return viewRejudge(call, rejudge);
    },
  }),

  route({
    method: 'get',
    path: '/tournaments/:id/rejudges',
    summary:
      "A tournament's rejudges, newest first. An open one that has been played has a preview of the standings",
    who: 'organizer',
    async handle(call) {
      const { tournament } = await snapshotIn(call);
      const rejudges = await call.db.rejudge.findMany({
        where: { tournamentId: tournament.id },
        orderBy: { id: 'desc' },
      });
      return { rejudges: await Promise.all(rejudges.map((rejudge) => viewRejudge(call, rejudge))) };
    },
  }),

  closingRoute('apply', 'Makes the new results count. The old ones stay readable', applyRejudge),
  closingRoute('discard', 'Leaves the results as they are', discardRejudge),
];
