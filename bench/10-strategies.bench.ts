// What teams are told about Python's speed, and about `play --until-sure`.
import { expect, test } from 'vitest';
import { compileStrategy } from '#sandbox/compile.ts';
import { simulateTests } from '../test/support/sequential.ts';
import { fileOf, table } from '../test/support/table.ts';
import { median, report } from './support.ts';

const { play } = table();

/** Each is one round of the same work, in TypeScript and in Python. */
const WORK = {
  "looking ahead with the game's own functions": [
    'for (const move of state.legalMoves()) total += state.play(move).board.shortestPath(0).length;',
    'for move in state.legal_moves(): total += len(state.play(move).board.shortest_path(0))',
  ],
  'a breadth-first search of its own, with a set': [
    'const seen = new Set([0]); const queue = [0]; for (const cell of queue) for (const next of [cell + 1, cell + 30]) if (next < 900 && !seen.has(next)) { seen.add(next); queue.push(next); }',
    'seen = {0}; queue = [0]\n        for cell in queue:\n            for next in (cell + 1, cell + 30):\n                if next < 900 and next not in seen: seen.add(next); queue.append(next)',
  ],
  'plain arithmetic in a loop': [
    'for (let i = 0; i < 20000; i++) total = (total * 31 + i) % 1009;',
    'for i in range(20000): total = (total * 31 + i) % 1009',
  ],
};

async function roundsIn(source, fileName) {
  const strategy = await compileStrategy(fileOf(source, fileName));
  const { logs, seats, detail } = await play({ name: 'A', strategy }, { maxTurns: 12 });
  expect(detail).toBe('');
  return median(
    logs
      .filter((_, decision) => seats[decision] === 0)
      .slice(1)
      .map(Number.parseFloat),
  );
}

test.each(Object.entries(WORK))('Python against TypeScript: %s', async (name, [typescript, python]) => {
  const fast = await roundsIn(
    `export function decidePlay(state) { let rounds = 0, total = 0; for (; state.timeLeftMs() > 100; rounds++) { ${typescript} } console.log(rounds, total); return state.legalMoves()[0]; }`,
    'a.ts',
  );
  const slow = await roundsIn(
    `def decide_play(state):\n    rounds = total = 0\n    while state.time_left_ms() > 100:\n        rounds += 1\n        ${python}\n    print(rounds, total)\n    return state.legal_moves()[0]`,
    'a.py',
  );
  report(`Python's slowness, ${name}`, `${(fast / slow).toFixed(1)} x`, `${slow} rounds against ${fast}`);
});

test.each([
  ['no draws', {}],
  ['60% draws', { drawShare: 0.6 }],
  ['half of the openings decide', { bias: 0.5 }],
])("--until-sure's errors, with %s", (name, pairs) => {
  for (const elo of [0, 30, 100]) {
    const { stronger, weaker, close, covered, matches } = simulateTests({ ...pairs, elo, runs: 1000 });
    const percent = (share) => `${(100 * share).toFixed(1)}%`;
    expect(stronger + weaker + close).toBeCloseTo(1);
    report(
      `Wrong verdicts at ${elo} Elo, ${name}`,
      percent(1 - (elo === 0 ? close : stronger)),
      `${matches.toFixed(0)} matches on average, the interval holds ${percent(covered)}`,
    );
  }
});
