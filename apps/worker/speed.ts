const ROUNDS = 20;
const STEPS = 400_000;

/**
 * Steps a microsecond, in a short loop of arithmetic and look-ups. It takes the best of many rounds, so it measures
 * the core and not what else is running. It can tell an old computer from a new one, and no more.
 */
export function measureSpeed(): number {
  const table = new Int32Array(2 ** 14);
  let bestMs = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    const startedAt = performance.now();
    stir(table);
    bestMs = Math.min(bestMs, performance.now() - startedAt);
  }
  return Math.max(1, Math.round(STEPS / 1000 / bestMs));
}

function stir(table: Int32Array): void {
  let state = 1;
  for (let step = 0; step < STEPS; step++) {
    state = (Math.imul(state, 1_103_515_245) + 12_345) | 0;
    table[state >>> 18] ^= state;
  }
}
