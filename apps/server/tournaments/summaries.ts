import type { TournamentSummary } from '#api/tournaments.ts';
import type { Transaction } from '#store/database.ts';
import { readOutOfDate } from './scoreboard.ts';
import { summarizeTournament, type Tournament } from './tournaments.ts';

/** Summarizes all of a contest's tournaments. They are read together, so that runs with one source share its reading. */
export function readSummaries(db: Transaction, all: readonly Tournament[]): Promise<TournamentSummary[]> {
  return Promise.all(
    all.map(async (each) => ({
      ...summarizeTournament(each, all),
      outOfDate: await readOutOfDate(db, each, all),
    })),
  );
}
