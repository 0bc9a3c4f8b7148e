// A friendly is a match outside any tournament. It is played for one team, and opened by its key.

import type { FriendlySummary, FriendlyView } from '#api/matches.ts';
import { readStored } from '#api/messages/message.ts';
import type { Seat } from '#core/game/game.ts';
import type { MatchStatus, Purpose } from '#core/match/friendly.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { inSeatOrder, redact, UNFINISHED } from '#core/match/record.ts';
import type { Contest, Database, Match, Participant, Prisma, Transaction } from '#store/database.ts';
import { PRIORITY } from '#store/tasks.ts';
import { makeFriendlyKey } from '#store/tokens.ts';
import type { Call } from '../http/call.ts';
import type { Seated } from './participants.ts';
import { namesOf, readableSeats, readSeats } from './participants.ts';

/** Who is to sit in a seat. */
export type NewParticipant = Omit<Prisma.ParticipantCreateManyInput, 'id'>;

export interface NewFriendly {
  readonly purpose: Purpose;
  readonly owner: Participant;
  readonly opponent: Participant;
  /** The owner's seat. */
  readonly seat: number;
  readonly record: MatchRecord;
  readonly status?: MatchStatus;
  readonly draft?: Uint8Array<ArrayBuffer>;
}

/** Writes friendlies into their owners' series, each with a task if it waits for a worker. */
export async function writeFriendlies(
  tx: Transaction,
  contestId: number,
  friendlies: readonly NewFriendly[],
): Promise<Match[]> {
  const matches = await tx.match.createManyAndReturn({
    data: friendlies.map(({ purpose, owner, opponent, seat, record, status }) => ({
      ...columnsOf(record),
      purpose,
      status,
      key: makeFriendlyKey(),
      seriesId: owner.seriesId,
      ownerId: owner.id,
      seats: inSeatOrder(seat, owner.id, opponent.id),
    })),
  });
  const tasks = matches.flatMap((match, index) => {
    const { owner, draft } = friendlies[index];
    return match.status === 'waiting' ? { ...taskOf(match, contestId, owner.teamId), draft } : [];
  });
  await tx.task.createMany({ data: tasks });
  return matches;
}

/** A friendly in a series is practice. A person is waiting for any other. */
export function taskOf(
  { id: matchId, seriesId }: Match,
  contestId: number,
  teamId: number | null,
): Prisma.TaskCreateManyInput {
  const isRequest = seriesId === null;
  const priority = isRequest ? PRIORITY.urgent : PRIORITY.practice;
  return { kind: isRequest ? 'request' : 'practice', priority, matchId, contestId, seriesId, teamId };
}

/** The columns that follow from a record. */
export function columnsOf(record: MatchRecord): Pick<Match, 'record' | 'winner' | 'reason' | 'changedAt'> {
  return {
    record: JSON.stringify(record),
    winner: record.winner,
    reason: record.reason,
    changedAt: new Date(),
  };
}

export async function summarizeFriendlies(
  db: Transaction,
  friendlies: readonly Omit<Match, 'record'>[],
): Promise<FriendlySummary[]> {
  const seatsOf = await readSeats(db, friendlies);
  return friendlies.map((friendly) => summarize(friendly, seatsOf(friendly)));
}

function summarize(friendly: Omit<Match, 'record'>, seats: readonly Seated[]): FriendlySummary {
  const [first, second] = seats.map(({ kind, name, version }) => ({
    kind,
    name,
    ...(kind === 'upload' && { version }),
  }));
  return {
    key: String(friendly.key),
    purpose: friendly.purpose as Purpose,
    status: friendly.status,
    seat: ownSeatOf(friendly),
    sides: [first, second],
    winner: friendly.winner as Seat | null,
    reason: friendly.reason ?? UNFINISHED,
    changedAt: friendly.changedAt.toISOString(),
  };
}

export function ownSeatOf({ seats, ownerId }: Pick<Match, 'seats' | 'ownerId'>): Seat {
  return seats.indexOf(Number(ownerId)) as Seat;
}

export function contestOfFriendly(db: Database, { ownerId }: Match): Promise<Contest> {
  return db.contest.findFirstOrThrow({
    where: { teams: { some: { participants: { some: { id: Number(ownerId) } } } } },
  });
}

/** A friendly, without the logs that this caller may not read. */
export async function viewFriendly(
  { db, caller, dispatcher }: Call,
  contest: Contest,
  friendly: Match,
): Promise<FriendlyView> {
  const seats = (await readSeats(db, [friendly]))(friendly);
  const summary = summarize(friendly, seats);
  const readable = readableSeats(caller, seats);
  const isWaiting = friendly.status === 'waiting';
  const task = isWaiting
    ? await db.task.findUnique({ where: { matchId: friendly.id }, omit: { draft: true } })
    : null;
  const { text, said } = readStored(readable.includes(summary.seat) ? friendly.message : '');
  return {
    ...summary,
    contest: contest.slug,
    isOwn: caller.team?.id === seats[summary.seat].teamId,
    record: { ...redact(JSON.parse(String(friendly.record)), readable), players: namesOf(seats) },
    message: text,
    said,
    // The task is read after the match, and may have ended in between.
    place: isWaiting && task === null && friendly.seriesId === null ? 0 : dispatcher.line.placeOf(task),
    stuck: task?.stuck ?? false,
    forgotten: friendly.forgotten,
  };
}
