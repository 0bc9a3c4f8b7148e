// Gives spoilt input to the parsers that Joute wrote itself. Each case must be taken or clearly refused, within a cap.
// For a longer run, or to repeat a seed: JOUTE_FUZZ_SEED=5000 JOUTE_FUZZ_CASES=2000 npm run test:slow -- fuzz
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { LIMITS } from '#core/limits.ts';
import { LimitedProgram } from '#sandbox/project/limited/program.ts';

const FIRST_SEED = Number(process.env.JOUTE_FUZZ_SEED ?? 1);
const CASES = Number(process.env.JOUTE_FUZZ_CASES ?? 30);
const BUDGET = {
  cpuMs: 2 * LIMITS.compileMs,
  pastLimits: () => new Error('passed the cap on time or memory'),
};

const program = new LimitedProgram({
  file: () => fileURLToPath(new URL('jobs.ts', import.meta.url)),
  memoryMb: LIMITS.processMb,
  atOnce: 1,
});

test.for(['projects', 'collections', 'rosters', 'moves', 'positions'])(
  '%s',
  { timeout: 0 },
  async (target) => {
    const failures = [];
    let taken = 0;
    for (let seed = FIRST_SEED; seed < FIRST_SEED + CASES; seed++) {
      const result = await program.run('attempt', [target, seed], BUDGET).catch((error) => error.message);
      if (result === 'taken') taken++;
      else if (result !== 'refused') failures.push(`Seed ${seed} ${result}`);
    }
    expect(failures.join('\n')).toBe('');
    // Cases that were all refused would have tested only the first check.
    expect(taken).toBeGreaterThanOrEqual(Math.floor(CASES / 20));
  },
);
