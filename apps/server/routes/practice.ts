import type { practiceRoutes } from '#api/practice.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import type { Contest } from '#store/database.ts';
import { contestIn } from '../contests/contests.ts';
import type { Call, Handlers } from '../http/call.ts';
import { httpError } from '../http/errors.ts';
import { listLadderMatches, readLadder } from '../practice/ladder.ts';
import { reportOn } from '../practice/report.ts';
import { readableSubmission } from '../submissions/submissions.ts';

export const practiceHandlers: Handlers<typeof practiceRoutes> = {
  'GET /contests/:slug/ladder': async (call) => readLadder(call, await contestWithLadder(call)),

  async 'GET /contests/:slug/ladder/matches'(call) {
    const { a, b = a } = call.query;
    return { matches: await listLadderMatches(call.db, (await contestWithLadder(call)).id, [a, b]) };
  },

  'GET /submissions/:id/practice': async (call) => reportOn(call.db, (await readableSubmission(call)).id),
};

async function contestWithLadder(call: Call): Promise<Contest> {
  const contest = await contestIn(call);
  if (!settingsOf(contest).practice) throw httpError(404, 'no-practice');
  return contest;
}
