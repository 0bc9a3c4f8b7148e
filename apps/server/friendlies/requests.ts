// What a team asks for, and then waits for.
import { randomInt } from 'node:crypto';
import { z } from 'zod';
import type { FriendlyView } from '#core/api.ts';
import { InputError } from '#core/errors.ts';
import type { Game } from '#core/game/game.ts';
import { advance, explainRefusal } from '#core/game/progress.ts';
import { LIMITS } from '#core/limits.ts';
import { REQUESTED } from '#core/match/friendly.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { Scoresheet } from '#core/match/scoresheet.ts';
import { makeMatchSettings } from '#core/match/settings.ts';
import { type Contest, type Prisma, type Transaction, withContestLock } from '#store/database.ts';
import { columnsOf } from '#store/friendlies.ts';
import { makeFriendlyKey } from '#store/tokens.ts';
import { gameOf } from '../contests/contests.ts';
import { matchSettingsSchema, settingsOf } from '../contests/settings.ts';
import { HttpError } from '../http/errors.ts';
import type { Call } from '../http/route.ts';
import { viewFriendly, WITH_TEAMS } from './friendlies.ts';

const HOUR_MS = 3_600_000;

/** Where a friendly starts. With nothing given, at the start of one of the contest's matches. */
export const branchSchema = z.strictObject({
  moves: z.array(z.string()).default([]),
  settings: matchSettingsSchema.omit({ moveMs: true }).optional(),
  seed: z.int().min(0).optional(),
});

export function openSheet(
  call: Call,
  contest: Contest,
  { moves, settings: chosen, seed }: z.infer<typeof branchSchema>,
): Scoresheet {
  const { game } = gameOf(call, contest);
  const settings = makeMatchSettings(game, { ...settingsOf(contest), ...chosen });
  const sheet = new Scoresheet(game, ['', ''], {
    settings,
    seed: seed ?? randomInt(2 ** 31),
    opening: moves,
  });
  if (sheet.toMove === null) throw new InputError('The match is over in that position. Go back a move.');
  return sheet;
}

export function requireHouse(call: Call, contest: Contest, name: string): string {
  const { house } = gameOf(call, contest);
  if (house.has(name)) return name;
  throw new InputError(`There is no such house strategy. They are ${[...house.keys()].join(', ')}.`);
}

type Wanted = Omit<Prisma.FriendlyUncheckedCreateInput, 'key' | 'record'>;

export async function requestFriendly(
  call: Call,
  contest: Contest,
  sheet: Scoresheet,
  wanted: Wanted,
): Promise<FriendlyView> {
  const friendly = await withContestLock(call.db, contest.id, async (tx) => {
    await requireQuota(tx, wanted.teamId);
    const data = { ...wanted, ...columnsOf(sheet.toRecord()), key: makeFriendlyKey() };
    return tx.friendly.create({ data, include: WITH_TEAMS });
  });
  call.dispatcher.wake();
  call.response.status(202);
  return viewFriendly(call, friendly);
}

export async function requireQuota(tx: Transaction, teamId: number): Promise<void> {
  const own = { teamId, purpose: { in: [...REQUESTED] } };
  if (
    (await tx.friendly.count({ where: { ...own, status: 'waiting', stuck: false } })) >=
    LIMITS.waitingRequestsPerTeam
  ) {
    throw new HttpError(
      429,
      'rate-limited',
      `Your team has ${LIMITS.waitingRequestsPerTeam} requests waiting for the judge. Wait for one, then try again.`,
    );
  }
  const recent = { ...own, changedAt: { gt: new Date(Date.now() - HOUR_MS) } };
  const { _sum } = await tx.friendly.aggregate({ where: recent, _sum: { judgedMs: true } });
  if ((_sum.judgedMs ?? 0) >= LIMITS.requestedPerTeamPerHourMs) {
    throw new HttpError(
      429,
      'quota',
      `Your team has used its ${LIMITS.requestedPerTeamPerHourMs / 60_000} minutes of judging for this hour. You can still upload, and the kit has no limit.`,
    );
  }
}

/** A human's illegal move is refused, and loses nothing. */
export function playByHand(game: Game, record: MatchRecord, move: string): Scoresheet {
  const sheet = Scoresheet.resume(game, record);
  const next = advance(game.rules(record.settings.rules), sheet.progress, move);
  if (typeof next === 'string') throw new HttpError(400, 'illegal-move', explainRefusal(move, next));
  sheet.enter({ move, cpuMs: 0, log: '' });
  return sheet;
}
