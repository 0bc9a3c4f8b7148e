// A sealed final gives away no result until an organizer has revealed it, from last place to first.

import type { BracketTie, TournamentView } from '#api/tournaments.ts';
import { isRanked, type StandingsRow } from '#core/ranking/standings.ts';
import type { Stage, Transaction } from '#store/database.ts';
import type { Caller } from '../http/caller.ts';
import type { Snapshot } from './scoreboard.ts';
import type { Tournament } from './tournaments.ts';
import { listTournaments } from './tournaments.ts';

/** Removes the places that have not been revealed, and all that would give them away. */
function publicView(view: TournamentView): TournamentView {
  if (!view.sealed) return view;
  const { swiss, bracket } = view;
  const standings = view.standings.slice(view.standings.length - view.revealed);
  return {
    ...view,
    distinctMatches: null,
    standings,
    swiss: swiss && { ...swiss, byes: [] },
    bracket: bracket && revealedRounds(bracket, new Set(standings.map(({ team }) => team))),
  };
}

/** A round's results come out with its losers. Who is in the next round comes out with them. */
function revealedRounds(bracket: BracketTie[][], revealed: ReadonlySet<string | undefined>): BracketTie[][] {
  const isOut = ({ sides, through, note }: BracketTie): boolean =>
    note === 'bye' || (through !== null && revealed.has(sides[1 - through]?.team));
  const firstHidden = bracket.findIndex((ties) => !ties.every(isOut));
  return bracket.map((ties, round) => {
    if (firstHidden < 0 || round < firstHidden) return ties;
    return ties.map((tie) =>
      tie.note === 'bye'
        ? tie
        : {
            sides: tie.sides.map((side) => (round === firstHidden && side ? { ...side, score: null } : null)),
            through: null,
            note: null,
          },
    );
  });
}

export function viewFor(
  { isOrganizer }: Pick<Caller, 'isOrganizer'>,
  { view, teams, withRanges }: Snapshot,
): TournamentView {
  if (isOrganizer) return { ...view, standings: withRanges() };
  const named = new Set(teams.map(({ name }) => name));
  const isNamed = (team: string): boolean => named.has(team);
  return publicView({
    ...view,
    standings: view.showsRanges ? withRanges() : view.standings,
    waitingFor: view.waitingFor.filter(isNamed),
    unconfirmed: view.unconfirmed.filter(isNamed),
  });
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
