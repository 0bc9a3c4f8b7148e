import type { tournamentRoutes } from '#api/tournaments.ts';
import { withContestLock } from '#store/database.ts';
import { contestIn, gameOf, readContest } from '../contests/contests.ts';
import { audit } from '../http/audit.ts';
import type { CallTo, Handlers } from '../http/call.ts';
import { httpError } from '../http/errors.ts';
import { closeRejudge, openRejudge, viewRejudge } from '../organizing/rejudges.ts';
import { controlTournament, revealTournament } from '../tournaments/control.ts';
import type { Cell } from '../tournaments/csv.ts';
import { makeCsv } from '../tournaments/csv.ts';
import { contestGrades, tournamentGrades } from '../tournaments/grades.ts';
import type { Snapshot } from '../tournaments/scoreboard.ts';
import { snapshotIn } from '../tournaments/scoreboard.ts';
import { requireUnsealed, viewFor } from '../tournaments/seal.ts';
import { startTournament } from '../tournaments/start.ts';
import { crossTableRows, pointsRows, standingsRows } from '../tournaments/tables.ts';
import { listTournaments, summarizeTournament, tournamentIn } from '../tournaments/tournaments.ts';

type CsvCall = CallTo<'GET /tournaments/:id/standings.csv'>;

async function sendCsv(
  call: CsvCall,
  name: string,
  rowsOf: (snapshot: Snapshot) => Cell[][] | Promise<Cell[][]>,
): Promise<undefined> {
  const snapshot = await snapshotIn(call);
  const { contest, kind, id } = snapshot.view;
  requireUnsealed(call.caller, snapshot.view);
  const csv = makeCsv(await rowsOf(snapshot), call.query.separator);
  call.response.attachment(`${contest}-${kind}-${id}-${name}.csv`).send(csv);
}

export const tournamentHandlers: Handlers<typeof tournamentRoutes> = {
  async 'GET /contests/:slug/tournaments'(call) {
    const all = await listTournaments(call.db, { contestId: (await contestIn(call)).id });
    return { tournaments: all.map((tournament) => summarizeTournament(tournament, all)) };
  },

  async 'POST /contests/:slug/tournaments'(call) {
    const contest = await contestIn(call);
    gameOf(call, contest);
    const { id, isNew } = await call.arrivals.inTurn(
      call.arrival,
      { contestId: contest.id },
      async () => call.body,
      (wanted) => startTournament(call.db, contest, wanted),
    );
    if (isNew)
      await audit(call.db, call, {
        contestId: contest.id,
        action: `start-${call.body.kind}`,
        subject: `#${id}`,
      });
    else call.response.status(200);
    call.dispatcher.wake();
    return { id };
  },

  'GET /tournaments/:id': async (call) => viewFor(call.caller, (await snapshotIn(call)).view),

  async 'GET /tournaments/:id/cross-table'(call) {
    const { view, crossTable } = await snapshotIn(call);
    requireUnsealed(call.caller, view);
    return crossTable();
  },

  'GET /tournaments/:id/standings.csv': (call) =>
    sendCsv(call, 'standings', ({ view, tournament }) =>
      standingsRows(view, tournament.isFinal, call.query.language),
    ),
  'GET /tournaments/:id/cross-table.csv': (call) =>
    sendCsv(call, 'cross-table', ({ crossTable }) => crossTableRows(crossTable(), call.query.language)),
  'GET /tournaments/:id/points.csv': (call) =>
    sendCsv(call, 'points', ({ view, teams, tournament }) => {
      if (!tournament.isFinal || view.status !== 'finished') throw httpError(409, 'no-points');
      return pointsRows(view, teams, call.query.language, call.query.withdrawn);
    }),

  'GET /tournaments/:id/grades.csv': (call) =>
    sendCsv(call, 'grades', async (snapshot) => {
      const { id, contestId } = snapshot.tournament;
      const rows = await tournamentGrades(call.db, snapshot, call.query.language);
      await audit(call.db, call, { contestId, action: 'download-grades', subject: `#${id}` });
      return rows;
    }),
  async 'GET /contests/:slug/grades.csv'(call) {
    const { db, query } = call;
    const contest = await readContest(db, (await contestIn(call)).id);
    const rows = await contestGrades(db, contest, query.language);
    await audit(db, call, { contestId: contest.id, action: 'download-grades' });
    call.response.attachment(`${contest.slug}-grades.csv`).send(makeCsv(rows, query.separator));
  },

  'POST /tournaments/:id/pause': (call) => controlTournament(call, 'pause'),
  'POST /tournaments/:id/resume': (call) => controlTournament(call, 'resume'),
  'POST /tournaments/:id/cancel': (call) => controlTournament(call, 'cancel'),
  'POST /tournaments/:id/reveal': (call) => revealTournament(call, call.body.places),

  async 'POST /tournaments/:id/rejudges'(call) {
    const tournament = await tournamentIn(call);
    const { id, contestId } = tournament;
    const rejudge = await withContestLock(call.db, contestId, async (tx) => {
      const opened = await openRejudge(tx, tournament, call.body);
      await audit(tx, call, { contestId, action: 'open-rejudge', subject: `#${id}: ${opened.subject}` });
      return opened;
    });
    call.dispatcher.wake();
    return viewRejudge(call.db, rejudge);
  },

  async 'GET /tournaments/:id/rejudges'(call) {
    const { id: tournamentId } = await tournamentIn(call);
    const rejudges = await call.db.rejudge.findMany({ where: { tournamentId }, orderBy: { id: 'desc' } });
    return { rejudges: await Promise.all(rejudges.map((rejudge) => viewRejudge(call.db, rejudge))) };
  },

  'POST /rejudges/:id/apply': (call) => closeRejudge(call, 'apply'),
  'POST /rejudges/:id/discard': (call) => closeRejudge(call, 'discard'),
};
