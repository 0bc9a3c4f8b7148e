import { describeApi } from '#api/openapi.ts';
import type { AuditAction, organizingRoutes } from '#api/organizing.ts';
import { COMPETING, findEntries } from '#store/entries.ts';
import { contestIn, wholeContestIn } from '../contests/contests.ts';
import { stagesForPoints } from '../contests/stages.ts';
import { forecastAhead, forecastLeft } from '../forecast/forecast.ts';
import type { Handlers } from '../http/call.ts';
import { readMetrics } from '../operations/metrics.ts';
import { listProblems, retryProblem } from '../operations/problems.ts';
import { readQueue } from '../operations/queue.ts';
import { listExtensions } from '../submissions/extensions.ts';
import { teamStates } from '../submissions/team-states.ts';
import { unconfirmedAmong } from '../tournaments/confirmation.ts';
import { skippedStarts } from '../tournaments/schedule.ts';
import { tournamentIn } from '../tournaments/tournaments.ts';

const AUDIT_PAGE = 100;

let description: Record<string, unknown> | undefined;

export const organizingHandlers: Handlers<typeof organizingRoutes> = {
  async 'GET /contests/:slug/overview'(call) {
    const contest = await wholeContestIn(call);
    const teams = await teamStates(call, contest.id);
    const entries = await findEntries(
      call.db,
      { contestId: contest.id, ...COMPETING },
      { withUnchecked: true },
    );
    return {
      teams,
      problems: await listProblems(call, contest),
      skippedStarts: skippedStarts(contest),
      extensions: await listExtensions(call.db, contest.id),
      toConfirm: {
        teams: await unconfirmedAmong(call.db, entries),
        stages: stagesForPoints(contest.stages).map(({ key }) => key),
      },
    };
  },

  'POST /submissions/:id/retry': (call) => retryProblem(call, 'check'),
  'POST /matches/:id/retry': (call) => retryProblem(call, 'match'),
  'POST /friendlies/:id/retry': (call) => retryProblem(call, 'friendly'),

  'GET /contests/:slug/forecast': async (call) => forecastAhead(call, await contestIn(call), call.query),
  'GET /tournaments/:id/forecast': async (call) => forecastLeft(call, await tournamentIn(call)),

  async 'GET /contests/:slug/audit'(call) {
    const { cursor } = call.query;
    const rows = await call.db.auditEntry.findMany({
      where: {
        OR: [{ contestId: (await contestIn(call)).id }, { contestId: null }],
        ...(cursor !== '' && { id: { lt: Number(cursor) } }),
      },
      orderBy: { id: 'desc' },
      take: AUDIT_PAGE + 1,
    });
    return {
      entries: rows.slice(0, AUDIT_PAGE).map(({ id, action, subject, actor, at }) => ({
        id,
        action: action as AuditAction,
        subject,
        actor,
        at: at.toISOString(),
      })),
      nextCursor: rows.length > AUDIT_PAGE ? String(rows[AUDIT_PAGE - 1].id) : null,
    };
  },

  'GET /queue': readQueue,

  async 'GET /metrics'(call) {
    const { type, text } = await readMetrics(call);
    call.response.set('Content-Type', type).end(text);
  },

  'GET /openapi.json': async () => {
    description ??= describeApi();
    return description;
  },
};
