import type { friendlyRoutes } from '#api/matches.ts';
import { seatToMove } from '#core/game/progress.ts';
import { statusByHand } from '#core/match/friendly.ts';
import { RESIGNED } from '#core/match/record.ts';
import type { Match } from '#store/database.ts';
import { gameOf, ownContest } from '../contests/contests.ts';
import { type Call, type Handlers, keyIn } from '../http/call.ts';
import { found, httpError } from '../http/errors.ts';
import { readUpload } from '../http/upload.ts';
import { contestOfFriendly, ownSeatOf, summarizeFriendlies, viewFriendly } from '../matches/friendlies.ts';
import {
  namedParticipant,
  openSheet,
  playByHand,
  requestFriendly,
  takeTurn,
  uploadParticipant,
} from '../matches/requests.ts';

const RECENT = 30;

export const friendlyHandlers: Handlers<typeof friendlyRoutes> = {
  async 'POST /contests/:slug/tries'(call) {
    const { contest, teamId } = await ownContest(call);
    return requestFriendly(call, contest, {
      purpose: 'try',
      seat: call.query.seat,
      owner: { kind: 'draft', teamId },
      opponent: () => namedParticipant(call, contest, call.query.house),
      draft: await readUpload(call),
      record: openSheet(call, contest, { moves: [] }).toRecord(),
    });
  },

  async 'POST /contests/:slug/advice'(call) {
    const { contest, teamId } = await ownContest(call);
    const sheet = openSheet(call, contest, call.body);
    const { seat = Number(sheet.toMove) } = call.body;
    const movers = [sheet.rules.toMove(sheet.progress.position)].flat();
    if (!movers.includes(seat) || seatToMove(sheet.rules, sheet.progress, seat) !== seat)
      throw httpError(400, 'invalid-request.seat');
    return requestFriendly(call, contest, {
      purpose: 'advice',
      seat,
      owner: await uploadParticipant(call, teamId),
      // Only one decision is played, so the other seats have no strategy.
      opponent: async () => ({ kind: 'house', house: '' }),
      record: sheet.toRecord(),
    });
  },

  async 'POST /contests/:slug/human-matches'(call) {
    const { contest, teamId } = await ownContest(call);
    const { opponent, seat } = call.body;
    const sheet = openSheet(call, contest, call.body);
    return requestFriendly(call, contest, {
      purpose: 'human',
      seat,
      owner: { kind: 'human', teamId },
      opponent: () =>
        typeof opponent === 'string'
          ? namedParticipant(call, contest, opponent)
          : uploadParticipant(call, teamId, opponent),
      record: sheet.toRecord(),
      status: statusByHand(sheet.toMove, seat),
    });
  },

  async 'GET /contests/:slug/friendlies'(call) {
    const { teamId } = await ownContest(call);
    const friendlies = await call.db.match.findMany({
      where: { owner: { teamId }, purpose: call.query.purpose },
      orderBy: { id: 'desc' },
      take: RECENT,
      omit: { record: true },
    });
    return { friendlies: await summarizeFriendlies(call.db, friendlies) };
  },

  async 'GET /friendlies/:key'(call) {
    const friendly = await friendlyIn(call);
    const contest = await contestOfFriendly(call.db, friendly);
    return viewFriendly(call, contest, friendly);
  },

  async 'POST /friendlies/:key/moves'(call) {
    return takeTurn(call, await friendlyIn(call), (record, contest) => {
      const sheet = playByHand(gameOf(call, contest).game, record, call.body);
      return { record: sheet.toRecord(), toMove: sheet.toMove };
    });
  },

  async 'POST /friendlies/:key/resign'(call) {
    const friendly = await friendlyIn(call);
    const winner = friendly.seats.length === 2 ? 1 - ownSeatOf(friendly) : null;
    return takeTurn(call, friendly, (record) => ({
      record: { ...record, winner, reason: RESIGNED },
      toMove: null,
    }));
  },
};

async function friendlyIn(call: Call): Promise<Match> {
  return found(await call.db.match.findUnique({ where: { key: keyIn(call) } }), 'not-found.match');
}
