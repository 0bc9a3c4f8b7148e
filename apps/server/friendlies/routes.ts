import { z } from 'zod';
import type { Seat } from '#core/game/game.ts';
import { LIMITS } from '#core/limits.ts';
import { REQUESTED, statusByHand } from '#core/match/friendly.ts';
import { opponentOf, RESIGNED } from '#core/match/record.ts';
import { type Friendly, withContestLock } from '#store/database.ts';
import { columnsOf } from '#store/friendlies.ts';
import { refuse } from '../auth/caller.ts';
import { gameOf, ownContest } from '../contests/contests.ts';
import { found, HttpError, notFound } from '../http/errors.ts';
import { perTeam } from '../http/rate-limit.ts';
import { type Call, idSchema, type Route, route } from '../http/route.ts';
import { readUpload } from '../http/upload.ts';
import { requireVisiblePractice } from '../tournaments/seal.ts';
import { HEAVY, type Listed, summarize, viewFriendly, WITH_TEAMS } from './friendlies.ts';
import {
  branchSchema,
  openSheet,
  playByHand,
  requestFriendly,
  requireHouse,
  requireQuota,
} from './requests.ts';

const RECENT = 30;
const limit = perTeam(LIMITS.requestsPerTeamPerMinute, 'requests from your team');

export const friendlyRoutes: Route[] = [
  route({
    method: 'post',
    path: '/contests/:slug/tries',
    summary: 'Plays a draft against a house strategy, without submitting it',
    who: 'team',
    upload: 'file',
    query: z.object({ house: z.string(), seat: z.enum(['0', '1']).default('0') }),
    limit,
    async handle(call) {
      const { contest, teamId } = await ownContest(call);
      const house = requireHouse(call, contest, call.query.house);
      const draft = new Uint8Array((await readUpload(call)).bytes);
      const wanted = { teamId, purpose: 'try', seat: Number(call.query.seat), house, draft } as const;
      return requestFriendly(call, contest, openSheet(call, contest, { moves: [] }), wanted);
    },
  }),

  route({
    method: 'post',
    path: '/contests/:slug/advice',
    summary: "Asks what the team's newest accepted upload would play after these moves",
    who: 'team',
    body: branchSchema,
    limit,
    async handle(call) {
      const { contest, teamId } = await ownContest(call);
      const sheet = openSheet(call, contest, call.body);
      const submissionId = await acceptedUpload(call, teamId);
      return requestFriendly(call, contest, sheet, {
        teamId,
        purpose: 'advice',
        seat: Number(sheet.toMove),
        submissionId,
      });
    },
  }),

  route({
    method: 'post',
    path: '/contests/:slug/human-matches',
    summary: "Starts a match by hand against a house strategy, by name, or one of the team's uploads, by id",
    who: 'team',
    body: branchSchema.extend({ opponent: z.union([z.string(), idSchema]), seat: z.literal([0, 1]) }),
    limit,
    async handle(call) {
      const { contest, teamId } = await ownContest(call);
      const { opponent, seat } = call.body;
      const sheet = openSheet(call, contest, call.body);
      const against =
        typeof opponent === 'string'
          ? { house: requireHouse(call, contest, opponent) }
          : { rivalId: await acceptedUpload(call, teamId, opponent) };
      const status = statusByHand(sheet.toMove, seat);
      return requestFriendly(call, contest, sheet, { teamId, purpose: 'human', seat, status, ...against });
    },
  }),

  route({
    method: 'get',
    path: '/contests/:slug/friendlies',
    summary: "The team's latest tries or matches by hand",
    who: 'team',
    query: z.object({ purpose: z.enum(REQUESTED) }),
    async handle(call) {
      const { teamId } = await ownContest(call);
      const friendlies = await call.db.friendly.findMany({
        where: { teamId, purpose: call.query.purpose },
        orderBy: { id: 'desc' },
        take: RECENT,
        include: WITH_TEAMS,
        omit: HEAVY,
      });
      return { friendlies: await summarize(call.db, friendlies) };
    },
  }),

  route({
    method: 'get',
    path: '/friendlies/:key',
    summary: 'A match outside any tournament, as far as it has been played',
    who: 'anyone',
    async handle(call) {
      const friendly = await friendlyIn(call);
      if (friendly.purpose === 'ladder') await requireVisiblePractice(call, friendly.team.contestId);
      return viewFriendly(call, friendly);
    },
  }),

  route({
    method: 'post',
    path: '/friendlies/:key/moves',
    summary: "Plays a human's move. `turn` is the number of moves before it",
    who: 'team',
    body: z.strictObject({ move: z.string().max(200), turn: z.int().min(0) }),
    limit,
    async handle(call) {
      const { db, body } = call;
      const { id, team, teamId, seat, status, turn, record } = await ownOpenMatch(call);
      if (turn !== body.turn) throw notYourTurn();
      const contest = await db.contest.findUniqueOrThrow({ where: { id: team.contestId } });
      const sheet = playByHand(gameOf(call, contest).game, JSON.parse(record), body.move);

      const [played] = await withContestLock(db, contest.id, async (tx) => {
        await requireQuota(tx, teamId);
        const data = { ...columnsOf(sheet.toRecord()), status: statusByHand(sheet.toMove, seat) };
        return tx.friendly.updateManyAndReturn({ where: { id, turn, status }, data, include: WITH_TEAMS });
      });
      if (played === undefined) throw notYourTurn();
      call.dispatcher.wake();
      return viewFriendly(call, played);
    },
  }),

  route({
    method: 'post',
    path: '/friendlies/:key/resign',
    summary: 'Gives up a match by hand, on your turn',
    who: 'team',
    limit,
    async handle(call) {
      const { id, seat, turn, record } = await ownOpenMatch(call);
      const resigned = { ...JSON.parse(record), winner: opponentOf(seat as Seat), reason: RESIGNED };
      const [ended] = await call.db.friendly.updateManyAndReturn({
        where: { id, turn, status: 'open' },
        data: { ...columnsOf(resigned), status: 'finished' },
        include: WITH_TEAMS,
      });
      if (ended === undefined) throw notYourTurn();
      return viewFriendly(call, ended);
    },
  }),
];

function notYourTurn(): HttpError {
  return new HttpError(409, 'not-your-turn', 'It is not your turn, or a teammate has just played it.');
}

/** The caller's match by hand, which waits for their move. */
async function ownOpenMatch(call: Call): Promise<Listed & Pick<Friendly, 'record'>> {
  const friendly = await friendlyIn(call);
  if (call.caller.team?.id !== friendly.teamId) throw refuse(call.caller, "This is another team's match.");
  if (friendly.status !== 'open') throw notYourTurn();
  return friendly;
}

async function friendlyIn({ db, params: { key } }: Call): Promise<Listed & Pick<Friendly, 'record'>> {
  if (!/^\w+$/.test(key)) throw notFound('match');
  return found(
    await db.friendly.findUnique({ where: { key }, include: WITH_TEAMS, omit: { draft: true } }),
    'match',
  );
}

/** That one, or else the newest. */
async function acceptedUpload({ db }: Call, teamId: number, id?: number): Promise<number> {
  const upload = await db.submission.findFirst({
    where: { id, teamId, status: 'accepted' },
    orderBy: { id: 'desc' },
    select: { id: true },
  });
  if (upload !== null) return upload.id;
  throw new HttpError(
    409,
    'no-upload',
    id === undefined ? 'Your team has no accepted upload yet.' : 'That is not one of your accepted uploads.',
  );
}
