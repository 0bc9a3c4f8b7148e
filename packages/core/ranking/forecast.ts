import type { MatchSettings } from '../match/settings.ts';
import { countDeals, FEW_ENTRIES } from './formats/round-robin.ts';

/** How fast a strategy plays, as measured by its upload check. */
export interface Pace {
  readonly decisionMs: number;
  /** How many decisions its matches have, all seats together. */
  readonly turns: number;
}

export interface PairingWork {
  readonly paces: readonly Pace[];
  /** The mean time of a match between these very uploads, if they have played one. */
  readonly measuredMs: number | null;
  readonly matchesLeft: number;
}

/** Added to each match: the judge's own time, and the time to save the result and take the next match. */
const JUDGE_MS = 30;
const HANDOVER_MS = 8;
/** The time to set up a match, until one is measured: `warm` reuses both processes, and `cold` starts both. */
const SETUP_MS = { warm: 15, cold: 250 };

/** Estimates the core time of the remaining matches. Measured pairings correct the guess for the others. */
export function forecastMs(
  pairings: readonly PairingWork[],
  { maxTurns, seats }: Pick<MatchSettings, 'maxTurns' | 'seats'>,
): number {
  const guess = ({ paces }: PairingWork): number => {
    // The check's opponent is weak, so in a plain game its matches are shorter than those between teams.
    const decisions = Math.max(...paces.map(({ turns }) => turns), seats === undefined ? maxTurns / 2 : 0);
    return (
      JUDGE_MS + (decisions * paces.reduce((total, { decisionMs }) => total + decisionMs, 0)) / paces.length
    );
  };
  const sum = (some: readonly PairingWork[], value: (pairing: PairingWork) => number): number =>
    some.reduce((total, each) => total + value(each), 0);
  const measured = pairings.filter(({ measuredMs }) => measuredMs !== null);
  const correction =
    measured.length === 0 ? 1 : sum(measured, ({ measuredMs }) => measuredMs ?? 0) / sum(measured, guess);
  return sum(
    pairings,
    (each) => each.matchesLeft * (HANDOVER_MS + (each.measuredMs ?? correction * guess(each))),
  );
}

export interface TournamentProgress {
  readonly entries: number;
  readonly seats?: number;
  readonly matchesPerPairing: number;
  readonly matchesDone: number;
  readonly cores: number;
  /** The mean set-up time measured so far in the first pass, where each pairing plays its first two matches. */
  readonly firstSetupMs: number | null;
}

/** Estimates the remaining set-up time. A pairing's later matches are played in a row, and so reuse processes. */
export function setupLeftMs({
  entries,
  seats = 2,
  matchesPerPairing,
  matchesDone,
  cores,
  firstSetupMs,
}: TournamentProgress): number {
  if (seats !== 2) {
    const each = (seats / 2) * (entries <= FEW_ENTRIES ? SETUP_MS.warm : SETUP_MS.cold);
    return (
      (entries * countDeals(entries, { seats, matchesPerPairing }) - matchesDone) * (firstSetupMs ?? each)
    );
  }
  const pairings = (entries * (entries - 1)) / 2;
  const left = pairings * matchesPerPairing - matchesDone;
  if (entries <= FEW_ENTRIES) return left * (firstSetupMs ?? SETUP_MS.warm);
  const first = Math.min(2, matchesPerPairing);
  const coldShare = (run: number): number => Math.min(1, Math.max(1, cores) / run);
  const coldMs = firstSetupMs === null ? SETUP_MS.cold : firstSetupMs / coldShare(first);
  const firstLeft = Math.max(0, pairings * first - matchesDone);
  return coldMs * (firstLeft * coldShare(first) + (left - firstLeft) * coldShare(matchesPerPairing - first));
}
