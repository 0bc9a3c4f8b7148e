// Patterns in how matches end: the game's own measures, the turn cap, and the rule that decided.
import type { Artist } from '../game/game.ts';
import { isFault } from '../match/record.ts';
import { type Inquiry, type Pattern, rateOf, SHARE_OF_A_HINT, shareOf } from './finding.ts';
import { DOUBT, gapOf, luckOfShare, luckOfTables, tableOf } from './luck.ts';
import {
  byHouseStrategy,
  groupsOf,
  isDrawn,
  isLost,
  isWon,
  pairingOf,
  type ReportedMatch,
  shortestOf,
} from './matches.ts';

/** Good play may show a sign in this share of its matches. A pattern must be well above it. */
const USUAL = 0.25;
const LEAST_SHARE = 0.5;
const LEAST_GAP = 0.4;
const TURN_CAP = 'turn-limit';

/** Tests the measure of that name, which is one of the artist's. */
export function findMeasure<Match extends ReportedMatch>(
  { all, open, evidence }: Inquiry<Match>,
  measures: NonNullable<Artist['measures']>,
  name: string,
): Pattern<Match> | null {
  const shows = (match: Match): boolean =>
    isLost(match) && match.digest.fault === null && Object.hasOwn(match.digest.measures, name);
  const seen = shareOf(evidence.filter(isLost), shows);
  if (rateOf(seen) < LEAST_SHARE) return null;
  if (luckOfShare(seen, USUAL) > DOUBT.measure / Object.keys(measures).length) return null;
  const explained = open.filter(shows).sort((a, b) => a.digest.measures[name] - b.digest.measures[name]);
  const typical = explained[explained.length >> 1];
  return {
    finding: {
      kind: 'measure',
      advice: measures[name].advise(typical.digest.measures[name]),
      losses: shareOf(all.filter(isLost), shows),
      cost: SHARE_OF_A_HINT * explained.length,
      match: typical,
      turn: typical.digest.turns,
    },
    explains: shows,
  };
}

export function findTurnCap<Match extends ReportedMatch>({
  all,
  open,
  evidence,
}: Inquiry<Match>): Pattern<Match> | null {
  const isCapped = (match: Match): boolean => match.digest.ending === TURN_CAP && isDrawn(match);
  // In some games the cap is the usual end, and the scores then decide.
  if (open.some((match) => match.digest.ending === TURN_CAP && !isDrawn(match))) return null;
  // Equals may well hold each other to a draw.
  if (byHouseStrategy(evidence).filter((played) => played.some(isCapped)).length < 2) return null;
  const seen = shareOf(evidence, isCapped);
  if (rateOf(seen) < LEAST_SHARE || luckOfShare(seen, USUAL) > DOUBT.turnCap) return null;
  const explained = open.filter(isCapped);
  const [match] = explained;
  const cost = SHARE_OF_A_HINT * explained.length;
  return {
    finding: { kind: 'turn-limit', draws: shareOf(all, isCapped), cost, match, turn: match.digest.turns },
    explains: isCapped,
  };
}

/** An ending by which it loses to opponents that it beats in other ways. */
export function findEnding<Match extends ReportedMatch>({
  all,
  open,
  evidence,
}: Inquiry<Match>): Pattern<Match> | null {
  const decided = evidence.filter((match) => !isDrawn(match) && !isFault(match.digest.ending));
  const losses = decided.filter(isLost);
  const endings = groupsOf(losses, ({ digest }) => digest.ending);
  for (const [{ digest }] of endings.filter(({ length }) => length >= LEAST_SHARE * losses.length)) {
    const { ending } = digest;
    const endsSo = (match: Match): boolean => match.digest.ending === ending;
    if (gapOf(tableOf(decided, isLost, endsSo)) < LEAST_GAP) continue;
    const tables = groupsOf(decided, pairingOf).map((played) => tableOf(played, isLost, endsSo));
    if (luckOfTables(tables) > DOUBT.ending / new Set(decided.map((each) => each.digest.ending)).size)
      continue;
    const explains = (match: Match): boolean => isLost(match) && endsSo(match);
    const explained = open.filter(explains);
    const match = shortestOf(explained);
    return {
      finding: {
        kind: 'ending',
        ending,
        losses: shareOf(all.filter(isLost), endsSo),
        wins: shareOf(all.filter(isWon), endsSo),
        cost: SHARE_OF_A_HINT * explained.length,
        match,
        turn: match.digest.turns,
      },
      explains,
    };
  }
  return null;
}
