import type { TournamentSummary } from '#api/tournaments.ts';
import type { Transaction } from '#store/database.ts';
import { readSnapshot, type Snapshot } from './scoreboard.ts';
import { findOutOfDate, findPublishedSource } from './source.ts';
import { summarizeTournament, type Tournament } from './tournaments.ts';

/** Summarizes all of a contest's tournaments. A stage that sent teams on is read once, however many runs took them. */
export async function readSummaries(
  db: Transaction,
  all: readonly Tournament[],
): Promise<TournamentSummary[]> {
  const sources = all.map((each) => findPublishedSource(all, each));
  const snapshots = new Map<Tournament | undefined, Snapshot>();
  for (const source of new Set(sources)) if (source) snapshots.set(source, await readSnapshot(db, source.id));
  return all.map((each, at) => {
    const source = snapshots.get(sources[at]);
    return { ...summarizeTournament(each, all), outOfDate: source ? findOutOfDate(each, source) : null };
  });
}
