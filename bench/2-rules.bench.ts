import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { makeMatchSettings } from '#core/match/settings.ts';
import { loadGame } from '#games/load.ts';
import { contender, table } from '../test/support/table.ts';
import { median, report } from './support.ts';

/** A strategy that times both engines in its first decision, over middle games of its own making. */
const timer = (rules) => `${readFileSync('test/support/plain-walle.ts', 'utf8')}
export function decidePlay(start) {
  if (start.numTurn > 0) return 'enough';
  const plain = plainWalle(${JSON.stringify(rules)});
  const positions = [];
  while (positions.length < 60) {
    let [state, position] = [start, plain.start];
    for (let turn = 0; turn < 30 && state.outcome() === null; turn++) {
      if (turn >= 10 && state.board.wallsLeft(state.toMove) > 0) positions.push({ state, position });
      const moves = state.legalMoves();
      const steps = moves.filter((move) => move[0] !== 'b');
      const pool = Math.random() < 0.5 ? steps : moves;
      const move = pool[Math.floor(Math.random() * pool.length)];
      [state, position] = [state.play(move), plain.play(position, move)];
    }
  }
  function microseconds(work) {
    const began = performance.now();
    let count = 0;
    for (; performance.now() < began + 100; count += positions.length) positions.forEach(work);
    return (1000 * (performance.now() - began)) / count;
  }
  // In turns, since the machine's speed drifts. The first rounds warm the engine up.
  function race(ours, theirs) {
    const rounds = Array.from({ length: 14 }, () => [microseconds(ours), microseconds(theirs)]).slice(3);
    return rounds.sort((a, b) => a[1] / a[0] - b[1] / b[0])[rounds.length >> 1];
  }
  const one = (moves, index) => moves[(index * 7) % moves.length];
  console.log(JSON.stringify({
    agree: positions.every(({ state, position }) => String(state.legalMoves()) === String(plain.legalMoves(position))),
    one: race(
      ({ state }, index) => state.play(one(state.legalMoves(), index)),
      ({ position }, index) => plain.play(position, one(plain.legalMoves(position), index)),
    ),
    each: race(
      ({ state }) => { for (const move of state.legalMoves()) state.play(move); },
      ({ position }) => { for (const move of plain.legalMoves(position)) plain.play(position, move); },
    ),
  }));
  return start.legalMoves()[0];
}`;

for (const id of ['walle', 'quoridor']) {
  const { game, play } = table({}, await loadGame(id));
  test(`the rules of ${id} inside the sandbox`, async () => {
    const { logs, detail } = await play(timer(makeMatchSettings(game.game).rules), { moveMs: 10_000 });
    expect(logs[0], detail).not.toBe('');
    const { agree, ...times } = JSON.parse(logs[0]);
    expect(agree).toBe(true);
    for (const [which, [ours, plain]] of Object.entries(times)) {
      report(
        `${game.game.name}: legalMoves(), play() of ${which}`,
        `${(plain / ours).toFixed(0)} x`,
        `${ours.toFixed(1)} us against ${plain.toFixed(0)} us`,
      );
    }
  });
}

/** Counts the positions down to that depth, with `play()` at each leaf, and logs how many millions it visits in a second. */
const counter = (depth) => `function visit(state, depth) {
  if (depth === 0) return 1;
  let count = 0;
  for (const move of state.legalMoves()) count += visit(state.play(move), depth - 1);
  return count;
}
export function decidePlay(state) {
  const rounds = Array.from({ length: 9 }, () => {
    const began = performance.now();
    let count = 0;
    while (performance.now() < began + 100) for (let again = 0; again < ${depth.again}; again++) count += visit(state, ${depth.plies});
    return count / (performance.now() - began) / 1000;
  });
  console.log(rounds.slice(2).sort((a, b) => a - b)[3]);
  return state.legalMoves()[0];
}`;

const DEPTHS = {
  quoridor: { plies: 2, again: 1 },
  chess: { plies: 3, again: 1 },
  dobutsu: { plies: 3, again: 100 },
  snakes: { plies: 4, again: 10 },
  2048: { plies: 3, again: 100 },
};
const { sandbox } = table();

test('the positions that a strategy can visit', async () => {
  const rates = {};
  for (let round = 0; round < 3; round++)
    for (const [id, depth] of Object.entries(DEPTHS)) {
      const game = await loadGame(id);
      const settings = makeMatchSettings(game.game, { moveMs: 10_000 });
      const players = Array(settings.seats).fill(await contender(counter(depth)));
      const { logs } = await sandbox.play(game, players, {
        settings,
        seed: 1,
        secret: '0'.repeat(32),
        stopsAfterMs: 1,
      });
      rates[id] = [...(rates[id] ?? []), Number(logs[0])];
    }
  for (const id of Object.keys(DEPTHS)) {
    expect(median(rates[id])).toBeGreaterThan(0);
    report(
      `Positions a second in ${id}`,
      `${median(rates[id]).toFixed(2)} M`,
      `${((100 * median(rates[id])) / median(rates.quoridor)).toFixed(0)}% of Quoridor's`,
    );
  }
});
