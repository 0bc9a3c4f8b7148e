import type { progressRoutes } from '#api/progress.ts';
import { findTeamsToHelp } from '../competitors/help.ts';
import { wholeContestIn } from '../contests/contests.ts';
import type { Handlers } from '../http/call.ts';
import { readRanks } from '../tournaments/ranks.ts';

export const progressHandlers: Handlers<typeof progressRoutes> = {
  'GET /contests/:slug/help': async (call) => ({
    teams: await findTeamsToHelp(call.db, await wholeContestIn(call)),
  }),
  'GET /contests/:slug/ranks': async (call) =>
    readRanks(call.db, await wholeContestIn(call), call.query.team),
};
