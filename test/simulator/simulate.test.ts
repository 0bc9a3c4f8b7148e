// `npm run simulate` runs this file. docs/developers/development.md describes it.
import { expect, test } from 'vitest';
import { playContest } from './contest.ts';

const first = Number(process.env.JOUTE_SEED ?? 3);
const seeds = Array.from({ length: Number(process.env.JOUTE_RUNS ?? 1) }, (_, run) => first + run);

test.each(seeds)('the contest of seed %d keeps every rule', async (seed) => {
  const steps = [];
  const playedByMachines = await playContest(seed, steps).catch((error) => {
    error.message += `\n\nTo play it again: npm run simulate -- --seed ${seed}\n${steps.join('\n')}`;
    throw error;
  });
  // Another seed may make a contest in which no tournament can start.
  if (process.env.JOUTE_SEED === undefined) expect(playedByMachines, steps.join('\n')).toBeGreaterThan(0);
});
