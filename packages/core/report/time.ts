// What a report says of the time that a strategy takes, short of a timeout.
import { type Finding, type Inquiry, rateOf, SHARE_OF_A_HINT, shareOf } from './finding.ts';
import { isLost, type ReportedMatch } from './matches.ts';

/** Shares of the budget. Joute's own searches stop before the first. */
const NEARLY_ALL = 0.95;
/** A strategy with no search takes about a hundredth, more or less by its machine. */
const A_TENTH = 0.1;

/** The share of its budget that its slowest decision took. */
const usedIn = ({ digest: { slowest } }: ReportedMatch): number =>
  slowest ? slowest.ms / slowest.budgetMs : Number.NaN;

/** The share that its mean decision took. The slowest would mislead, since any code is slow until it has been compiled. */
const meanUsedIn = ({ digest: { slowest, meanMs } }: ReportedMatch): number =>
  slowest && meanMs !== null ? meanMs / slowest.budgetMs : Number.NaN;

/** A fast strategy that wins needs no advice, so this is asked only of one that is outplayed. */
export function findUnusedTime<Match extends ReportedMatch>({
  all,
  open,
}: Inquiry<Match>): Finding<Match> | null {
  const isHasty = (match: Match): boolean => isLost(match) && meanUsedIn(match) <= A_TENTH;
  const hasty = shareOf(open.filter(isLost), isHasty);
  if (rateOf(hasty) < 0.75) return null;
  const losses = shareOf(all.filter(isLost), isHasty);
  const match = mostOf(all.filter(isHasty), meanUsedIn);
  const { meanMs, slowest } = match.digest;
  return {
    kind: 'time-unused',
    losses,
    cost: SHARE_OF_A_HINT * hasty.count,
    ms: roundUp(meanMs ?? 0),
    budgetMs: slowest?.budgetMs ?? 0,
    match,
    turn: null,
  };
}

/** It has cost nothing yet. One slow decision may be the machine's doing, so it takes a habit. */
export function findShortTime<Match extends ReportedMatch>(all: readonly Match[]): Finding<Match> | null {
  if (all.some(({ digest }) => digest.fault?.reason === 'timeout')) return null;
  const isClose = (match: Match): boolean => usedIn(match) >= NEARLY_ALL;
  const close = shareOf(all, isClose);
  if (close.count < 3 || rateOf(close) < 0.25) return null;
  const match = mostOf(all.filter(isClose), usedIn);
  const { ms = 0, budgetMs = 0, turn = null } = match.digest.slowest ?? {};
  return { kind: 'time-short', close, cost: 0, ms: roundUp(ms), budgetMs, match, turn };
}

const roundUp = (ms: number): number => Math.max(1, Math.ceil(ms));

function mostOf<Match>(matches: readonly Match[], shareIn: (match: Match) => number): Match {
  return matches.reduce((most, each) => (shareIn(each) > shareIn(most) ? each : most));
}
