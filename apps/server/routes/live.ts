import type { liveRoutes } from '#api/live.ts';
import { contestIn } from '../contests/contests.ts';
import type { Handlers } from '../http/call.ts';
import { idIn } from '../http/call.ts';
import { readLeaderboard } from '../live/leaderboard.ts';
import { readSnapshot } from '../tournaments/scoreboard.ts';
import { viewFor } from '../tournaments/seal.ts';

export const liveHandlers: Handlers<typeof liveRoutes> = {
  'GET /tournaments/:id/events'(call) {
    const { broadcaster, db, caller } = call;
    const id = idIn(call);
    const read = async (): Promise<{ message: object }> => ({
      message: viewFor(caller, await readSnapshot(db, id)),
    });
    return broadcaster.join({ key: `tournament ${id} ${caller.isOrganizer}`, read }, call);
  },

  async 'GET /contests/:slug/events'(call) {
    const { id } = await contestIn(call);
    const { show, changes } = call.query;
    return call.broadcaster.join(
      {
        key: `contest ${id} ${show} ${changes}`,
        sendsChanges: changes,
        read: () => readLeaderboard(call, id, show, changes),
      },
      call,
    );
  },
};
