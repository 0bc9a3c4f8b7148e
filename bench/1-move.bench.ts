import { execFileSync } from 'node:child_process';
import { Chess } from 'chess.js';
import { expect, test } from 'vitest';
import { seededRandom, shuffled } from '#core/random.ts';
import { loadGame } from '#games/load.ts';
import { ROOT } from '../test/support/joute.ts';
import { scratch } from '../test/support/scratch.ts';
import { hardware, median, pacer, report } from './support.ts';

const TRIPS = 20_000;
const PING = `const child = require('node:child_process').fork('pong.cjs');
let count = -2000, start;
child.on('message', () => {
  if (++count === 0) start = performance.now();
  if (count < ${TRIPS}) return child.send('ping');
  console.log((1000 * (performance.now() - start)) / count);
  child.kill();
});
child.send('ping');`;

/** Plays 112 moves of chess by heart, so that all the time is the judge's. */
function reciter() {
  const [board, random] = [new Chess(), seededRandom(1, 0)];
  const moves = Array.from({ length: 112 }, () => board.move(shuffled(board.moves(), random)[0]).lan);
  return `const moves = ${JSON.stringify(moves)};
    export const decidePlay = (state) => moves[2 * state.numTurn + state.idInParty];`;
}

test("the judge's cost per move", async () => {
  const cwd = scratch({
    'rules.js': (await loadGame('walle')).script,
    'quiet.ts': pacer(),
    'talkative.ts': pacer("console.log('turn', state.numTurn);"),
    'chess.ts': reciter(),
    'ping.cjs': PING,
    'pong.cjs': "process.on('message', (text) => process.send(text));",
  });
  const onOneCore = (...words) =>
    execFileSync('taskset', ['-c', '0', process.execPath, ...words], {
      cwd,
      encoding: 'utf8',
      maxBuffer: 2 ** 30,
    });
  function playMs(file, matches) {
    const game = file === 'chess.ts' ? 'chess' : 'walle';
    const words = `play ${file} ${file} --game ${game} --max-turns 112 --jobs 1 --json --matches ${matches}`;
    const start = performance.now();
    const printed = onOneCore(`${ROOT}scripts/joute.mjs`, ...words.split(' '));
    const ms = performance.now() - start;
    expect(JSON.parse(printed).matches.map(({ moves }) => moves.length)).toEqual(Array(matches).fill(112));
    return ms;
  }
  // The difference leaves out the command's own start, and keeps each match's.
  const moveUs = (file) => (1000 * (playMs(file, 310) - playMs(file, 10))) / (300 * 112);
  const floorUs = (...words) => Number(onOneCore(`${ROOT}bench/floor.cjs`, 'referee', ...words));
  const rows = {
    'A round trip to a forked child': () => Number(onOneCore('ping.cjs')),
    'A move of Wall-e, in round trips': () => moveUs('quiet.ts'),
    'The same, when each decision logs a line': () => moveUs('talkative.ts'),
    'A move of chess': () => moveUs('chess.ts'),
    'A move of bench/floor.cjs, which has only the isolates': () => floorUs(),
    'And with the rules, the position and the clock': () => floorUs('rules.js'),
  };
  const runs = [1, 2, 3].map(() => Object.values(rows).map((measure) => measure()));
  const medians = Object.keys(rows).map((_, row) => median(runs.map((run) => run[row])));
  report('Hardware', '', hardware());
  for (const [row, name] of Object.keys(rows).entries())
    report(name, (medians[row] / medians[0]).toFixed(2), `${medians[row].toFixed(0)} us`);
});
