// Losses that follow from how a match starts: from an opening, or in one seat.
import { isFault } from '../match/record.ts';
import { sumOf } from '../sum.ts';
import { type Inquiry, type Pattern, rateOf, type Share, shareOf } from './finding.ts';
import { DOUBT, gapOf, luckOfTables, type Table, tableOf, withoutRepeats } from './luck.ts';
import {
  byHouseStrategy,
  groupsOf,
  isDrawn,
  isLost,
  isWon,
  pairingOf,
  type ReportedMatch,
  seatOf,
  shortestOf,
} from './matches.ts';

type Test = (match: ReportedMatch) => boolean;

/** With enough matches any difference is more than luck, so it must also be this large. */
const LEAST_GAP = { openings: 0.2, seat: 0.5 };

/** Against three opponents, two losses to one and a third to another pass, if all are from openings. */
const DOUBT_OF_A_REMARK = 0.1;

const hasOpening: Test = ({ digest }) => digest.hasOpening;
/** A rival that crashes from openings, or in one seat, would hide the same weakness in the strategy, or invent its opposite. */
const isPlayedOut: Test = ({ digest }) => !isFault(digest.ending);
const hasBothSides = ({ suspected, others }: Table): boolean => suspected.of > 0 && others.of > 0;

export function findOpenings<Match extends ReportedMatch>(inquiry: Inquiry<Match>): Pattern<Match> | null {
  // An opponent that wins every match says nothing of openings.
  const pairings = groupsOf(inquiry.evidence.filter(isPlayedOut), pairingOf)
    .filter((played) => !played.every(isLost))
    .map((played) => ({ played, table: compare(played, hasOpening) }))
    .filter(({ table }) => hasBothSides(table));
  const excess = sumOf(pairings, ({ played, table }) => {
    const pairGap =
      netLossOf(played.filter(hasOpening)) - netLossOf(played.filter((match) => !hasOpening(match)));
    return table.suspected.of * Math.min(gapOf(table), pairGap);
  });
  const tables = pairings.map(({ table }) => table);
  if (excess <= LEAST_GAP.openings * sumOf(tables, ({ suspected }) => suspected.of)) return null;
  if (luckOfTables(tables) > DOUBT.openings) return null;
  const shown = show(inquiry, hasOpening);
  return shown && { finding: { kind: 'openings', ...shown }, explains: hasOpening };
}

/**
 * It is too weak a test to raise a finding. It only says where to look, once a mistake or a weakness has been shown.
 * An opponent that was met only from openings might have won from the standard start too.
 */
export function losesOnlyFromOpenings(matches: readonly ReportedMatch[]): boolean {
  const tablesOf = (counted: readonly ReportedMatch[]): Table[] =>
    groupsOf(counted, pairingOf)
      .filter((played) => played.some(isLost))
      .map((played) => tableOf(played, hasOpening, isLost));
  return (
    tablesOf(matches).every(({ others }) => others.of > 0 && others.count === 0) &&
    luckOfTables(tablesOf(withoutRepeats(matches))) <= DOUBT_OF_A_REMARK
  );
}

export function findSeat<Match extends ReportedMatch>(inquiry: Inquiry<Match>): Pattern<Match> | null {
  const evidence = inquiry.evidence.filter(isPlayedOut);
  const seats = new Set(evidence.map(seatOf));
  const pairs = groupsOf(evidence, (match) => `${pairingOf(match)} ${match.digest.start}`);
  for (const seat of seats) {
    const isInSeat: Test = (match) => seatOf(match) === seat;
    if (!failsAgainstHouse(evidence, isInSeat) && !failsWhereOthersHold(pairs, isInSeat)) continue;
    if (luckOfTables(pairs.map((pair) => compare(pair, isInSeat))) > DOUBT.seat / seats.size) continue;
    const shown = show(inquiry, isInSeat);
    if (shown !== null) return { finding: { kind: 'seat', seat, ...shown }, explains: isInSeat };
  }
  return null;
}

/** A draw is bad beside wins, and good beside losses. Choosing so from the totals alone keeps the test exact. */
function compare(played: readonly ReportedMatch[], isSuspected: Test): Table {
  const isDrawBad = played.filter(isWon).length > played.filter(isLost).length;
  return tableOf(played, isSuspected, (match) => (isDrawBad ? !isWon(match) : isLost(match)));
}

/** From 0 to 1. An opening may favour a seat, so a loss counts only if the same opening was not won from the other. */
function netLossOf(played: readonly ReportedMatch[]): number {
  const starts = groupsOf(played, ({ digest }) => digest.start);
  const net = sumOf(starts, (pair) => Math.max(0, pair.filter(isLost).length - pair.filter(isWon).length));
  return net / played.length;
}

/** Between equals, the seat that the game favours may always win. But no seat is so bad that it loses to the weakest. */
function failsAgainstHouse(evidence: readonly ReportedMatch[], isInSeat: Test): boolean {
  const house = byHouseStrategy(evidence);
  return (
    house.length > 1 &&
    house.every((played) => played.some((match) => isInSeat(match) && isLost(match))) &&
    gapOf(tableOf(house.flat(), isInSeat, isLost)) >= LEAST_GAP.seat
  );
}

/** A draw in the other seat shows that the opponent did not lose from this one. */
function failsWhereOthersHold(pairs: readonly ReportedMatch[][], isInSeat: Test): boolean {
  const fails = (pair: readonly ReportedMatch[]): boolean =>
    pair.length > 1 && pair.every((match) => (isInSeat(match) ? isLost(match) : isDrawn(match)));
  return rateOf(shareOf(pairs, fails)) >= LEAST_GAP.seat;
}

function show<Match extends ReportedMatch>(
  { all, open }: Inquiry<Match>,
  isSuspected: Test,
): { losses: Share; otherwise: Share; cost: number; match: Match; turn: null } | null {
  const figures = tableOf(all, isSuspected, isLost);
  const lost = tableOf(open, isSuspected, isLost);
  // The figures mix all the opponents, and must not seem to say the opposite.
  if (gapOf(figures) <= 0 || gapOf(lost) <= 0) return null;
  const notWon = tableOf(open, isSuspected, (match) => !isWon(match));
  return {
    losses: figures.suspected,
    otherwise: figures.others,
    cost: lost.suspected.of * Math.max(gapOf(lost), gapOf(notWon)),
    match: shortestOf(open.filter((match) => isSuspected(match) && isLost(match))),
    turn: null,
  };
}
