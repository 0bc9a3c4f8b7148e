// A sealed final gives away no result until an organizer has revealed it, from last place to first.

import type { PairingView, TournamentView } from '#api/tournaments.ts';
import type { TeamId } from '#core/ids.ts';
import { FORMATS } from '#core/ranking/formats/index.ts';
import { isRanked, type TeamRow } from '#core/ranking/standings.ts';
import type { Stage, Transaction } from '#store/database.ts';
import type { Caller } from '../http/caller.ts';
import type { Snapshot } from './scoreboard.ts';
import { listTournaments, type Tournament } from './tournaments.ts';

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
    bracket: bracket && revealedRounds(bracket, new Set(standings.map(({ teamId }) => teamId))),
  };
}

/** A round's results come out with its losers. Who is in the next round comes out with them. */
function revealedRounds(
  bracket: PairingView[][],
  revealed: ReadonlySet<TeamId | undefined>,
): PairingView[][] {
  const isOut = ({ sides, through, note }: PairingView): boolean =>
    note === 'bye' || (through !== null && revealed.has(sides[1 - through]?.teamId));
  const firstHidden = bracket.findIndex((pairings) => !pairings.every(isOut));
  return bracket.map((pairings, round) => {
    if (firstHidden < 0 || round < firstHidden) return pairings;
    return pairings.map((pairing) =>
      pairing.note === 'bye'
        ? pairing
        : {
            sides: pairing.sides.map((side) =>
              round === firstHidden && side ? { ...side, score: null } : null,
            ),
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

/** Once a run has finished and is public, those that it replaces have nothing left to hide. */
export async function endEarlierSeals(tx: Transaction, { id, stageId }: Tournament): Promise<void> {
  if ((await tx.tournament.count({ where: { id, sealed: false, series: { status: 'finished' } } })) === 1)
    await tx.tournament.updateMany({ where: { stageId, id: { lt: id } }, data: { sealed: false } });
}

/** An indicative tournament may not start in public during a seal, since it would give the result away too. */
export async function findSealAtRisk(
  tx: Transaction,
  { contestId, weight, sealed }: Stage,
): Promise<'sealed.start' | null> {
  if (weight > 0 || sealed || !hidesPractice(await listTournaments(tx, { contestId }))) return null;
  return 'sealed.start';
}

/**
 * How many rows are shown once at least `places` are. Teams that share a rank come out together, and a
 * reference comes out with the team above it. First place brings out all that is left, and so does a knockout's final.
 */
export function rowsToReveal({ standings, format }: TournamentView, places: number): number {
  const rank = standings.slice(0, Math.max(1, standings.length - places + 1)).findLast(isRanked)?.rank ?? 1;
  return rank <= (FORMATS[format].revealedLast ?? 1)
    ? standings.length
    : rowsFrom(standings, (row) => row.rank === rank);
}

/** Counts the last rows whose team and rank did not change. Only those may stay revealed after a rejudge. */
export function rowsUnmoved(before: readonly TeamRow[], after: readonly TeamRow[]): number {
  const moved = after.findLastIndex(
    ({ teamId, rank }, row) => teamId !== before[row].teamId || rank !== before[row].rank,
  );
  const rank = after.slice(0, moved + 1).findLast(isRanked)?.rank ?? 0;
  return rowsFrom(after, (row) => isRanked(row) && row.rank > rank);
}

/** Counts the rows from the first that passes the test to the last. */
function rowsFrom(standings: readonly TeamRow[], test: (row: TeamRow) => boolean): number {
  const first = standings.findIndex(test);
  return first < 0 ? 0 : standings.length - first;
}
