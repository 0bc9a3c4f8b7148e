// Until a contest's opening time, only organizers may see its game, or anything that would show the game.
import type { ContestView, PublicContest } from '#api/contests.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import type { Contest } from '#store/database.ts';
import type { Call } from '../http/call.ts';
import type { Caller } from '../http/caller.ts';
import { httpError } from '../http/errors.ts';

export function isOpen({ opensAt }: Pick<Contest, 'opensAt'>): boolean {
  return opensAt === null || opensAt.getTime() <= Date.now();
}

export function requireOpen({ isOrganizer }: Caller, contest: Pick<Contest, 'opensAt'>): void {
  if (!isOrganizer && !isOpen(contest)) throw httpError(403, 'not-open');
}

export function withoutGame({ game: _, settings: __, references: ___, ...rest }: ContestView): PublicContest {
  return { ...rest, game: null, stages: rest.stages.map((stage) => ({ ...stage, settings: {} })) };
}

/**
 * While any contest has yet to open, the public sees only the games of the open ones. Hiding just
 * that contest's game would give it away, as the one that is missing from the list.
 */
export async function visibleGames({ db, games, caller }: Call): Promise<LoadedGame[]> {
  const contests = caller.isOrganizer
    ? []
    : await db.contest.findMany({ select: { game: true, opensAt: true } });
  const played = contests.filter(isOpen).map(({ game }) => game);
  return [...games.values()].filter(
    ({ game }) => played.length === contests.length || played.includes(game.id),
  );
}
