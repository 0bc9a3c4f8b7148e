// The matches of tournaments, as the API shows them.

import type { MatchSummary, MatchView } from '#api/matches.ts';
import { type MatchRecord, type Result, redact } from '#core/match/record.ts';
import type { Database, Match, Transaction } from '#store/database.ts';
import type { Caller } from '../http/caller.ts';
import { found } from '../http/errors.ts';
import type { Seated } from './participants.ts';
import { namesOf, readableSeats, readSeats } from './participants.ts';

/** What to read of a match to summarize it. */
export const SUMMARY = {
  id: true,
  round: true,
  seats: true,
  finishOrder: true,
  winner: true,
  reason: true,
  ranks: true,
  scores: true,
} as const;

/** A row has an empty list where its record has none. */
export function resultOf({ winner, ranks, scores }: Pick<Match, keyof Result>): Result {
  return { winner, ...(ranks.length > 0 && { ranks }), ...(scores.length > 0 && { scores }) };
}

function whoPlays(seats: readonly Seated[]): Pick<MatchSummary, 'players' | 'teamIds'> {
  return { players: namesOf(seats), teamIds: seats.map(({ teamId }) => teamId ?? 0) };
}

export async function summarizeMatches(
  db: Transaction,
  matches: readonly Pick<Match, keyof typeof SUMMARY>[],
): Promise<MatchSummary[]> {
  const seatsOf = await readSeats(db, matches);
  return matches.map((match) => ({
    id: match.id,
    round: match.round,
    ...whoPlays(seatsOf(match)),
    ...resultOf(match),
    reason: String(match.reason),
  }));
}

/** The record as this caller may see it. The route must check the seal. */
export async function viewMatch(
  db: Database,
  caller: Caller,
  match: Match,
): Promise<Omit<MatchView, 'contest' | 'tournament'>> {
  const record: MatchRecord = JSON.parse(found(match.record, 'not-found.finished-match'));
  const seats = (await readSeats(db, [match]))(match);
  const earlier = await db.match.findMany({
    where: { originalId: match.id, series: { rejudge: { status: 'applied' } } },
    select: { id: true },
    orderBy: { id: 'asc' },
  });
  return {
    ...redact(record, readableSeats(caller, seats)),
    ...whoPlays(seats),
    ...(match.originalId !== null && { countsInstead: match.originalId }),
    ...(earlier.length > 0 && { earlierResults: earlier.map(({ id }) => id) }),
    ...(caller.isOrganizer && (await viewWorker(db, match))),
  };
}

async function viewWorker(
  db: Database,
  { worker, workerLinkId: id }: Match,
): Promise<Pick<MatchView, 'worker' | 'workerLink'>> {
  const link = id === null ? null : await db.workerLink.findUnique({ where: { id } });
  return {
    ...(worker !== null && { worker }),
    ...(link !== null && { workerLink: { id: link.id, name: link.name } }),
  };
}
