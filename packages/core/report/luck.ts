// Exact tests. Each gives the chance that luck alone would show at least as much as was seen.
import { sumOf } from '../sum.ts';
import { rateOf, type Share, shareOf } from './finding.ts';
import { groupsOf, type ReportedMatch } from './matches.ts';

/**
 * How much of that chance each pattern may have. They add up to 6%, and one that is tried several times, such as
 * for each opponent, divides its part. Openings have the most, since practice has only six matches on either side.
 */
export const DOUBT = {
  openings: 0.042,
  seat: 0.007,
  measure: 0.003,
  ending: 0.002,
  turnCap: 0.002,
  opponent: 0.003,
  losses: 0.001,
} as const;

/** Matches that luck could have exchanged: how many of the suspected ones went badly, and of the others. */
export interface Table {
  readonly suspected: Share;
  readonly others: Share;
}

/** The chances of the counts from `least` up. */
interface Spread {
  readonly least: number;
  readonly chances: readonly number[];
}

/** Counts that are less likely than this are dropped, so that a spread is only as wide as the root of its matches. */
const NEGLIGIBLE = 1e-15;

/** Repeats are one piece of evidence, even against two teams, which may both have sent the starter. House strategies all differ. */
export function withoutRepeats<Match extends ReportedMatch>(matches: readonly Match[]): Match[] {
  return groupsOf(
    matches,
    ({ digest, opponent, opponentKind }) => `${digest.play} ${opponentKind === 'house' ? opponent : ''}`,
  ).map(([first]) => first);
}

export function tableOf<Match>(
  matches: readonly Match[],
  isSuspected: (match: Match) => boolean,
  isBad: (match: Match) => boolean,
): Table {
  const others = matches.filter((match) => !isSuspected(match));
  return { suspected: shareOf(matches.filter(isSuspected), isBad), others: shareOf(others, isBad) };
}

export const gapOf = ({ suspected, others }: Table): number => rateOf(suspected) - rateOf(others);

/** The binomial test: each match counts with the chance `rate`. */
export function luckOfShare({ count, of }: Share, rate: number): number {
  const ratio = (each: number): number => ((of - each) / (each + 1)) * (rate / (1 - rate));
  return chanceFrom(spreadOf(0, of, ratio), count);
}

/** Fisher's test, over several tables at once: it takes the sum of the suspected matches that went badly. */
export function luckOfTables(tables: readonly Table[]): number {
  let sum: Spread = { least: 0, chances: [1] };
  for (const { suspected, others } of tables) {
    const bad = suspected.count + others.count;
    const ratio = (each: number): number =>
      ((suspected.of - each) * (bad - each)) / ((each + 1) * (others.of - bad + each + 1));
    sum = add(sum, spreadOf(Math.max(0, bad - others.of), Math.min(bad, suspected.of), ratio));
  }
  return chanceFrom(
    sum,
    sumOf(tables, ({ suspected }) => suspected.count),
  );
}

/** `ratio` is how much likelier the next count is than this one. Logarithms keep thousands of those from overflowing. */
function spreadOf(least: number, most: number, ratio: (count: number) => number): Spread {
  const logs = [0];
  for (let count = least; count < most; count++) logs.push(logs[count - least] + Math.log(ratio(count)));
  const top = logs.reduce((a, b) => Math.max(a, b));
  const weights = logs.map((log) => Math.exp(log - top));
  const total = sumOf(weights, (weight) => weight);
  return trim(
    least,
    weights.map((weight) => weight / total),
  );
}

function add(one: Spread, other: Spread): Spread {
  const chances: number[] = new Array(one.chances.length + other.chances.length - 1).fill(0);
  for (let a = 0; a < one.chances.length; a++)
    for (let b = 0; b < other.chances.length; b++) chances[a + b] += one.chances[a] * other.chances[b];
  return trim(one.least + other.least, chances);
}

function trim(least: number, chances: readonly number[]): Spread {
  const matters = (chance: number): boolean => chance > NEGLIGIBLE;
  const first = chances.findIndex(matters);
  return { least: least + first, chances: chances.slice(first, chances.findLastIndex(matters) + 1) };
}

function chanceFrom({ least, chances }: Spread, count: number): number {
  return sumOf(chances.slice(Math.max(0, count - least)), (chance) => chance);
}
