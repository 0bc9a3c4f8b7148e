import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { makeMatchSettings } from '#core/match/settings.ts';
import { loadGame } from '#games/load.ts';
import { table } from '../test/support/table.ts';
import { report } from './support.ts';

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
