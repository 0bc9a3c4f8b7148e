// A match by hand is replayed for each request, and a team can make one of tens of thousands of moves.
import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';

/** Replaying fewer moves takes about as long as any other request. */
const LONG_MATCH = 1000;
/** Long replays together get at most a quarter of the server's time. */
const REST_PER_MS = 3;

const inTurn = pLimit(1);
let freeAt = 0;

/** Runs `replay`, which goes through that many moves. A long one waits for its turn, so that the site keeps answering. */
export async function replaying<Result>(moves: number, replay: () => Result): Promise<Result> {
  if (moves < LONG_MATCH) return replay();
  return inTurn(async () => {
    await setTimeout(Math.max(0, freeAt - performance.now()));
    const startedAt = performance.now();
    try {
      return replay();
    } finally {
      freeAt = performance.now() + REST_PER_MS * (performance.now() - startedAt);
    }
  });
}
