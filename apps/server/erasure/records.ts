// A record names each player by its team or, in a check, by its file. Its faults and logs name that player's files.
import type { MatchRecord } from '#core/match/record.ts';
import type { Database } from '#store/database.ts';
import { inBatches } from '../matches/batches.ts';
import type { Scrub } from './scrub.ts';

const BATCH = 200;

export interface Renaming {
  readonly teamId: number;
  /** The name that the team is to have. Older records have another if it `wasRenamed`. */
  readonly name: string;
  readonly wasRenamed: boolean;
  /** For each of its uploads whose files get new names, a function that puts those into a text. */
  readonly paths: ReadonlyMap<number, Scrub>;
}

interface Row {
  readonly id: number;
  readonly seats: number[];
  readonly record: string;
}

/** Rewrites the records of a team's matches, or of those that have changed `since` then. */
export async function rewriteRecords(db: Database, renaming: Renaming, since = new Date(0)): Promise<void> {
  const { teamId, name, wasRenamed, paths } = renaming;
  if (!wasRenamed && paths.size === 0) return;
  const participants = await db.participant.findMany({
    where: { teamId, ...(!wasRenamed && { submissionId: { in: [...paths.keys()] } }) },
  });
  const own = new Map(participants.map(({ id, submissionId }) => [id, paths.get(Number(submissionId))]));
  const matches = await db.$queryRaw<{ id: number; bytes: number }[]>`
    SELECT id, octet_length(record) AS bytes FROM "Match"
    WHERE seats && ${[...own.keys()]}::int[] AND record IS NOT NULL AND "changedAt" >= ${since}`;

  for (const ids of inBatches(matches, BATCH)) {
    const rows = await db.$queryRaw<
      Row[]
    >`SELECT id, seats, record FROM "Match" WHERE id = ANY(${ids}::int[])`;
    const changed = rows
      .map((row) => ({ ...row, next: JSON.stringify(rename(JSON.parse(row.record), row.seats)) }))
      .filter(({ record, next }) => next !== record);
    // A record that has been played on meanwhile is left to the next pass.
    if (changed.length > 0)
      await db.$executeRaw`
        UPDATE "Match" m SET record = new.next
        FROM unnest(${changed.map(({ id }) => id)}::int[], ${changed.map(({ record }) => record)}::text[],
          ${changed.map(({ next }) => next)}::text[]) AS new(id, record, next)
        WHERE m.id = new.id AND m.record = new.record`;
  }
  // A digest quotes its fault's message. It is made again from the new record.
  await db.digest.deleteMany({ where: { submissionId: { in: [...paths.keys()] } } });

  function rename(record: MatchRecord, seats: readonly number[]): MatchRecord {
    const of = (seat: number, text: string): string => own.get(seats[seat])?.(text) ?? text;
    const { players, detail, faults, logs } = record;
    return {
      ...record,
      // A friendly has no names in its record.
      players: players.map((player, seat) => (player !== '' && own.has(seats[seat]) ? name : player)),
      detail: seats.reduce((text, _, seat) => of(seat, text), detail),
      ...(faults && { faults: faults.map((fault) => ({ ...fault, detail: of(fault.seat, fault.detail) })) }),
      logs: logs.map((log, decision) => of(record.seats[decision], log)),
    };
  }
}
