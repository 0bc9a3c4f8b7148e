import { isDeepStrictEqual } from 'node:util';
import { type EntryIndex, lookUp, type ParticipantId } from '#core/ids.ts';
import type { Result } from '#core/match/record.ts';
import { CrossTable } from '#core/ranking/cross-table.ts';
import { Evidence } from '#core/ranking/evidence.ts';
import { type Batch, countDrawn, countEntries, type TournamentPlan } from '#core/ranking/formats/format.ts';
import { FORMATS } from '#core/ranking/formats/index.ts';
import type { Transaction } from '#store/database.ts';
import type { LinedUp } from './lineup.ts';
import { readBatches, type Tournament } from './tournaments.ts';

/** A longer query would hold up the embedded database, which answers one at a time. */
const PAGE = 2000;

/** The result of a match between these participants. */
export interface SeatedResult extends Result {
  readonly seats: readonly ParticipantId[];
}

function disqualifiedIn(lineup: readonly LinedUp[]): number[] {
  return [...lineup.keys()].filter((entry) => lineup[entry].isDisqualified);
}

/** All that a tournament's results add up to. Each result is read once. */
export class Tally {
  readonly results: CrossTable;
  readonly evidence: Evidence;
  batches: readonly Batch[] = [];
  counted = 0;
  distinct = 0;
  readonly #plan: TournamentPlan;
  readonly #revision: number;
  readonly #indexes: ReadonlyMap<ParticipantId, EntryIndex>;

  constructor(plan: TournamentPlan, lineup: readonly LinedUp[], { revision }: Tournament) {
    this.results = new CrossTable(lineup.length, disqualifiedIn(lineup));
    this.evidence = new Evidence(plan);
    this.#plan = plan;
    this.#revision = revision;
    this.#indexes = new Map(lineup.map(({ id }, index) => [id, index]));
  }

  /** A database goes back in time with a restore, or with a crash that lost writes. */
  isOutOfDate(lineup: readonly LinedUp[], { revision, matchesDone, matchesWritten }: Tournament): boolean {
    const wentBack =
      matchesDone < this.counted ||
      (this.batches.length > 0 && matchesWritten <= countDrawn(this.batches.slice(0, -1)));
    const hasSameEntries =
      lineup.length === countEntries(this.#plan) &&
      isDeepStrictEqual(disqualifiedIn(lineup), this.results.disqualified);
    return wentBack || revision !== this.#revision || !hasSameEntries;
  }

  /** Reads up to exactly `matchesDone` results, so that the standings agree with the progress shown. */
  async catchUp(db: Transaction, { seriesId, matchesDone, matchesWritten }: Tournament): Promise<void> {
    const { pairings } = FORMATS[this.#plan.format];
    if (pairings && countDrawn(this.batches) < matchesWritten)
      for (const batch of await readBatches(db, seriesId, this.batches.length))
        if (countDrawn(this.batches) < matchesWritten) this.batches = [...this.batches, batch];
    while (this.counted < matchesDone) {
      const last = Math.min(this.counted + PAGE, matchesDone);
      const rows = await db.$queryRaw<(SeatedResult & { luck: number; isRepeat: boolean })[]>`
        SELECT seats, winner, ranks, scores, hashtext(opening::text || coalesce(secret, '')) AS luck, EXISTS (
          SELECT 1 FROM "Match" twin
          WHERE twin.seats = m.seats AND twin."movesHash" = m."movesHash" AND twin.secret IS NOT DISTINCT FROM m.secret
            AND twin."originalId" IS NULL AND twin."finishOrder" < m."finishOrder"
        ) AS "isRepeat"
        FROM "Match" m WHERE "seriesId" = ${seriesId} AND "finishOrder" > ${this.counted} AND "finishOrder" <= ${last}
        ORDER BY "finishOrder"`;
      for (const row of rows) {
        const seats = this.#entriesIn(row);
        this.results.add(seats, row);
        if (pairings || !this.results.hasDisqualified(seats))
          this.evidence.add(seats, row, row.luck, row.isRepeat);
        if (!row.isRepeat) this.distinct++;
      }
      this.counted = last;
    }
  }

  /** A copy of the results, with some of them replaced. */
  replacing(changes: readonly { before: SeatedResult; after: SeatedResult }[]): CrossTable {
    const results = this.results.copy();
    for (const { before, after } of changes) {
      results.add(this.#entriesIn(before), before, -1);
      results.add(this.#entriesIn(after), after);
    }
    return results;
  }

  #entriesIn({ seats }: SeatedResult): EntryIndex[] {
    return seats.map((id) => lookUp(this.#indexes, id));
  }
}
