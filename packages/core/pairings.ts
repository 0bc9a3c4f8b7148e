/**
 * Every match of a tournament, as two entries in seat order. Pairings come round by round (the
 * circle method), so all entries advance together. A pairing's matches stay side by side, so a
 * worker can keep both strategies' processes, and their seats alternate.
 */
export function scheduleMatches<Entry>(
  entries: readonly Entry[],
  matchesPerPairing: number,
): [Entry, Entry][] {
  const matches: [Entry, Entry][] = [];
  for (const [a, b] of pairings(entries.length)) {
    // With an odd count someone has seat 0 once more. Parity shares that edge out evenly.
    const [first, second] = ((a + b) % 2 === 1) === a < b ? [a, b] : [b, a];
    for (let index = 0; index < matchesPerPairing; index++) {
      matches.push(index % 2 === 0 ? [entries[first], entries[second]] : [entries[second], entries[first]]);
    }
  }
  return matches;
}

function* pairings(count: number): Generator<[number, number]> {
  const circle = count % 2 === 0 ? count - 1 : count;
  for (let round = 0; round < circle; round++) {
    if (circle < count) yield [round, circle];
    for (let step = 1; step <= (circle - 1) / 2; step++) {
      yield [(round + step) % circle, (round - step + circle) % circle];
    }
  }
}
