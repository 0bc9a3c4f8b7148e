import { ACTIVE_STATUSES } from '#core/api.ts';
import { contestIn, gameOf } from '../contests/contests.ts';
import { HttpError } from '../http/errors.ts';
import { type Call, idIn, type Route, route } from '../http/route.ts';
import { standingsCsv } from './csv.ts';
import type { Snapshot } from './scoreboard.ts';
import { startSchema, startTournament } from './start.ts';
import { summarize } from './summary.ts';

const snapshotIn = (call: Call): Promise<Snapshot> => call.scoreboards.read(idIn(call, 'tournament'));

export const tournamentRoutes: Route[] = [
  route({
    method: 'get',
    path: '/contests/:slug/tournaments',
    summary: 'The tournaments, newest first',
    who: 'anyone',
    async handle(call) {
      const { id: contestId } = await contestIn(call);
      const all = await call.db.tournament.findMany({ where: { contestId }, orderBy: { id: 'desc' } });
      return { tournaments: all.map((tournament) => summarize(tournament, all)) };
    },
  }),

  route({
    method: 'post',
    path: '/contests/:slug/tournaments',
    summary: 'Starts a tournament',
    who: 'organizer',
    body: startSchema,
    async handle(call) {
      const contest = await contestIn(call);
      gameOf(call, contest);
      const { id, isNew } = await startTournament(call.db, contest, call.body);
      call.dispatcher.wake();
      call.response.status(isNew ? 201 : 200);
      return { id };
    },
  }),

  route({
    method: 'get',
    path: '/tournaments/:id',
    summary: 'A tournament and its standings',
    who: 'anyone',
    handle: async (call) => (await snapshotIn(call)).view,
  }),

  route({
    method: 'get',
    path: '/tournaments/:id/cross-table',
    summary: 'The score of each pairing',
    who: 'anyone',
    handle: async (call) => (await snapshotIn(call)).crossTable(),
  }),

  route({
    method: 'get',
    path: '/tournaments/:id/standings.csv',
    summary: 'The standings, for a spreadsheet',
    who: 'anyone',
    async handle(call): Promise<undefined> {
      const { view } = await snapshotIn(call);
      call.response.attachment(`${view.contest}-${view.kind}-${view.id}.csv`).send(standingsCsv(view));
    },
  }),

  route({
    method: 'post',
    path: '/tournaments/:id/cancel',
    summary: 'Cancels a tournament',
    who: 'organizer',
    async handle(call) {
      await call.db.tournament.updateMany({
        where: { id: idIn(call, 'tournament'), status: { in: ACTIVE_STATUSES } },
        data: { status: 'cancelled', reason: 'An organizer cancelled it.' },
      });
      const { view } = await snapshotIn(call);
      if (view.status === 'finished')
        throw new HttpError(409, 'finished', 'This tournament has already finished.');
      return view;
    },
  }),
];
