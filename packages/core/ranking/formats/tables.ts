// Who sits with whom when a match has one seat, or more than two. Archives are verified against this draw.
import { seededRandom } from '../../random.ts';

export interface Table {
  /** The entry in each seat. */
  readonly seats: readonly number[];
  readonly deal: number;
}

/** The matches' own random streams count up from 0, and the openings have -2. */
const STREAM = -3;
/** How often every seat of every deal is chosen again, knowing all the others. */
const PASSES = 4;

/**
 * The entries stand in a ring. Each deal has a pattern of places on it, which is turned through every position of the
 * ring. So every entry plays every deal once from each seat. Two entries meet as often as the patterns hold their
 * distance on the ring, and the patterns are chosen to hold every distance equally often.
 */
export function drawTables(entries: number, seats: number, deals: number, seed: number): Table[] {
  const random = seededRandom(seed, STREAM);
  const shuffled = (items: number[]): number[] =>
    items
      .map((item) => ({ item, key: random() }))
      .sort((a, b) => a.key - b.key)
      .map(({ item }) => item);
  const ring = shuffled([...Array(entries).keys()]);
  return choosePatterns(entries, seats, deals, shuffled).flatMap((pattern, deal) => {
    const places = shuffled(pattern);
    return ring.map((_, turn) => ({ seats: places.map((place) => ring[(place + turn) % entries]), deal }));
  });
}

function choosePatterns(
  entries: number,
  seats: number,
  deals: number,
  shuffled: (items: number[]) => number[],
): number[][] {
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
  const places = shuffled([...meetings.keys()]);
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
