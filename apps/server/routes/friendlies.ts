import type { Branch, EarlierMatch, friendlyRoutes } from '#api/matches.ts';
import { seatToMove } from '#core/game/progress.ts';
import { statusByHand } from '#core/match/friendly.ts';
import { type MatchRecord, RESIGNED } from '#core/match/record.ts';
import type { Scoresheet } from '#core/match/scoresheet.ts';
import type { Contest, Match } from '#store/database.ts';
import { gameOf, ownContest } from '../contests/contests.ts';
import { type Call, type Handlers, keyIn } from '../http/call.ts';
import { found, httpError } from '../http/errors.ts';
import { readStrategy } from '../http/upload.ts';
import { replaying } from '../judging/replaying.ts';
import { contestOfFriendly, ownSeatOf, summarizeFriendlies, viewFriendly } from '../matches/friendlies.ts';
import {
  namedParticipant,
  openSheet,
  playByHand,
  requestFriendly,
  startFrom,
  takeTurn,
  uploadParticipant,
} from '../matches/requests.ts';
import { discreetly } from './discretion.ts';
import { matchHandlers } from './matches.ts';

const RECENT = 30;

export const friendlyHandlers: Handlers<typeof friendlyRoutes> = {
  async 'POST /contests/:slug/tries'(call) {
    const { contest, teamId } = await ownContest(call);
    return requestFriendly(call, contest, {
      purpose: 'try',
      seat: call.query.seat,
      owner: { kind: 'draft', teamId },
      opponent: () => namedParticipant(call, contest, call.query.house),
      draft: await readStrategy(call, contest),
      record: openSheet(call, contest).toRecord(),
    });
  },

  async 'POST /contests/:slug/advice'(call) {
    const { contest, teamId } = await ownContest(call);
    const sheet = await sheetIn(call, contest);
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
    const sheet = await sheetIn(call, contest);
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

async function sheetIn(call: Call<Branch>, contest: Contest): Promise<Scoresheet> {
  const { from, turn, moves, settings, seed, secret } = call.body;
  if (from === undefined && turn === undefined)
    return replaying(moves.length, () =>
      openSheet(call, contest, { opening: moves, settings, seed, secret }),
    );
  const hasOwnStart = moves.length > 0 || [settings, seed, secret].some((each) => each !== undefined);
  if (from === undefined || turn === undefined || hasOwnStart) throw httpError(400, 'invalid-request.from');
  const { game } = gameOf(call, contest);
  const earlier = await readEarlier(call, contest, from);
  return replaying(earlier.moves.length, () => openSheet(call, contest, startFrom(game, earlier, turn)));
}

/** It is read through the route that shows it, so a team can start only from what it could watch. */
async function readEarlier(call: Call, { slug }: Contest, from: EarlierMatch): Promise<MatchRecord> {
  if ('match' in from) {
    const read = discreetly('GET /matches/:id', matchHandlers);
    const record = await read({ ...call, params: { id: String(from.match) } });
    if (record.contest !== slug) throw httpError(404, 'not-found.match');
    return record;
  }
  const read = discreetly('GET /friendlies/:key', friendlyHandlers);
  const { contest, status, record } = await read({ ...call, params: { key: from.friendly } });
  if (contest !== slug) throw httpError(404, 'not-found.match');
  if (status !== 'finished') throw httpError(400, 'invalid-request.from-unfinished');
  return record;
}

async function friendlyIn(call: Call): Promise<Match> {
  return found(await call.db.match.findUnique({ where: { key: keyIn(call) } }), 'not-found.match');
}
