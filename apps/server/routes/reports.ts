import type { reportRoutes } from '#api/reports.ts';
import type { Handlers } from '../http/call.ts';
import { readReport } from '../reports/report.ts';
import { readableSubmission } from '../submissions/submissions.ts';

export const reportHandlers: Handlers<typeof reportRoutes> = {
  'GET /submissions/:id/report': async (call) => readReport(call, await readableSubmission(call)),
};
