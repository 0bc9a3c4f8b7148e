// What is left to say to a strategy that is simply outplayed: the time that it leaves unused, or who beats it.
import { type Finding, type Inquiry, rateOf, SHARE_OF_A_HINT, type Shown, shareOf } from './finding.ts';
import { DOUBT, gapOf, luckOfShare, tableOf } from './luck.ts';
import {
  byHouseStrategy,
  groupsOf,
  isDrawn,
  isLost,
  isWon,
  opponentOf,
  type ReportedMatch,
  shortestOf,
} from './matches.ts';
import { losesOnlyFromOpenings } from './starts.ts';
import { findUnusedTime } from './time.ts';

/** How much of the way from an equal's share of losses to losing every match. */
const LEAST_EXCESS = 0.4;
/** How much more it must lose to one opponent than to the others, for that one to be named. */
const LEAST_GAP = 0.25;

const lossesIn = (played: readonly ReportedMatch[]): number => played.filter(isLost).length;

export function findWeakness<Match extends ReportedMatch>(inquiry: Inquiry<Match>): Finding<Match> | null {
  const { all, open, evidence } = inquiry;
  const opponents = groupsOf(evidence, opponentOf).filter(([{ opponent }]) => opponent !== '');
  const stronger = [
    ...strongerOfHouse(evidence),
    ...opponents.filter((played) => isOutplayed(played, DOUBT.opponent / opponents.length)),
  ];
  if (stronger.length === 0 && !isOutplayed(evidence, DOUBT.losses)) return null;
  if (losesOnlyFromOpenings(all)) {
    const { suspected: losses, others: otherwise } = tableOf(all, ({ digest }) => digest.hasOpening, isLost);
    return { kind: 'openings', losses, otherwise, ...show(open.filter(isLost)) };
  }

  const [worst] = stronger.sort((a, b) => lossesIn(b) - lossesIn(a)).at(0) ?? [];
  const isAgainst = (match: Match): boolean => worst !== undefined && opponentOf(match) === opponentOf(worst);
  const table = tableOf(all, isAgainst, isLost);
  const standsOut = gapOf(table) >= LEAST_GAP;
  // A stronger version of its own is a quicker cure than writing a search.
  const unused = standsOut && worst.ownVersion !== undefined ? null : findUnusedTime(inquiry);
  if (unused !== null) return unused;
  const shown = show(open.filter((match) => isLost(match) && (!standsOut || isAgainst(match))));
  return standsOut
    ? {
        kind: 'opponent',
        opponent: worst.opponent,
        ownVersion: worst.ownVersion,
        losses: table.suspected,
        ...shown,
      }
    : { kind: 'losses', losses: shareOf(all, isLost), ...shown };
}

function show<Match extends ReportedMatch>(lost: readonly Match[]): Shown<Match> & { cost: number } {
  return { cost: SHARE_OF_A_HINT * lost.length, match: shortestOf(lost), turn: null };
}

/** Whether it loses more of the decided matches than one of equals would. In a tournament of four seats, that is three in four. */
function isOutplayed(played: readonly ReportedMatch[], doubt: number): boolean {
  const usual = played.reduce(
    (most, { digest, tournament }) =>
      tournament === null ? most : Math.max(most, 1 - 1 / digest.ranks.length),
    0.5,
  );
  const lost = shareOf(
    played.filter((match) => !isDrawn(match)),
    isLost,
  );
  return rateOf(lost) >= usual + LEAST_EXCESS * (1 - usual) && luckOfShare(lost, usual) <= doubt;
}

/**
 * Practice has too few matches against each house strategy for a test. But a sound strategy has at most one equal among
 * them: it is not behind two, nor does it lose to a second while it never beats the first.
 */
function strongerOfHouse<Match extends ReportedMatch>(evidence: readonly Match[]): Match[][] {
  const house = byHouseStrategy(evidence.filter(({ tournament }) => tournament === null));
  const ahead = house.filter((played) => lossesIn(played) > played.filter(isWon).length);
  if (ahead.length > 1 && lossesIn(ahead.flat()) >= 4) return ahead;
  const unbeaten = ahead.filter(
    (played) => played.length >= 4 && lossesIn(played) >= 2 && !played.some(isWon),
  );
  return house.filter((played) => played.some(isLost)).length > 1 ? unbeaten : [];
}
