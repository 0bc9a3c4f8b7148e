import type { reportRoutes } from '#api/reports.ts';
import type { Handlers } from '../http/call.ts';
import { listPlayedMatches } from '../reports/played.ts';
import { readReport } from '../reports/report.ts';
import { readableSubmission } from '../submissions/submissions.ts';

export const reportHandlers: Handlers<typeof reportRoutes> = {
  'GET /submissions/:id/report': async (call) => readReport(call, await readableSubmission(call)),

  'GET /submissions/:id/matches': async (call) => ({
    matches: await listPlayedMatches(call, await readableSubmission(call)),
  }),
};
