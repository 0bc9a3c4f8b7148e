import type { liveRoutes } from '#api/live.ts';
import { contestIn } from '../contests/contests.ts';
import { requireOpen } from '../contests/visibility.ts';
import { type Handlers, idIn } from '../http/call.ts';
import { readLeaderboard } from '../live/leaderboard.ts';
import { readSnapshot } from '../tournaments/scoreboard.ts';
import { viewFor } from '../tournaments/seal.ts';

export const liveHandlers: Handlers<typeof liveRoutes> = {
  'GET /tournaments/:id/events'(call) {
    const { broadcaster, db, caller } = call;
    const id = idIn(call);
    const read = async (): Promise<{ message: object }> => {
      const snapshot = await readSnapshot(db, id);
      // The contest may have been hidden since the stream opened.
      requireOpen(caller, snapshot.tournament);
      return { message: viewFor(caller, snapshot) };
    };
    return broadcaster.join({ key: `tournament ${id} ${caller.isOrganizer}`, read }, call);
  },

  async 'GET /contests/:slug/events'(call) {
    const { id } = await contestIn(call);
    const { show: wanted, close, changes } = call.query;
    // Every tournament that does not exist is the same feed, so a visitor cannot make up new ones.
    const isKnown =
      typeof wanted !== 'number' ||
      (await call.db.tournament.count({ where: { id: wanted, contestId: id } })) > 0;
    const show = isKnown ? wanted : 0;
    const hasCloseMatches = close || show === 'ceremony';
    return call.broadcaster.join(
      {
        key: `contest ${id} ${show} ${hasCloseMatches} ${changes}`,
        sendsChanges: changes,
        read: () => readLeaderboard(call, id, show, { isLean: changes, hasCloseMatches }),
      },
      call,
    );
  },
};
