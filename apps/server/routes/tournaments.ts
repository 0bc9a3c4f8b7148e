import type { tournamentRoutes } from '#api/tournaments.ts';
import { LIMITS } from '#core/limits.ts';
import { type Contest, withContestLock } from '#store/database.ts';
import { previewDisqualification } from '../competitors/disqualification.ts';
import { contestIn, gameOf, wholeContestIn } from '../contests/contests.ts';
import { isOpen } from '../contests/visibility.ts';
import { forecastAhead } from '../forecast/forecast.ts';
import { audit } from '../http/audit.ts';
import type { Call, CallTo, Handlers } from '../http/call.ts';
import { HttpError, httpError } from '../http/errors.ts';
import { closeRejudge, openRejudge, viewRejudge } from '../rejudges/rejudges.ts';
import { teamsCutShort } from '../submissions/extensions.ts';
import { teamIn } from '../teams/teams.ts';
import { controlTournament, revealTournament, showRanges } from '../tournaments/control.ts';
import { type Cell, makeCsv } from '../tournaments/csv.ts';
import { contestGrades, contestTotals, finalColumns, tournamentGrades } from '../tournaments/grades.ts';
import { type Snapshot, snapshotIn } from '../tournaments/scoreboard.ts';
import { viewFor } from '../tournaments/seal.ts';
import { crossTableRows, pointsRows, standingsRows } from '../tournaments/sheets.ts';
import { startEvent, startTournament } from '../tournaments/start.ts';
import { readSummaries } from '../tournaments/summaries.ts';
import { listTournaments, tournamentIn } from '../tournaments/tournaments.ts';

type CsvCall = CallTo<'GET /tournaments/:id/standings.csv'>;

function sendRows({ response, query }: CsvCall, name: string, rows: Cell[][]): void {
  response.attachment(`${name}.csv`).send(makeCsv(rows, query.separator));
}

async function sendCsv(
  call: CsvCall,
  name: string,
  rowsOf: (snapshot: Snapshot) => Cell[][] | Promise<Cell[][]>,
): Promise<undefined> {
  const snapshot = await snapshotIn(call);
  const { contest, kind, id } = snapshot.view;
  sendRows(call, `${contest}-${kind}-${id}-${name}`, await rowsOf(snapshot));
}

/** The refusal of a tournament that is past the limit, with its forecast. */
async function tooLarge(call: Call, contest: Contest, stage: string): Promise<HttpError> {
  const { matches, coreMs } = await forecastAhead(call, contest, { stage });
  const hours = Math.round(coreMs / 3_600_000);
  return httpError(409, 'too-many-matches.forecast', { matches, hours, limit: LIMITS.matchesPerTournament });
}

export const tournamentHandlers: Handlers<typeof tournamentRoutes> = {
  async 'GET /contests/:slug/tournaments'(call) {
    const contest = await contestIn(call);
    const isShown = call.caller.isOrganizer || isOpen(contest);
    const all = isShown ? await listTournaments(call.db, { contestId: contest.id }) : [];
    return { tournaments: await readSummaries(call.db, all) };
  },

  async 'POST /contests/:slug/tournaments'(call) {
    const contest = await contestIn(call);
    gameOf(call, contest);
    const start = (): ReturnType<typeof startTournament> =>
      call.arrivals.inTurn(
        call.arrival,
        { contestId: contest.id },
        async () => call.body,
        (wanted) => startTournament(call, contest, wanted),
      );
    const { id, isNew, stage } = await start().catch(async (error) => {
      throw error instanceof HttpError && error.said.code === 'too-many-matches'
        ? await tooLarge(call, contest, call.body.kind)
        : error;
    });
    if (isNew) await audit(call.db, call, startEvent(stage, id));
    else call.response.status(200);
    call.dispatcher.wake();
    const cannotWaitFor = await teamsCutShort(call.db, contest.id);
    return { id, ...(cannotWaitFor.length > 0 && { cannotWaitFor }) };
  },

  'GET /tournaments/:id': async (call) => viewFor(call.caller, await snapshotIn(call)),
  'PATCH /tournaments/:id': (call) => showRanges(call, call.body.showsRanges),

  'GET /tournaments/:id/cross-table': async (call) => (await snapshotIn(call)).crossTable(),
  'GET /tournaments/:id/rounds': async (call) => ({ rounds: (await snapshotIn(call)).rounds }),

  'GET /tournaments/:id/standings.csv': (call) =>
    sendCsv(call, 'standings', ({ view }) => standingsRows(view, call.query.language)),
  'GET /tournaments/:id/cross-table.csv': (call) =>
    sendCsv(call, 'cross-table', ({ crossTable }) => crossTableRows(crossTable(), call.query.language)),
  'GET /tournaments/:id/points.csv': (call) =>
    sendCsv(call, 'points', async (snapshot) => {
      if (!snapshot.view.isFinal || snapshot.view.status !== 'finished') throw httpError(409, 'no-points');
      const { language, withdrawn } = call.query;
      return pointsRows(snapshot, language, withdrawn, await finalColumns(call.db, snapshot, language));
    }),

  'GET /tournaments/:id/grades.csv': (call) =>
    sendCsv(call, 'grades', async (snapshot) => {
      const { id, contestId } = snapshot.tournament;
      const rows = await tournamentGrades(call.db, snapshot, call.query.language);
      await audit(call.db, call, { contestId, action: 'download-grades', subject: `#${id}` });
      return rows;
    }),
  async 'GET /contests/:slug/grades.csv'(call) {
    const contest = await wholeContestIn(call);
    const rows = await contestGrades(call.db, contest, call.query.language);
    await audit(call.db, call, { contestId: contest.id, action: 'download-grades' });
    sendRows(call, `${contest.slug}-grades`, rows);
  },

  async 'GET /contests/:slug/totals.csv'(call) {
    const contest = await wholeContestIn(call);
    sendRows(call, `${contest.slug}-totals`, await contestTotals(call.db, contest, call.query.language));
  },

  'POST /tournaments/:id/pause': (call) => controlTournament(call, 'pause'),
  'POST /tournaments/:id/resume': (call) => controlTournament(call, 'resume'),
  'POST /tournaments/:id/cancel': (call) => controlTournament(call, 'cancel'),
  'POST /tournaments/:id/reveal': (call) => revealTournament(call, call.body.places),

  'GET /teams/:id/disqualification': async (call) => previewDisqualification(call.db, await teamIn(call)),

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
