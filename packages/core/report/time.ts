// What a report says of the time that a strategy takes, short of a timeout.
import { type Finding, type Inquiry, rateOf, SHARE_OF_A_HINT, shareOf } from './finding.ts';
import { isLost, type ReportedMatch } from './matches.ts';

/** Shares of the budget. Joute's own searches stop before the first. */
const NEARLY_ALL = 0.95;
const A_HUNDREDTH = 0.01;

/** The share of its budget that its slowest decision took. */
const usedIn = ({ digest: { slowest } }: ReportedMatch): number =>
  slowest ? slowest.ms / slowest.budgetMs : Number.NaN;

/** A fast strategy that wins needs no advice, so this is asked only of one that is outplayed. */
export function findUnusedTime<Match extends ReportedMatch>({
  all,
  open,
}: Inquiry<Match>): Finding<Match> | null {
  const isHasty = (match: Match): boolean => isLost(match) && usedIn(match) <= A_HUNDREDTH;
  const hasty = shareOf(open.filter(isLost), isHasty);
  if (rateOf(hasty) < 0.75) return null;
  const losses = shareOf(all.filter(isLost), isHasty);
  return {
    kind: 'time-unused',
    losses,
    cost: SHARE_OF_A_HINT * hasty.count,
    ...slowestOf(all.filter(isHasty)),
  };
}

/** It has cost nothing yet. One slow decision may be the machine's doing, so it takes a habit. */
export function findShortTime<Match extends ReportedMatch>(all: readonly Match[]): Finding<Match> | null {
  if (all.some(({ digest }) => digest.fault?.reason === 'timeout')) return null;
  const isClose = (match: Match): boolean => usedIn(match) >= NEARLY_ALL;
  const close = shareOf(all, isClose);
  if (close.count < 3 || rateOf(close) < 0.25) return null;
  return { kind: 'time-short', close, cost: 0, ...slowestOf(all.filter(isClose)) };
}

function slowestOf<Match extends ReportedMatch>(
  matches: readonly Match[],
): { ms: number; budgetMs: number; match: Match; turn: number | null } {
  const match = matches.reduce((slowest, each) => (usedIn(each) > usedIn(slowest) ? each : slowest));
  const { ms = 0, budgetMs = 0, turn = null } = match.digest.slowest ?? {};
  return { ms: Math.max(1, Math.ceil(ms)), budgetMs, match, turn };
}
