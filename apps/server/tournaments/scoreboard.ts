import { LRUCache } from 'lru-cache';
import type { TeamView } from '#api/teams.ts';
import type { CrossTableView, TournamentView } from '#api/tournaments.ts';
import type { Result } from '#core/match/record.ts';
import { CrossTable } from '#core/ranking/cross-table.ts';
import { FORMATS } from '#core/ranking/formats/index.ts';
import { standingsOf } from '#core/ranking/points.ts';
import { rankedBy, type StandingsRow } from '#core/ranking/standings.ts';
import type { Transaction } from '#store/database.ts';
import { findPinnedEntries } from '#store/entries.ts';
import { settingsOf } from '../contests/settings.ts';
import { type Call, idIn } from '../http/call.ts';
import { found } from '../http/errors.ts';
import { teamsAwaited } from './prepare.ts';
import type { Tournament } from './tournaments.ts';
import { listTournaments, summarizeTournament } from './tournaments.ts';

/** `count` matches with the same seats and result. A negative count removes them from the table. */
export interface Tally extends Result {
  readonly seats: readonly number[];
  readonly count: number;
}

export interface Snapshot {
  readonly tournament: Tournament;
  /** It has every place, even if the tournament is sealed. */
  readonly view: TournamentView;
  /** The teams that had signed up before its start, sorted by number. */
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

  /** The answer is never older than the call. Callers who come during one reading share the next one. */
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
    const siblings = await listTournaments(db, { tournamentId });
    const tournament = found(
      siblings.find(({ id }) => id === tournamentId),
      'not-found.tournament',
    );
    const everyone = await teamsOf(db, tournament);
    const teams = everyone.filter(({ isReference }) => !isReference);
    const hasEntries = tournament.matchesTotal > 0;
    const entered = hasEntries ? everyone.filter(({ entryId }) => entryId !== null) : [];
    const withdrawnIds = new Set(tournament.withdrawnTeamIds as number[]);
    const leftOut = (isWithdrawn: boolean): string[] =>
      teams
        .filter(({ id, entryId }) => hasEntries && entryId === null && withdrawnIds.has(id) === isWithdrawn)
        .map(({ name }) => name);
    const waitingFor =
      tournament.status === 'preparing'
        ? await teamsAwaited(db, await findPinnedEntries(db, tournament))
        : [];
    const indexes = new Map(entered.map(({ entryId }, index) => [entryId, index]));
    await this.#count(indexes, tournament);

    const table = this.#table;
    const names = entered.map(({ name }) => name);
    const ranking = {
      ...tournament,
      format: FORMATS[tournament.format],
      entries: entered,
      settings: settingsOf(tournament),
    };
    const rank = (results: CrossTable): StandingsRow[] => standingsOf(ranking, results);
    const standings = rank(table);
    return {
      tournament,
      teams: teams.toSorted((a, b) => a.number - b.number),
      view: {
        ...summarizeTournament(tournament, siblings),
        contest: tournament.slug,
        standings,
        seats: ranking.settings.seats ?? 2,
        rankedBy: rankedBy(ranking.settings),
        entries: entered.length,
        distinctMatches: this.#distinct,
        revealed: tournament.sealed ? tournament.revealed : entered.length,
        absent: leftOut(false),
        withdrawn: leftOut(true),
        waitingFor,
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
  async #count(indexes: Indexes, { seriesId, matchesDone, revision }: Tournament): Promise<void> {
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
      SELECT seats, winner, ranks, scores, count(*)::int, (count(*) FILTER (WHERE NOT EXISTS (
        SELECT 1 FROM "Match" twin
        WHERE twin.seats = m.seats AND twin."movesHash" = m."movesHash" AND twin.secret IS NOT DISTINCT FROM m.secret
          AND twin."originalId" IS NULL AND twin."finishOrder" < m."finishOrder"
      )))::int AS "firstOfTheirKind"
      FROM "Match" m
      WHERE "seriesId" = ${seriesId} AND "finishOrder" > ${this.#counted} AND "finishOrder" <= ${matchesDone}
      GROUP BY 1, 2, 3, 4`;
    addTallies(this.#table, indexes, tallies);
    for (const { firstOfTheirKind } of tallies) this.#distinct += firstOfTheirKind;
    this.#counted = matchesDone;
  }
}

/** A join here would compare every team with every entry, until PostgreSQL has statistics of the new rows. */
function teamsOf(
  db: Transaction,
  { contestId, seriesId, lastTeamId }: Tournament,
): Promise<(TeamView & { entryId: number | null; isReference: boolean })[]> {
  return db.$queryRaw`
    SELECT id, number, name, "isReference", (
      (SELECT jsonb_object_agg("teamId", id) FROM "Participant" WHERE "seriesId" = ${seriesId}) ->> id::text
    )::int AS "entryId"
    FROM "Team" WHERE "contestId" = ${contestId} AND id <= ${lastTeamId} ORDER BY id`;
}

/** From an entry's id to its place in the table. */
type Indexes = ReadonlyMap<number | null, number>;

function addTallies(table: CrossTable, indexes: Indexes, tallies: readonly Tally[]): CrossTable {
  for (const { seats, count, ...result } of tallies) {
    table.add(
      seats.map((id) => Number(indexes.get(id))),
      result,
      count,
    );
  }
  return table;
}

/** Each database client has its own scoreboards, so a transaction sees only the results of its own snapshot. */
const scoreboards = new WeakMap<Transaction, LRUCache<number, Scoreboard>>();

export function readSnapshot(db: Transaction, tournamentId: number): Promise<Snapshot> {
  const boards =
    scoreboards.get(db) ??
    new LRUCache<number, Scoreboard>({ max: 50, memoMethod: (id) => new Scoreboard(db, id) });
  scoreboards.set(db, boards);
  return boards.memo(tournamentId).read();
}

export function snapshotIn(call: Call): Promise<Snapshot> {
  return readSnapshot(call.db, idIn(call));
}
