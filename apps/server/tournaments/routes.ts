import { z } from 'zod';
import { audit } from '../audit/audit.ts';
import { contestIn, gameOf } from '../contests/contests.ts';
import { HttpError } from '../http/errors.ts';
import { flagSchema, languageSchema, type Route, route } from '../http/route.ts';
import { type Cell, makeCsv } from './csv.ts';
import { type Snapshot, snapshotIn } from './scoreboard.ts';
import { requireUnsealed, viewFor } from './seal.ts';
import { startSchema, startTournament } from './start.ts';
import { summarize } from './summary.ts';
import { crossTableRows, pointsRows, standingsRows } from './tables.ts';

const csvSchema = z.object({
  separator: z.enum(['comma', 'semicolon']).default('comma'),
  language: languageSchema,
  withdrawn: flagSchema,
});

function csvRoute(
  name: string,
  summary: string,
  rowsOf: (snapshot: Snapshot, query: z.infer<typeof csvSchema>) => Cell[][],
): Route {
  return route({
    method: 'get',
    path: `/tournaments/:id/${name}.csv`,
    summary,
    who: 'anyone',
    query: csvSchema,
    async handle(call): Promise<undefined> {
      const snapshot = await snapshotIn(call);
      const { contest, kind, id } = snapshot.view;
      requireUnsealed(call.caller, snapshot.view);
      const csv = makeCsv(rowsOf(snapshot, call.query), call.query.separator);
      call.response.attachment(`${contest}-${kind}-${id}-${name}.csv`).send(csv);
    },
  });
}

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
    isInOrder: true,
    async handle(call) {
      const contest = await contestIn(call);
      gameOf(call, contest);
      const { id, isNew } = await call.arrivals.inTurn(
        call.arrival,
        { contestId: contest.id },
        async () => call.body,
        (wanted) => startTournament(call.db, contest, wanted),
      );
      if (isNew)
        await audit(call, { contestId: contest.id, action: `start-${call.body.kind}`, subject: `#${id}` });
      call.dispatcher.wake();
      call.response.status(isNew ? 201 : 200);
      return { id };
    },
  }),

  route({
    method: 'get',
    path: '/tournaments/:id',
    summary:
      'A tournament and its standings. Of a sealed one, only organizers see the places not yet revealed',
    who: 'anyone',
    handle: async (call) => viewFor(call.caller, (await snapshotIn(call)).view),
  }),

  route({
    method: 'get',
    path: '/tournaments/:id/cross-table',
    summary: 'The score of each pairing',
    who: 'anyone',
    async handle(call) {
      const { view, crossTable } = await snapshotIn(call);
      requireUnsealed(call.caller, view);
      return crossTable();
    },
  }),

  csvRoute('standings', 'The standings, for a spreadsheet', ({ view }, { language }) =>
    standingsRows(view, language),
  ),
  csvRoute(
    'cross-table',
    "Each row's wins against each column, for a spreadsheet",
    ({ crossTable }, { language }) => crossTableRows(crossTable(), language),
  ),
  csvRoute(
    'points',
    "Each team's points, by team number, for a spreadsheet",
    ({ view, teams }, { language, withdrawn }) => {
      if (view.kind === 'saturday' && view.status === 'finished')
        return pointsRows(view, teams, language, withdrawn);
      throw new HttpError(409, 'no-points', 'Only a finished Saturday gives points.');
    },
  ),
];
