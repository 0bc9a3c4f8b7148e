import type { StageView, stageRoutes } from '#api/stages.ts';
import { type Stage, type Transaction, withContestLock } from '#store/database.ts';
import {
  contestIn,
  readContest,
  viewContestFor,
  type WholeContest,
  wholeContestIn,
} from '../contests/contests.ts';
import type { Call, Handlers } from '../http/call.ts';
import { found } from '../http/errors.ts';
import { applyPreset } from '../setup/presets.ts';
import { addStage, changeStage, removeStage } from '../setup/stages.ts';
import { readTotals } from '../tournaments/totals.ts';

/** Makes a change under the contest's lock, and gives the stages as they then are. */
async function changing(
  call: Call,
  change: (tx: Transaction, contest: WholeContest) => Promise<void>,
): Promise<StageView[]> {
  const { id } = await contestIn(call);
  return withContestLock(call.db, id, async (tx) => {
    await change(tx, await readContest(tx, id));
    return viewContestFor(call.caller, await readContest(tx, id)).stages;
  });
}

function withKey<Each extends Stage | StageView>(stages: readonly Each[], key: string): Each {
  return found(
    stages.find((stage) => stage.key === key),
    'not-found.stage',
  );
}

export const stageHandlers: Handlers<typeof stageRoutes> = {
  'GET /contests/:slug/stages': async (call) => ({
    stages: viewContestFor(call.caller, await wholeContestIn(call)).stages,
  }),

  'POST /contests/:slug/stages': async (call) =>
    withKey(await changing(call, (tx, { id }) => addStage(tx, call, id, call.body)), call.body.key),

  async 'PATCH /contests/:slug/stages/:key'(call) {
    const { key } = call.params;
    return withKey(
      await changing(call, (tx, contest) => changeStage(tx, call, contest, withKey(contest.stages, key))),
      key,
    );
  },

  'DELETE /contests/:slug/stages/:key': async (call) => ({
    stages: await changing(call, (tx, { stages }) => removeStage(tx, call, withKey(stages, call.params.key))),
  }),

  'POST /contests/:slug/preset': async (call) => ({
    stages: await changing(call, (tx, contest) => applyPreset(tx, call, contest)),
  }),

  async 'GET /contests/:slug/totals'(call) {
    const contest = await wholeContestIn(call);
    return readTotals(call.db, contest, { withSealed: false });
  },
};
