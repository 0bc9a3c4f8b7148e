import { LRUCache } from 'lru-cache';
import type { CrossTableView, PairingView, TournamentView } from '#api/tournaments.ts';
import { type EntryIndex, lookUp, type TeamId } from '#core/ids.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import { estimate, rankRanges, ratingBounds } from '#core/ranking/certainty.ts';
import { FORMATS } from '#core/ranking/formats/index.ts';
import { withOpenPlaces } from '#core/ranking/open-places.ts';
import { countedResults, type Ranking, standingsOf } from '#core/ranking/points.ts';
import { rankedBy, type TeamRow } from '#core/ranking/standings.ts';
import type { Transaction } from '#store/database.ts';
import { findPinnedEntries } from '#store/entries.ts';
import { type Call, idIn } from '../http/call.ts';
import { found, HttpError } from '../http/errors.ts';
import { PUBLIC } from '../teams/teams.ts';
import { teamsToConfirm } from './confirmation.ts';
import { readLineup, teamsAwaited } from './lineup.ts';
import { type Rounds, viewRounds } from './rounds.ts';
import { findPublishedSource, findSwap, type ListedTeam } from './source.ts';
import { Tally } from './tally.ts';
import { listTournaments, planOfTournament, summarizeTournament, type Tournament } from './tournaments.ts';

export interface Snapshot {
  readonly tournament: Tournament;
  /** All its contest's tournaments, newest first. */
  readonly siblings: readonly Tournament[];
  /** It has every place, even if the tournament is sealed. */
  readonly view: TournamentView;
  /** The teams that have no row, because they had withdrawn. */
  readonly withdrawnIds: ReadonlySet<TeamId>;
  /** The teams that had signed up before its start and that the public may see, sorted by number. */
  readonly teams: readonly ListedTeam[];
  readonly ranking: Ranking;
  readonly tally: Tally;
  crossTable(): CrossTableView;
  /** The rounds that have been drawn, of a format that shows them on a page of their own. */
  readonly rounds: PairingView[][];
  /** The standings, with each team's range of ranks once the tournament has finished. */
  withRanges(): TeamRow[];
}

/** One tournament's standings, derived from its match rows. */
class Scoreboard {
  readonly #db: Transaction;
  readonly #id: number;
  #tally: Tally | undefined;
  /** Fitting the ratings of a large field takes a while, so the standings are kept until something changes. */
  #last: { stamp: string; standings: TeamRow[]; rounds: Rounds; ranged?: TeamRow[] } | undefined;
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
    const siblings = await listTournaments(db, { tournamentId: this.#id });
    const tournament = found(
      siblings.find(({ id }) => id === this.#id),
      'not-found.tournament',
    );
    const { contestId, lastTeamId, terms, qualification, status, isFinal } = tournament;
    const lineup = tournament.matchesTotal > 0 ? await readLineup(db, tournament.seriesId) : [];
    const entered = new Set(lineup.map(({ teamId }) => teamId));
    const teams = await db.team.findMany({
      where: {
        contestId,
        id: { lte: lastTeamId },
        isReference: false,
        OR: [PUBLIC, { id: { in: lineup.flatMap(({ teamId }) => teamId ?? []) } }],
      },
      select: { id: true, number: true, name: true, withdrawnAt: true, disqualified: true },
      orderBy: { id: 'asc' },
    });
    const awaited = status === 'preparing' ? await awaitedBy(db, tournament) : NOBODY;
    const plan = planOfTournament(tournament, lineup);
    if (this.#tally === undefined || this.#tally.isOutOfDate(lineup, tournament))
      this.#tally = new Tally(plan, lineup, tournament);
    const tally = this.#tally;
    await tally.catchUp(db, tournament);

    const { results, batches } = tally;
    const names = lineup.map(({ name }) => name);
    const settings = settingsOf(tournament);
    const ranking = { plan, entrants: lineup, settings, listsBySeed: terms.listsBySeed, isFinal, status };
    const stamp = JSON.stringify([
      lineup,
      tally.counted,
      tournament.revision,
      batches.length,
      status,
      isFinal,
      settings.pointsByReference,
    ]);
    if (this.#last?.stamp !== stamp) {
      const ranked = withBounds(standingsOf(ranking, tally), ranking, tally);
      this.#last = {
        stamp,
        standings: withOpenPlaces(ranked, ranking, tally),
        rounds: viewRounds(ranking, tally),
      };
    }
    const last = this.#last;
    const { standings } = last;
    const { drawn, ...rounds } = last.rounds;

    const leftOut = teams.filter(
      ({ id }) => lineup.length > 0 && !entered.has(id) && (qualification?.passedOver.includes(id) ?? true),
    );
    const { withdrawn = [], absent = [] } = Object.groupBy(leftOut, ({ id }) =>
      (tournament.withdrawnTeamIds as TeamId[]).includes(id) ? 'withdrawn' : 'absent',
    );
    const sourceName = (kind: string): string => siblings.find((each) => each.kind === kind)?.name ?? kind;
    const teamIds = lineup.map(({ teamId }) => teamId ?? 0);
    return {
      tournament,
      siblings,
      teams: teams.toSorted((a, b) => a.number - b.number),
      withdrawnIds: new Set(withdrawn.map(({ id }) => id)),
      ranking,
      tally,
      view: {
        ...summarizeTournament(tournament, siblings),
        ...rounds,
        contest: tournament.slug,
        standings,
        seats: settings.seats,
        rankedBy: rankedBy(settings),
        drawWorth: settings.drawWorth,
        from: terms.from ? { ...terms.from, name: sourceName(terms.from.kind) } : null,
        outOfDate: null,
        listsBySeed: terms.listsBySeed ?? false,
        showsRanges: tournament.showsRanges,
        entries: standings.length,
        distinctMatches: tally.distinct,
        revealed: tournament.sealed ? tournament.revealed : standings.length,
        absent: absent.map(({ name }) => name),
        withdrawn: withdrawn.map(({ name }) => name),
        ...awaited,
      },
      rounds: drawn,
      crossTable() {
        const order = [...new Set([...standings.map(entryFinder(ranking)), ...lineup.keys()])];
        return {
          teams: order.map((a) => names[a]),
          teamIds: order.map((a) => teamIds[a]),
          ...results.inOrder(order),
        };
      },
      withRanges() {
        last.ranged ??= status === 'finished' ? withRanges(standings, ranking, tally) : standings;
        return last.ranged;
      },
    };
  }
}

type Waits = Pick<TournamentView, 'waitingFor' | 'unconfirmed'>;
const NOBODY: Waits = { waitingFor: [], unconfirmed: [] };

async function awaitedBy(db: Transaction, tournament: Tournament): Promise<Waits> {
  const entries = await findPinnedEntries(db, tournament);
  return {
    waitingFor: await teamsAwaited(db, entries),
    unconfirmed: await teamsToConfirm(db, tournament, entries),
  };
}

function entryFinder({ entrants }: Ranking): (row: TeamRow) => EntryIndex {
  const entries = new Map(entrants.map(({ teamId }, entry) => [teamId, entry]));
  return ({ teamId }) => lookUp(entries, teamId);
}

function withBounds(standings: TeamRow[], ranking: Ranking, { results, evidence }: Tally): TeamRow[] {
  const { plan } = ranking;
  if (!FORMATS[plan.format].hasRatings) return standings;
  const estimates = estimate(plan, countedResults(plan, results), evidence);
  const entryOf = entryFinder(ranking);
  return standings.map((row) =>
    row.disqualified ? row : { ...row, ...ratingBounds(estimates[entryOf(row)]) },
  );
}

function withRanges(standings: TeamRow[], ranking: Ranking, { results, evidence }: Tally): TeamRow[] {
  const { plan } = ranking;
  const seeding = plan.seeding.filter((entry) => !results.disqualified.includes(entry));
  if (seeding.length === 0) return standings;
  const estimates = estimate(plan, countedResults(plan, results), evidence);
  const ranges = rankRanges(
    seeding.map((entry) => estimates[entry]),
    plan.seed,
  );
  const entryOf = entryFinder(ranking);
  return standings.map((row) => {
    if (row.rank === null) return row;
    // A tie-break or a knockout's luck may give a rank that the matches alone would not.
    const [best, worst] = ranges[seeding.indexOf(entryOf(row))];
    return { ...row, rankRange: [Math.min(best, row.rank), Math.max(worst, row.rank)] };
  });
}

/** A scoreboard's memory grows with the square of its entries. This keeps about twenty of the largest, and thousands of a class's. */
const CELLS_KEPT = 5_000_000;

/** Each database client has its own scoreboards, so a transaction sees only the results of its own snapshot. */
const scoreboards = new WeakMap<Transaction, LRUCache<number, Scoreboard>>();

export async function readSnapshot(db: Transaction, tournamentId: number): Promise<Snapshot> {
  const snapshot = await readScoreboard(db, tournamentId);
  const outOfDate = await readOutOfDate(db, snapshot.tournament, snapshot.siblings);
  return { ...snapshot, view: { ...snapshot.view, outOfDate } };
}

/** A run's teams are out of date if its source would now send others, or if that source's own teams are. */
export async function readOutOfDate(
  db: Transaction,
  run: Tournament,
  siblings: readonly Tournament[],
): Promise<TournamentView['outOfDate']> {
  const source = findPublishedSource(siblings, run);
  if (source === undefined) return null;
  const swap = findSwap(run, await readScoreboard(db, source.id));
  if (swap !== null) return swap;
  // Stages can be rearranged between runs, so the runs' sources may go round in a circle.
  const others = siblings.filter(({ kind }) => kind !== run.kind);
  const earlier = await readOutOfDate(db, source, others);
  return earlier && { stage: source.name, ...earlier };
}

async function readScoreboard(db: Transaction, tournamentId: number): Promise<Snapshot> {
  const boards = scoreboards.get(db) ?? new LRUCache<number, Scoreboard>({ maxSize: CELLS_KEPT });
  scoreboards.set(db, boards);
  const board = boards.get(tournamentId) ?? new Scoreboard(db, tournamentId);
  // It takes no room until it has been read, so asking for tournaments that do not exist pushes out no other.
  if (!boards.has(tournamentId)) boards.set(tournamentId, board, { size: 1 });
  try {
    const snapshot = await board.read();
    // The cache takes a new size only with a new entry.
    boards.delete(tournamentId);
    boards.set(tournamentId, board, { size: (snapshot.ranking.entrants.length + 20) ** 2 });
    return snapshot;
  } catch (error) {
    if (error instanceof HttpError) boards.delete(tournamentId);
    throw error;
  }
}

export function snapshotIn(call: Call): Promise<Snapshot> {
  return readSnapshot(call.db, idIn(call));
}
