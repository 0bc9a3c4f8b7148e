import type { Artist } from '../game/game.ts';
import { type FaultGroup, groupFaults } from './faults.ts';
import type { Finding } from './finding.ts';
import { listFindings } from './findings.ts';
import { isDrawn, isLost, type ReportedMatch, seatOf } from './matches.ts';
import { listMistakes, type ShownMistake } from './mistakes.ts';

export type { Finding, ReportedMatch };

/** Findings, faults and mistakes point at their match by the caller's own object. */
export interface Report<Match> {
  readonly matches: number;
  readonly losses: number;
  readonly draws: number;
  readonly bySeat: { matches: number; losses: number }[];
  /** At most three, the most costly first. */
  readonly findings: Finding<Match>[];
  readonly faults: FaultGroup<Match>[];
  readonly mistakes: ShownMistake<Match>[];
}

/** Matches come oldest first. `bySeat` has at least `seats` rows, even before any match is played. */
export function makeReport<Match extends ReportedMatch>(
  matches: readonly Match[],
  artist: Artist | undefined,
  seats = 0,
): Report<Match> {
  const mistakes = listMistakes(matches);
  const rows = matches.reduce((most, { digest }) => Math.max(most, digest.ranks.length), seats);
  return {
    matches: matches.length,
    losses: matches.filter(isLost).length,
    draws: matches.filter(isDrawn).length,
    bySeat: Array.from({ length: rows }, (_, seat) => {
      const played = matches.filter((match) => seatOf(match) === seat);
      return { matches: played.length, losses: played.filter(isLost).length };
    }),
    findings: listFindings(matches, mistakes, artist?.measures ?? {}),
    faults: groupFaults(matches),
    mistakes,
  };
}
