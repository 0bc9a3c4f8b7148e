const MOST_DIGITS = 6;

/** How many decimals a column needs, so that two figures with different ranks never look the same. */
export function digitsToTellApart(figures: readonly number[], least: number): number {
  const countWith = (digits: number): number => new Set(figures.map((figure) => figure.toFixed(digits))).size;
  const distinct = countWith(MOST_DIGITS);
  let digits = least;
  while (digits < MOST_DIGITS && countWith(digits) < distinct) digits++;
  return digits;
}
