import { seededRandom } from '#core/random.ts';

/** Each step has its own dice, so what one step throws never shifts the next one's. */
export function diceOf(seed, stream) {
  const random = seededRandom(seed, stream);
  const below = (count) => Math.floor(random() * count);
  return {
    below,
    chance: (share) => random() < share,
    between: (least, most) => least + below(most - least + 1),
    pick: (items) => items[below(items.length)],
  };
}
