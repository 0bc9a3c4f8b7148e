import { LIMITS } from '../limits.ts';
import type { ContestSettings } from '../match/settings.ts';
import { sumOf } from '../sum.ts';
import { FORMATS } from './formats/index.ts';
import { leastBudget } from './formats/rated.ts';
import { countMatchups, FEW_ENTRIES } from './formats/round-robin.ts';
import { GROUP_SIZE, hasSmallProcesses, isReordered, KEPT_ENTRIES, type Shape } from './play-order.ts';

/** How fast a strategy plays, as measured by its upload check. */
export interface Pace {
  readonly decisionMs: number;
  /** How many decisions its matches have, all seats together. */
  readonly turns: number;
}

/** A strategy that took this share of its time is taken to watch its clock. `joute/search` keeps up to half in reserve. */
const WATCHFUL_SHARE = 0.2;
/** Such a strategy is taken to keep this share of a longer time in reserve, as `joute/search` does. */
const RESERVE_SHARE = 0.15;

/** The mean time of a decision with `budgetMs` allowed, for a strategy that took `decisionMs` of `checkedMs` in its check. */
export function decisionMsWith(budgetMs: number, decisionMs: number, checkedMs: number): number {
  if (decisionMs < WATCHFUL_SHARE * checkedMs) return Math.min(budgetMs, decisionMs);
  const unusedMs = Math.max(0, checkedMs - decisionMs);
  // Some strategies leave a share of their time, and some a few milliseconds. Its share never falls as its time grows.
  return budgetMs - Math.min((unusedMs * budgetMs) / checkedMs, Math.max(unusedMs, RESERVE_SHARE * budgetMs));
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
export function forecastMs(pairings: readonly PairingWork[], leastDecisions: number): number {
  const guess = ({ paces }: PairingWork): number => {
    const decisions = Math.max(...paces.map(({ turns }) => turns), leastDecisions);
    return JUDGE_MS + (decisions * sumOf(paces, ({ decisionMs }) => decisionMs)) / paces.length;
  };
  const measured = pairings.filter(({ measuredMs }) => measuredMs !== null);
  const correction =
    measured.length === 0 ? 1 : sumOf(measured, ({ measuredMs }) => measuredMs ?? 0) / sumOf(measured, guess);
  return sumOf(
    pairings,
    (each) => each.matchesLeft * (HANDOVER_MS + (each.measuredMs ?? correction * guess(each))),
  );
}

export interface TournamentProgress extends Shape {
  readonly matchesPerPairing: number;
  readonly matchesTotal: number;
  readonly matchesDone: number;
  readonly cores: number;
  /** The mean set-up time measured so far in the first pass, where each pairing plays its first two matches. */
  readonly firstSetupMs: number | null;
}

/** Estimates the remaining set-up time, from how often a match will find its processes already running. */
export function setupLeftMs(progress: TournamentProgress): number {
  const { format, entries, seats, matchesPerPairing, matchesTotal, matchesDone, cores, firstSetupMs } =
    progress;
  const left = matchesTotal - matchesDone;
  if (entries <= (hasSmallProcesses(progress) ? KEPT_ENTRIES : FEW_ENTRIES))
    return left * (firstSetupMs ?? (seats / 2) * SETUP_MS.warm);
  if (isReordered(progress)) return left * (firstSetupMs ?? SETUP_MS.warm + SETUP_MS.cold / (2 * GROUP_SIZE));
  const coldShare = (run: number): number => Math.min(1, Math.max(1, cores) / run);
  const { meetsEveryone, parameters } = FORMATS[format];
  if (seats !== 2 || !meetsEveryone) {
    const run = meetsEveryone ? 1 : parameters?.matches ? seats : matchesPerPairing;
    return left * (firstSetupMs ?? (seats / 2) * SETUP_MS.cold * coldShare(run));
  }
  const pairings = (entries * (entries - 1)) / 2;
  const first = Math.min(2, matchesPerPairing);
  const coldMs = firstSetupMs === null ? SETUP_MS.cold : firstSetupMs / coldShare(first);
  const firstLeft = Math.max(0, pairings * first - matchesDone);
  return coldMs * (firstLeft * coldShare(first) + (left - firstLeft) * coldShare(matchesPerPairing - first));
}

export interface Fit {
  readonly format: 'round-robin' | 'rated';
  readonly matchesPerPairing?: number;
  readonly matches: number;
}

/** A round-robin with fewer matches than this in a pairing finds the podium less often than a rated tournament of its cost. */
const LEAST_PER_PAIRING = 4;

/** The best tournament that takes no more than `budgetMs` by `costOf`, and is no larger than the settings ask. */
export function whatFits(
  entries: number,
  { seats, matchesPerPairing: most }: Pick<ContestSettings, 'seats' | 'matchesPerPairing'>,
  budgetMs: number,
  costOf: (fit: Fit) => number,
): Fit | null {
  const fits = (fit: Fit): boolean => fit.matches <= LIMITS.matchesPerTournament && costOf(fit) <= budgetMs;
  for (let matchesPerPairing = most; matchesPerPairing > 0; matchesPerPairing--) {
    // A smaller pairing is even, so that each opening is played from both seats.
    const isSound =
      matchesPerPairing === most ||
      seats === 1 ||
      (matchesPerPairing % 2 === 0 && matchesPerPairing >= LEAST_PER_PAIRING);
    const fit = {
      format: 'round-robin',
      matchesPerPairing,
      matches: countMatchups(entries, { seats, matchesPerPairing }),
    } as const;
    if (isSound && fits(fit)) return fit;
  }
  const affordable = Math.min(
    LIMITS.matchesPerTournament,
    budgetMs / costOf({ format: 'rated', matches: 1 }),
  );
  const matches = seats * Math.floor(affordable / seats);
  return seats > 1 && matches >= leastBudget(entries, seats) ? { format: 'rated', matches } : null;
}
