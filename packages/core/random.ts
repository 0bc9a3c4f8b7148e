// This code runs beside strategies, which may replace `Math.imul`, so the original is saved first.
const { imul } = Math;

function scramble(value: number): number {
  const first = imul(value ^ (value >>> 16), 0x85ebca6b);
  const second = imul(first ^ (first >>> 13), 0xc2b2ae35);
  return (second ^ (second >>> 16)) >>> 0;
}

/** Derives a 32-bit seed from `seed`. Each `stream` number gives a different, independent one. */
export function deriveSeed(seed: number, stream: number): number {
  return scramble(scramble(scramble(seed) + seed / 2 ** 32) + imul(stream + 1, 0x9e3779b9));
}

/** A stand-in for `Math.random`: a counter put through MurmurHash3's finalizer. */
export function seededRandom(seed: number, stream: number): () => number {
  let counter = deriveSeed(seed, stream);
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    return scramble(counter) / 2 ** 32;
  };
}

export function shuffled<Item>(items: readonly Item[], random: () => number): Item[] {
  return items
    .map((item) => ({ item, key: random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}
