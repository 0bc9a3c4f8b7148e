// A sealed final gives away no result until an organizer has revealed it, from last place to first.

import type { BracketTie, TournamentView } from '#api/tournaments.ts';
import { isRanked, type StandingsRow } from '#core/ranking/standings.ts';
import type { Stage, Transaction } from '#store/database.ts';
import type { Call } from '../http/call.ts';
import type { Caller } from '../http/caller.ts';
import { httpError } from '../http/errors.ts';
import type { Snapshot } from './scoreboard.ts';
import type { Tournament } from './tournaments.ts';
import { listTournaments } from './tournaments.ts';

/** Removes the places that have not been revealed, and all that would give them away. */
function publicView(view: TournamentView): TournamentView {
  if (!view.sealed) return view;
  const { standings, revealed, swiss, bracket } = view;
  return {
    ...view,
    distinctMatches: null,
    standings: standings.slice(standings.length - revealed),
    swiss: swiss && { ...swiss, byes: [] },
    bracket: bracket && revealedRounds(bracket, revealed),
  };
}

/** A round's results come out with its losers. Who is in the next round comes out with them. */
function revealedRounds(bracket: BracketTie[][], revealed: number): BracketTie[][] {
  let losers = 0;
  return bracket.map((ties) => {
    const isKnown = losers <= revealed;
    losers += ties.filter(({ note }) => note !== 'bye').length;
    if (losers <= revealed) return ties;
    return ties.map((tie) =>
      tie.note === 'bye'
        ? tie
        : {
            sides: tie.sides.map((side) => (isKnown && side ? { ...side, score: null } : null)),
            through: null,
            note: null,
          },
    );
  });
}

export function viewFor(
  { isOrganizer }: Pick<Caller, 'isOrganizer'>,
  { view, withRanges }: Snapshot,
): TournamentView {
  const whole = isOrganizer || view.showsRanges ? { ...view, standings: withRanges() } : view;
  return isOrganizer ? whole : publicView(whole);
}

export function requireUnsealed({ isOrganizer }: Caller, { sealed }: { sealed: boolean }): void {
  if (sealed && !isOrganizer) throw httpError(403, 'sealed');
}

/** Practice is hidden during a seal. The same entries meet there, so it would give the result away. */
export function hidesPractice(tournaments: readonly Pick<Tournament, 'sealed' | 'status'>[]): boolean {
  return tournaments.some(({ sealed, status }) => sealed && status !== 'cancelled');
}

/** An indicative tournament may not start in public during a seal, since it would give the result away too. */
export async function findSealAtRisk(
  tx: Transaction,
  { contestId, key, weight, sealed }: Stage,
): Promise<'sealed.start' | 'sealed.stage' | null> {
  if (weight > 0 || sealed || !hidesPractice(await listTournaments(tx, { contestId }))) return null;
  return key === 'friday' ? 'sealed.start' : 'sealed.stage';
}

export async function requireVisiblePractice({ db, caller }: Call, contestId: number): Promise<void> {
  requireUnsealed(caller, { sealed: hidesPractice(await listTournaments(db, { contestId })) });
}

/**
 * How many rows are shown once at least `places` are. Teams that share a rank come out together, and a
 * reference comes out with the team above it. First place brings out all that is left, and so does a knockout's final.
 */
export function rowsToReveal({ standings, format }: TournamentView, places: number): number {
  const rank = standings.slice(0, Math.max(1, standings.length - places + 1)).findLast(isRanked)?.rank ?? 1;
  return rank <= (format === 'knockout' ? 2 : 1)
    ? standings.length
    : rowsFrom(standings, (row) => row.rank === rank);
}

/** Counts the last rows whose team and rank did not change. Only those may stay revealed after a rejudge. */
export function rowsUnmoved(before: readonly StandingsRow[], after: readonly StandingsRow[]): number {
  const moved = after.findLastIndex(
    ({ team, rank }, row) => team !== before[row].team || rank !== before[row].rank,
  );
  const rank = after.slice(0, moved + 1).findLast(isRanked)?.rank ?? 0;
  return rowsFrom(after, (row) => isRanked(row) && row.rank > rank);
}

/** Counts the rows from the first that passes the test to the last. */
function rowsFrom(standings: readonly StandingsRow[], test: (row: StandingsRow) => boolean): number {
  const first = standings.findIndex(test);
  return first < 0 ? 0 : standings.length - first;
}
