// Who sits with whom when a match has one seat, or more than two. Archives are verified against this draw.
import { seededRandom, shuffled } from '../../random.ts';
import type { Matchup } from './format.ts';

/** The matches' own random streams count up from 0, and the openings have -2. */
const STREAM = -3;
/** How often every seat of every deal is chosen again, knowing all the others. */
const PASSES = 4;

/**
 * The entries stand in a ring. Each deal has a pattern of places on it, which is turned through every position of the
 * ring. So every entry plays every deal once from each seat. Two entries meet as often as the patterns hold their
 * distance on the ring, and the patterns are chosen to hold every distance equally often.
 */
export function drawMatchups(
  entries: number,
  seats: number,
  deals: number,
  seed: number,
): (index: number) => Matchup {
  const random = seededRandom(seed, STREAM);
  const ring = shuffled([...Array(entries).keys()], random);
  const patterns = choosePatterns(entries, seats, deals, random).map((pattern) => shuffled(pattern, random));
  return (index) => {
    const deal = Math.floor(index / entries);
    return { seats: patterns[deal].map((place) => ring[(place + index) % entries]), deal };
  };
}

function choosePatterns(entries: number, seats: number, deals: number, random: () => number): number[][] {
  /** How often two entries meet, by their distance. */
  const meetings = new Array<number>(entries).fill(0);
  /** Seats `place` beside `others`, or with -1 unseats it. It gives the change in the sum of the squared meetings. */
  const count = (place: number, others: readonly number[], step: 1 | -1): number => {
    let change = 0;
    for (const other of others) {
      for (const distance of [(place - other + entries) % entries, (other - place + entries) % entries]) {
        change += step * (2 * meetings[distance] + step);
        meetings[distance] += step;
      }
    }
    return change;
  };
  const places = shuffled([...meetings.keys()], random);
  const seatBest = (pattern: number[]): void => {
    let [best, least] = [0, Infinity];
    for (const place of places) {
      if (pattern.includes(place)) continue;
      const cost = count(place, pattern, 1);
      count(place, pattern, -1);
      if (cost < least) [best, least] = [place, cost];
    }
    count(best, pattern, 1);
    pattern.push(best);
  };

  const patterns = Array.from({ length: deals }, (): number[] => []);
  for (let pass = 0; pass <= PASSES; pass++) {
    for (const pattern of patterns) {
      for (let seat = 0; seat < seats; seat++) {
        if (pass > 0) count(Number(pattern.shift()), pattern, -1);
        seatBest(pattern);
      }
    }
  }
  return patterns;
}
