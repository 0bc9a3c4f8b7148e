// A sealed Saturday gives away no result until an organizer has revealed it, from last place to first.
import type { TournamentView } from '#core/api.ts';
import type { Tournament } from '#store/database.ts';
import type { Caller } from '../auth/caller.ts';
import { HttpError } from '../http/errors.ts';
import type { Call } from '../http/route.ts';

/** Only the places that have been revealed. */
export function publicView(view: TournamentView): TournamentView {
  return view.sealed
    ? { ...view, standings: view.standings.slice(view.standings.length - view.revealed) }
    : view;
}

export function viewFor({ isOrganizer }: Caller, view: TournamentView): TournamentView {
  return isOrganizer ? view : publicView(view);
}

export function requireUnsealed({ isOrganizer }: Caller, { sealed }: { sealed: boolean }): void {
  if (sealed && !isOrganizer)
    throw new HttpError(403, 'sealed', 'This is sealed until the organizers reveal the final.');
}

/** The same entries meet in practice, so it would give the result away. */
export function hidesPractice(tournaments: readonly Pick<Tournament, 'sealed' | 'status'>[]): boolean {
  return tournaments.some(({ sealed, status }) => sealed && status !== 'cancelled');
}

export async function requireVisiblePractice({ db, caller }: Call, contestId: number): Promise<void> {
  requireUnsealed(caller, {
    sealed: hidesPractice(await db.tournament.findMany({ where: { contestId, sealed: true } })),
  });
}

/** How many rows are shown once at least `places` are. Teams that share a rank come out together. */
export function rowsToReveal({ standings }: TournamentView, places: number): number {
  const highest = standings[Math.max(0, standings.length - places)];
  return standings.filter(({ rank }) => rank >= highest.rank).length;
}
