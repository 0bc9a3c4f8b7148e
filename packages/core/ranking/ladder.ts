import type { ContestSettings } from '../match/settings.ts';
import { shuffled } from '../random.ts';
import type { StandingsRow } from './standings.ts';

/** On a rated ladder, a new entry plays this many of the others. */
export const LADDER_RIVALS = 8;

/** In a game for one nobody meets anybody, so there is nothing to rate. */
export function isRatedLadder({ ladder, seats }: Pick<ContestSettings, 'ladder' | 'seats'>): boolean {
  return ladder === 'rated' && seats !== 1;
}

/**
 * Half of the rivals are the nearest to the team's last rating, which tells the most about it. The others are those that
 * have played least, since an entry loses its matches against every rival that uploads again.
 */
export function chooseRivals<Rival>(
  rivals: readonly Rival[],
  rowOf: (rival: Rival) => StandingsRow | undefined,
  rating: number | undefined,
  random: () => number,
): Rival[] {
  const gap = (rival: Rival): number =>
    rating === undefined ? 0 : Math.abs((rowOf(rival)?.rating ?? 0) - rating);
  const played = (rival: Rival): number => {
    const { wins = 0, draws = 0, losses = 0 } = rowOf(rival) ?? {};
    return wins + draws + losses;
  };
  const byGap = shuffled(rivals, random).sort((a, b) => gap(a) - gap(b));
  const half = LADDER_RIVALS / 2;
  return [
    ...byGap.slice(0, half),
    ...shuffled(byGap.slice(half), random)
      .sort((a, b) => played(a) - played(b))
      .slice(0, half),
  ];
}
