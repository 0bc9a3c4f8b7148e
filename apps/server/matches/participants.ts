import type { Side } from '#api/matches.ts';
import type { Seat } from '#core/game/game.ts';
import { lookUp } from '#core/ids.ts';
import type { Match, Participant, Prisma, Transaction } from '#store/database.ts';
import type { Caller } from '../http/caller.ts';

/** A participant, as a page names it. */
export interface Seated extends Side, Pick<Participant, 'id' | 'teamId'> {}

/** Reads the participants of these matches, and gives a function that lists one match's in seat order. */
export async function readSeats(
  db: Transaction,
  matches: readonly Pick<Match, 'seats'>[],
): Promise<(match: Pick<Match, 'seats'>) => Seated[]> {
  const ids = [...new Set(matches.flatMap(({ seats }) => seats))];
  // A team's uploads count from 1, the rejected ones too.
  const rows =
    ids.length === 0
      ? []
      : await db.$queryRaw<Seated[]>`
    SELECT p.id, p.kind::text, p."teamId", coalesce(team.name, p.house) AS name,
      (SELECT count(*)::int FROM "Submission" WHERE "teamId" = p."teamId" AND id <= p."submissionId") AS version
    FROM "Participant" p LEFT JOIN "Team" team ON team.id = p."teamId" WHERE p.id = ANY(${ids}::int[])`;
  const byId = new Map(rows.map((row) => [row.id, row]));
  return ({ seats }) => seats.map((id) => lookUp(byId, id));
}

export function namesOf(seats: readonly Seated[]): string[] {
  return seats.map(({ name }) => name);
}

/** The seats whose logs and stack traces this caller may read. */
export function readableSeats({ isOrganizer, team }: Caller, seats: readonly Seated[]): Seat[] {
  return [...seats.keys()].filter((seat) => isOrganizer || (team !== null && team.id === seats[seat].teamId));
}

/** The matches of a series that a team plays, or with two ids the matches of their pairing. */
export async function playedBy(
  tx: Transaction,
  seriesId: number,
  teamIds: readonly number[],
): Promise<Prisma.MatchWhereInput> {
  if (teamIds.length === 0) return { seriesId };
  const entries = await tx.participant.findMany({ where: { seriesId, teamId: { in: [...teamIds] } } });
  const ids = teamIds.map((teamId) => entries.find((entry) => entry.teamId === teamId)?.id ?? 0);
  return { seriesId, seats: { hasEvery: ids } };
}
