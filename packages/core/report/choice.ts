import { LIMITS } from '../limits.ts';
import { groupsOf, isAlone, isDrawn, isLost, isWon, opponentOf, type ReportedMatch } from './matches.ts';

/** Those that the coach has yet to look at: with those that it has seen, at most LIMITS.coachedMatches of practice and of each tournament. */
export function chooseForCoach<Match extends ReportedMatch>(matches: readonly Match[]): Match[] {
  return groupsOf(matches, ({ tournament }) => tournament).flatMap((series) => {
    const seen = series.filter(({ mistake }) => mistake !== undefined);
    const plays = new Set(seen.map(({ digest }) => digest.play));
    return byPromise(series)
      .filter(({ digest }) => !plays.has(digest.play))
      .slice(0, Math.max(0, LIMITS.coachedMatches - seen.length));
  });
}

/**
 * Losses, and then draws, one from each opponent and each start in turn. The weakest opponents and the shortest matches
 * come first, since it takes a plain mistake to lose those. Nothing here depends on what the coach has found.
 */
function byPromise<Match extends ReportedMatch>(series: readonly Match[]): Match[] {
  const distinct = new Set(groupsOf(series, ({ digest }) => digest.play).map(([first]) => first));
  const opponents = groupsOf(series, opponentOf)
    .map((played) => ({
      ease: (played.filter(isWon).length - played.filter(isLost).length) / played.length,
      open: played
        .filter((match) => distinct.has(match) && match.digest.fault === null)
        .sort((a, b) => a.digest.moveCount - b.digest.moveCount),
    }))
    .sort((a, b) => b.ease - a.ease);
  return [isLost, isDrawn, isAlone].flatMap((isWanted) =>
    inTurn(
      opponents.map(({ open }) => inTurn(groupsOf(open.filter(isWanted), ({ digest }) => digest.start))),
    ),
  );
}

/** The first of each list, then the second of each, and so on. */
function inTurn<Item>(lists: readonly Item[][]): Item[] {
  return lists
    .flatMap((list) => list.map((item, round) => ({ item, round })))
    .sort((a, b) => a.round - b.round)
    .map(({ item }) => item);
}
