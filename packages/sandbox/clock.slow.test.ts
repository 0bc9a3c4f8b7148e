import { spawn } from 'node:child_process';
import { hostname } from 'node:os';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { doing, thinking } from '../../test/support/strategies.ts';
import { SUPERVISIONS, table } from '../../test/support/table.ts';

describe.each(SUPERVISIONS)('under the %s', (supervision) => {
  const { play, game } = table({ supervision, jobs: 5 });

  // These run together, so that the four are needed for less long.
  describe.concurrent('beside four busy processes', () => {
    let hogs;
    beforeAll(() => {
      // Each ends by itself, should the test run be killed.
      hogs = [1, 2, 3, 4].map(() =>
        spawn(process.execPath, ['-e', 'for (const end = Date.now() + 120_000; Date.now() < end; );']),
      );
    });
    afterAll(() => {
      for (const hog of hogs) hog.kill('SIGKILL');
    });

    test.each([
      ['timeLeftMs()', '-state.timeLeftMs()'],
      ['Date.now()', 'Date.now()'],
      ['new Date()', 'new Date().getTime()'],
      ['performance.now()', 'performance.now()'],
    ])('thinking for 430 ms by %s gets that much CPU, and is in time', async (_, now) => {
      const body = `for (let start = ${now}, junk = []; ${now} - start < 430; ) junk = [junk.length, { a: [1, 2, 3] }];`;
      const { reason, cpuMs } = await play(doing(body), { maxTurns: 3 });
      expect(reason).toBe('turn-limit');
      expect(Math.min(cpuMs[0], cpuMs[2])).toBeGreaterThan(428);
    });

    test('thinking for 560 ms loses, with a receipt', async () => {
      const { reason, receipt, detail } = await play(doing(thinking(560)));
      expect(reason).toBe('timeout');
      expect(receipt).toMatchObject({ budgetMs: 500, worker: `${hostname()}:${process.pid}` });
      expect(receipt.cpuMs).toBeGreaterThanOrEqual(560);
      expect(receipt.elapsedMs).toBeGreaterThanOrEqual(559);
      expect(receipt.peakMemoryMb).toBeGreaterThan(10);
      expect(detail).toMatch(/more than its 500 ms \(\d+ ms of CPU, \d+ ms elapsed, peak memory \d+ MB\)/);
    });
  });

  test("the clock stands still during the opponent's turn", async () => {
    const body = 'const now = Date.now(); console.log(now - (last ?? now) < 200); last = now;';
    const { logs } = await play(doing(body, 'let last;'), { second: doing(thinking(400)), maxTurns: 3 });
    expect(logs[2]).toBe('true\n');
  });

  // Rules that take longer than either budget to load, and positions that take longer to deliver.
  const heavy = table(
    { supervision },
    {
      ...game,
      game: {
        ...game.game,
        rules: (settings) => {
          const rules = game.game.rules(settings);
          return {
            ...rules,
            start: { ...rules.start, ballast: Array.from({ length: 400_000 }, (_, index) => ({ index })) },
          };
        },
      },
      script: `for (const end = Date.now() + 1300; Date.now() < end; ); ${game.script}`,
    },
  );

  test('loading the rules and delivering the position are not charged', async () => {
    const record = await heavy.play('export const decidePlay = () => "i,0,0";', { moveMs: 20, maxTurns: 1 });
    expect(record).toMatchObject({ reason: 'turn-limit', moves: ['i,0,0'] });
  });
});
