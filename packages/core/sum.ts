/** Adds a figure of each item, in order. Stored rankings are verified against such sums, so that order must stay. */
export function sumOf<Item>(items: readonly Item[], figureOf: (item: Item, index: number) => number): number {
  return items.reduce((sum, item, index) => sum + figureOf(item, index), 0);
}
