// A friendly is a match outside any tournament. It is played for one team, and opened by its key.

import type { FriendlySummary, FriendlyView } from '#api/matches.ts';
import { readStored } from '#api/messages/message.ts';
import type { Seat } from '#core/game/game.ts';
import type { StrategyFile } from '#core/game/loaded-game.ts';
import { extensionOf } from '#core/languages.ts';
import type { MatchStatus, Purpose } from '#core/match/friendly.ts';
import { type MatchRecord, type Result, redact, UNFINISHED } from '#core/match/record.ts';
import type { Contest, Database, Match, Participant, Prisma, Transaction } from '#store/database.ts';
import { PRIORITY } from '#store/tasks.ts';
import { makeFriendlyKey } from '#store/tokens.ts';
import type { Call } from '../http/call.ts';
import { replaying } from '../judging/replaying.ts';
import { conceal } from './conceal.ts';
import { resultOf } from './matches.ts';
import { namesOf, readableSeats, readSeats, type Seated } from './participants.ts';

/** Who is to sit in a seat. */
export type NewParticipant = Omit<Prisma.ParticipantCreateManyInput, 'id'>;

export interface NewFriendly {
  readonly purpose: Purpose;
  readonly owner: Participant;
  /** In a game for one, the owner may also have a match played by whoever it is compared with. */
  readonly seats: readonly Participant[];
  readonly record: MatchRecord;
  readonly status?: MatchStatus;
  readonly draft?: StrategyFile;
}

/** Writes friendlies into their owners' series, each with a task if it waits for a worker. */
export async function writeFriendlies(
  tx: Transaction,
  contestId: number,
  friendlies: readonly NewFriendly[],
): Promise<Match[]> {
  const matches = await tx.match.createManyAndReturn({
    data: friendlies.map(({ purpose, owner, seats, record, status }) => ({
      ...columnsOf(record),
      purpose,
      status,
      key: makeFriendlyKey(),
      seriesId: owner.seriesId,
      ownerId: owner.id,
      seats: seats.map(({ id }) => id),
    })),
  });
  const tasks = matches.flatMap((match, index) => {
    const { owner, draft } = friendlies[index];
    return match.status === 'waiting'
      ? {
          ...taskOf(match, contestId, owner.teamId),
          draft: draft && new Uint8Array(draft.bytes),
          draftExtension: draft && extensionOf(draft.fileName),
        }
      : [];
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
export function columnsOf(
  record: MatchRecord,
): Pick<Match, 'record' | 'reason' | 'changedAt' | keyof Result> {
  return {
    record: JSON.stringify(record),
    winner: record.winner,
    ranks: [...(record.ranks ?? [])],
    scores: [...(record.scores ?? [])],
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
  const sides = seats.map(({ kind, name, version }) => ({
    kind,
    name,
    ...(kind === 'upload' && { version }),
  }));
  return {
    key: String(friendly.key),
    purpose: friendly.purpose as Purpose,
    status: friendly.status,
    seat: ownSeatOf(friendly),
    sides,
    ...resultOf(friendly),
    reason: friendly.reason ?? UNFINISHED,
    changedAt: friendly.changedAt.toISOString(),
  };
}

export function ownSeatOf({ seats, ownerId }: Pick<Match, 'seats' | 'ownerId'>): Seat {
  return Math.max(0, seats.indexOf(Number(ownerId)));
}

export function contestOfFriendly(db: Database, { ownerId }: Pick<Match, 'ownerId'>): Promise<Contest> {
  return db.contest.findFirstOrThrow({
    where: { teams: { some: { participants: { some: { id: Number(ownerId) } } } } },
  });
}

/** A friendly, without the logs that this caller may not read. */
export async function viewFriendly(
  { db, caller, dispatcher, games }: Call,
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
  const record = { ...redact(JSON.parse(String(friendly.record)), readable), players: namesOf(seats) };
  const { text, said } = readStored(readable.includes(summary.seat) ? friendly.message : '');
  return {
    ...summary,
    contest: contest.slug,
    isOwn: caller.team?.id === seats[summary.seat].teamId,
    ...(record.format === 2 && friendly.status !== 'finished'
      ? await replaying(record.moves.length, () => conceal(games.get(contest.game)?.game, record, summary))
      : { record }),
    message: text,
    said,
    // The task is read after the match, and may have ended in between.
    place: isWaiting && task === null && friendly.seriesId === null ? 0 : dispatcher.requests.placeOf(task),
    stuck: task?.stuck ?? false,
    forgotten: friendly.forgotten,
  };
}
