// The friendlies that a team asks for, and then waits for.
import { randomInt } from 'node:crypto';
import type { Branch, FriendlyView } from '#api/matches.ts';
import type { Game, Seat } from '#core/game/game.ts';
import { advance, explainRefusal, movesOf, sightOf } from '#core/game/progress.ts';
import { LIMITS } from '#core/limits.ts';
import { openingOf, playsBefore } from '#core/match/branch.ts';
import { REQUESTED, statusByHand } from '#core/match/friendly.ts';
import { faultsOf, inSeatOrder, type MatchRecord, RESIGNED } from '#core/match/record.ts';
import { replayMoves } from '#core/match/replay.ts';
import { type MatchPlan, Scoresheet } from '#core/match/scoresheet.ts';
import { makeSecret } from '#core/match/secret.ts';
import { everySeat, makeMatchSettings } from '#core/match/settings.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import { type Contest, type Match, type Transaction, withContestLock } from '#store/database.ts';
import { findEntries } from '#store/entries.ts';
import { gameOf, PLAYING_REFERENCE } from '../contests/contests.ts';
import type { Call } from '../http/call.ts';
import { refuse } from '../http/caller.ts';
import { httpError } from '../http/errors.ts';
import { replaying } from '../judging/replaying.ts';
import {
  columnsOf,
  contestOfFriendly,
  type NewFriendly,
  type NewParticipant,
  ownSeatOf,
  taskOf,
  viewFriendly,
  writeFriendlies,
} from './friendlies.ts';

const HOUR_MS = 3_600_000;

/** Where a friendly starts. What is left out is as in one of the contest's matches. */
export interface Start extends Partial<Pick<MatchPlan, 'seed' | 'secret' | 'opening' | 'openingFaults'>> {
  readonly settings?: Branch['settings'];
}

/** The position of an earlier match after that many turns. With its seed, a strategy that played it repeats its random choices. */
export function startFrom(game: Game, record: MatchRecord, turn: number): Start {
  if (record.gameVersion !== game.version) throw httpError(409, 'rules-changed');
  const { moveMs: _, ...settings } = record.settings;
  const replay = replayMoves(game, {
    ...record,
    settings: makeMatchSettings(game, settings),
    faults: faultsOf(record),
  });
  if (turn > replay.turns.length) throw httpError(400, 'invalid-request.turn', { last: replay.turns.length });
  return { settings, seed: record.seed, secret: record.secret, ...openingOf(playsBefore(replay, turn)) };
}

export function openSheet(
  call: Call,
  contest: Contest,
  { settings: chosen, seed = randomInt(2 ** 31), secret = makeSecret(), ...opening }: Start = {},
): Scoresheet {
  const { game } = gameOf(call, contest);
  const settings = makeMatchSettings(game, { ...settingsOf(contest), ...chosen });
  const players = everySeat(settings).map(() => '');
  const sheet = new Scoresheet(game, players, { settings, secret, seed, ...opening });
  if (sheet.toMove === null) throw httpError(400, 'invalid-request.match-over');
  return sheet;
}

/** A house strategy or a reference, by its name. */
export async function namedParticipant(call: Call, contest: Contest, name: string): Promise<NewParticipant> {
  const { house } = gameOf(call, contest);
  if (house.has(name)) return { kind: 'house', house: name };
  const references = await call.db.team.findMany({ where: { contestId: contest.id, ...PLAYING_REFERENCE } });
  const reference = references.find((each) => each.name === name);
  if (reference !== undefined) return uploadParticipant(call, reference.id);
  const names = [...house.keys(), ...references.map((each) => each.name)];
  throw httpError(400, 'invalid-request.house', { names: names.join(', ') });
}

/** Finds the team's accepted upload with that id, or its entry if no id is given. */
export async function uploadParticipant({ db }: Call, teamId: number, id?: number): Promise<NewParticipant> {
  const [entry] = await findEntries(db, { id: teamId }, { cutOff: id });
  if (entry !== undefined && entry.submissionId === (id ?? entry.submissionId))
    return { kind: 'upload', ...entry };
  throw httpError(409, id === undefined ? 'no-upload' : 'no-upload.other');
}

interface Requested extends Omit<NewFriendly, 'owner' | 'seats'> {
  readonly owner: NewParticipant;
  readonly seat: Seat;
  /** It has every other seat. A game for one never asks for it. */
  opponent(): Promise<NewParticipant>;
}

export async function requestFriendly(
  call: Call,
  contest: Contest,
  wanted: Requested,
): Promise<FriendlyView> {
  const { players, faults = [] } = wanted.record;
  if (wanted.seat >= players.length || faults.some(({ seat }) => seat === wanted.seat))
    throw httpError(400, 'invalid-request.seat');
  const data = players.length === 1 ? [wanted.owner] : [wanted.owner, await wanted.opponent()];
  const [friendly] = await withContestLock(call.db, contest.id, async (tx) => {
    await requireQuota(tx, Number(wanted.owner.teamId));
    const [owner, opponent] = await tx.participant.createManyAndReturn({ data });
    return writeFriendlies(tx, contest.id, [
      { ...wanted, owner, seats: inSeatOrder({ seats: players.length }, wanted.seat, owner, opponent) },
    ]);
  });
  call.dispatcher.wake();
  return viewFriendly(call, contest, friendly);
}

/**
 * Takes the person's turn in a match by hand. `act` gives the record after it, and whose move it then is.
 * Of two teammates who act at once, the later is refused.
 */
export async function takeTurn(
  call: Call,
  friendly: Match,
  act: (record: MatchRecord, contest: Contest) => { record: MatchRecord; toMove: Seat | null },
): Promise<FriendlyView> {
  const { db, caller } = call;
  const { teamId } = await db.participant.findUniqueOrThrow({ where: { id: Number(friendly.ownerId) } });
  if (caller.team?.id !== teamId) throw refuse(caller, 'forbidden.match');
  if (friendly.status !== 'open') throw httpError(409, 'not-your-turn');
  const contest = await contestOfFriendly(db, friendly);
  const before: MatchRecord = JSON.parse(String(friendly.record));
  const { record, toMove } = await replaying(before.moves.length, () => act(before, contest));

  const played = await withContestLock(db, contest.id, async (tx) => {
    if (record.reason !== RESIGNED) await requireQuota(tx, Number(teamId));
    const [match] = await tx.match.updateManyAndReturn({
      where: { id: friendly.id, status: 'open', record: friendly.record },
      data: { ...columnsOf(record), status: statusByHand(toMove, ownSeatOf(friendly)) },
    });
    if (match === undefined) throw httpError(409, 'not-your-turn');
    if (match.status === 'waiting') await tx.task.create({ data: taskOf(match, contest.id, teamId) });
    return match;
  });
  call.dispatcher.wake();
  return viewFriendly(call, contest, played);
}

async function requireQuota(tx: Transaction, teamId: number): Promise<void> {
  if (
    (await tx.task.count({ where: { kind: 'request', teamId, stuck: false } })) >=
    LIMITS.waitingRequestsPerTeam
  )
    throw httpError(429, 'rate-limited.waiting-requests', { count: LIMITS.waitingRequestsPerTeam });
  const { _sum } = await tx.match.aggregate({
    where: {
      owner: { teamId },
      purpose: { in: [...REQUESTED] },
      changedAt: { gt: new Date(Date.now() - HOUR_MS) },
    },
    _sum: { judgedMs: true },
  });
  if ((_sum.judgedMs ?? 0) >= LIMITS.requestedPerTeamPerHourMs)
    throw httpError(429, 'quota', { count: LIMITS.requestedPerTeamPerHourMs / 60_000 });
}

/** A human's illegal move is refused, and loses nothing. */
export function playByHand(
  game: Game,
  record: MatchRecord,
  { move, turn }: { move: string; turn: number },
): Scoresheet {
  const sheet = Scoresheet.resume(game, record);
  const { rules, progress, toMove } = sheet;
  if (movesOf(sightOf(rules, progress, Number(toMove))).length !== turn)
    throw httpError(409, 'not-your-turn');
  const next = advance(rules, progress, move);
  if (typeof next === 'string') throw httpError(400, 'illegal-move', { text: explainRefusal(move, next) });
  sheet.enter({ move, cpuMs: 0, log: '' });
  return sheet;
}
