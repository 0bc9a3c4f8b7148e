import { LRUCache } from 'lru-cache';
import type { CrossTableView, TournamentView } from '#core/api.ts';
import { CrossTable } from '#core/cross-table.ts';
import type { Seat } from '#core/game.ts';
import { awardPoints } from '#core/points.ts';
import { rankTeams } from '#core/standings.ts';
import type { Database } from '#store/database.ts';
import { found } from '../http/errors.ts';
import { summarize } from './summary.ts';

export interface Snapshot {
  readonly view: TournamentView;
  crossTable(): CrossTableView;
}

/** One tournament's standings, derived from its match rows. It reads each result only once. */
class Scoreboard {
  readonly #db: Database;
  readonly #id: number;
  #table = new CrossTable(0);
  #counted = 0;
  #reading: Promise<unknown> = Promise.resolve();
  #next: Promise<Snapshot> | undefined;

  constructor(db: Database, id: number) {
    this.#db = db;
    this.#id = id;
  }

  /** Never older than the call. All who ask during one reading share the next. */
  read(): Promise<Snapshot> {
    if (this.#next === undefined) {
      this.#next = this.#reading.then(() => {
        this.#next = undefined;
        return this.#refresh();
      });
      this.#reading = this.#next.catch(() => {});
    }
    return this.#next;
  }

  async #refresh(): Promise<Snapshot> {
    const db = this.#db;
    const tournamentId = this.#id;
    const siblings = await db.tournament.findMany({
      where: { contest: { tournaments: { some: { id: tournamentId } } } },
      include: { contest: { select: { slug: true } } },
    });
    const tournament = found(
      siblings.find(({ id }) => id === tournamentId),
      'tournament',
    );
    const teams = await db.$queryRaw<{ id: number; name: string; entryId: number | null }[]>`
      SELECT team.id, team.name, e.id AS "entryId"
      FROM "Team" team LEFT JOIN "Entry" e ON e."teamId" = team.id AND e."tournamentId" = ${tournamentId}
      WHERE team."contestId" = ${tournament.contestId} AND team.id <= ${tournament.lastTeamId}
      ORDER BY team.id`;
    const hasEntries = tournament.matchesTotal > 0;
    const entered = hasEntries ? teams.filter(({ entryId }) => entryId !== null) : [];
    await this.#count(
      entered.map(({ entryId }) => entryId),
      tournament.matchesDone,
    );

    const names = entered.map(({ name }) => name);
    const standings = rankTeams(names, this.#table);
    const earnsPoints = tournament.kind === 'saturday' && tournament.status !== 'cancelled';
    return {
      view: {
        ...summarize(tournament, siblings),
        contest: tournament.contest.slug,
        standings: earnsPoints ? awardPoints(standings) : standings,
        absent: hasEntries ? teams.filter(({ entryId }) => entryId === null).map(({ name }) => name) : [],
      },
      crossTable: () => {
        const order = standings.map(({ team }) => names.indexOf(team));

        return {
          teams: order.map((a) => names[a]),
          teamIds: order.map((a) => entered[a].id),
          ...this.#table.inOrder(order),
        };
      },
    };
  }

  /** Brings the table up to exactly `matchesDone` results, so that it agrees with the progress shown. */
  async #count(entryIds: (number | null)[], matchesDone: number): Promise<void> {
    // The second case is a database that went back in time: a restore, or a crash that lost writes.
    if (this.#table.totals.length !== entryIds.length || matchesDone < this.#counted) {
      this.#table = new CrossTable(entryIds.length);
      this.#counted = 0;
    }
    if (matchesDone === this.#counted) return;
    const results = await this.#db.match.groupBy({
      by: ['firstId', 'secondId', 'winner'],
      where: { tournamentId: this.#id, finishOrder: { gt: this.#counted, lte: matchesDone } },
      _count: true,
    });
    for (const { firstId, secondId, winner, _count } of results) {
      this.#table.add([entryIds.indexOf(firstId), entryIds.indexOf(secondId)], winner as Seat | null, _count);
    }
    this.#counted = matchesDone;
  }
}

export class Scoreboards {
  readonly #boards: LRUCache<number, Scoreboard>;

  constructor(db: Database) {
    this.#boards = new LRUCache({ max: 50, memoMethod: (id) => new Scoreboard(db, id) });
  }

  read(tournamentId: number): Promise<Snapshot> {
    return this.#boards.memo(tournamentId).read();
  }
}
