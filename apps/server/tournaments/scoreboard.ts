import { LRUCache } from 'lru-cache';
import type { CrossTableView, TeamView, TournamentView } from '#core/api.ts';
import type { Seat } from '#core/game/game.ts';
import { CrossTable } from '#core/ranking/cross-table.ts';
import { withPoints } from '#core/ranking/points.ts';
import { rankTeams, type StandingsRow } from '#core/ranking/standings.ts';
import type { Tournament, Transaction } from '#store/database.ts';
import { settingsOf } from '../contests/settings.ts';
import { found } from '../http/errors.ts';
import { type Call, idIn } from '../http/route.ts';
import { pinnedUploads } from './prepare.ts';
import { summarize } from './summary.ts';

/** A result, or `count` that are alike. A count below zero takes them back. */
export interface Tally {
  readonly firstId: number;
  readonly secondId: number;
  readonly winner: number | null;
  readonly count: number;
}

export interface Snapshot {
  readonly tournament: Tournament;
  /** With every place, sealed or not. */
  readonly view: TournamentView;
  /** Those that had signed up by its start, by number. */
  readonly teams: readonly TeamView[];
  crossTable(): CrossTableView;
  /** The standings as they would be after these changes. */
  standingsWith(changes: readonly Tally[]): StandingsRow[];
}

/** One tournament's standings, derived from its match rows. It reads each result only once. */
class Scoreboard {
  readonly #db: Transaction;
  readonly #id: number;
  #table = new CrossTable(0);
  #counted = 0;
  #distinct = 0;
  #revision = 0;
  #reading: Promise<unknown> = Promise.resolve();
  #next: Promise<Snapshot> | undefined;

  constructor(db: Transaction, id: number) {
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
    const teams = await db.$queryRaw<(TeamView & { entryId: number | null })[]>`
      SELECT team.id, team.number, team.name, e.id AS "entryId"
      FROM "Tournament" t JOIN "Team" team ON team."contestId" = t."contestId" AND team.id <= t."lastTeamId"
        LEFT JOIN "Entry" e ON e."teamId" = team.id AND e."tournamentId" = t.id
      WHERE t.id = ${tournamentId}
      ORDER BY team.id`;
    const hasEntries = tournament.matchesTotal > 0;
    const entered = hasEntries ? teams.filter(({ entryId }) => entryId !== null) : [];
    const withdrawnIds = new Set(tournament.withdrawnTeamIds as number[]);
    const leftOut = (isWithdrawn: boolean): string[] =>
      teams
        .filter(({ id, entryId }) => hasEntries && entryId === null && withdrawnIds.has(id) === isWithdrawn)
        .map(({ name }) => name);
    const pinned = tournament.status === 'preparing' ? await pinnedUploads(db, tournament) : [];
    const indexes = new Map(entered.map(({ entryId }, index) => [entryId, index]));
    await this.#count(indexes, tournament);

    const table = this.#table;
    const names = entered.map(({ name }) => name);
    const rank = (results: CrossTable): StandingsRow[] =>
      withPoints(rankTeams(names, results), tournament, settingsOf(tournament).pointsByRank);
    const standings = rank(table);
    return {
      tournament,
      teams: teams.toSorted((a, b) => a.number - b.number),
      view: {
        ...summarize(tournament, siblings),
        contest: tournament.contest.slug,
        standings,
        entries: entered.length,
        distinctMatches: this.#distinct,
        revealed: tournament.sealed ? tournament.revealed : entered.length,
        absent: leftOut(false),
        withdrawn: leftOut(true),
        waitingFor: pinned.filter(({ isAccepted }) => !isAccepted).map(({ name }) => name),
      },
      crossTable() {
        const order = standings.map(({ team }) => names.indexOf(team));
        return {
          teams: order.map((a) => names[a]),
          teamIds: order.map((a) => entered[a].id),
          ...table.inOrder(order),
        };
      },
      standingsWith: (changes) => rank(addTallies(table.copy(), indexes, changes)),
    };
  }

  /** Brings the table up to exactly `matchesDone` results, so that it agrees with the progress shown. */
  async #count(indexes: Indexes, { matchesDone, revision }: Tournament): Promise<void> {
    // The last case is a database that went back in time: a restore, or a crash that lost writes.
    if (
      this.#table.totals.length !== indexes.size ||
      revision !== this.#revision ||
      matchesDone < this.#counted
    ) {
      this.#table = new CrossTable(indexes.size);
      this.#counted = 0;
      this.#distinct = 0;
      this.#revision = revision;
    }
    if (matchesDone === this.#counted) return;
    const tallies = await this.#db.$queryRaw<(Tally & { firstOfTheirKind: number })[]>`
      SELECT "firstId", "secondId", winner, count(*)::int, (count(*) FILTER (WHERE NOT EXISTS (
        SELECT 1 FROM "Match" twin
        WHERE (twin."firstId", twin."secondId", twin."movesHash") = (m."firstId", m."secondId", m."movesHash")
          AND twin."finishOrder" < m."finishOrder"
      )))::int AS "firstOfTheirKind"
      FROM "Match" m
      WHERE "tournamentId" = ${this.#id} AND "finishOrder" > ${this.#counted} AND "finishOrder" <= ${matchesDone}
      GROUP BY 1, 2, 3`;
    addTallies(this.#table, indexes, tallies);
    for (const { firstOfTheirKind } of tallies) this.#distinct += firstOfTheirKind;
    this.#counted = matchesDone;
  }
}

/** From an entry's id to its place in the table. */
type Indexes = ReadonlyMap<number | null, number>;

function addTallies(table: CrossTable, indexes: Indexes, tallies: readonly Tally[]): CrossTable {
  for (const { firstId, secondId, winner, count } of tallies) {
    table.add([Number(indexes.get(firstId)), Number(indexes.get(secondId))], winner as Seat | null, count);
  }
  return table;
}

export class Scoreboards {
  readonly #boards: LRUCache<number, Scoreboard>;

  constructor(db: Transaction) {
    this.#boards = new LRUCache({ max: 50, memoMethod: (id) => new Scoreboard(db, id) });
  }

  read(tournamentId: number): Promise<Snapshot> {
    return this.#boards.memo(tournamentId).read();
  }
}

export function snapshotIn(call: Call): Promise<Snapshot> {
  return call.scoreboards.read(idIn(call, 'tournament'));
}
