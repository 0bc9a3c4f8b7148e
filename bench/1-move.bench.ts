import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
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

test("the judge's cost per move", async () => {
  const cwd = scratch({
    'rules.js': (await loadGame('walle')).script,
    'A.ts': pacer(),
    'B.ts': pacer(),
    'ping.cjs': PING,
    'pong.cjs': "process.on('message', (text) => process.send(text));",
  });
  const onOneCore = (...words) =>
    execFileSync('taskset', ['-c', '0', process.execPath, ...words], {
      cwd,
      encoding: 'utf8',
      maxBuffer: 2 ** 30,
    });
  function playMs(matches) {
    const start = performance.now();
    const printed = onOneCore(
      `${ROOT}scripts/joute.mjs`,
      'play',
      'A.ts',
      'B.ts',
      '--jobs',
      '1',
      '--json',
      '--matches',
      matches,
    );
    const ms = performance.now() - start;
    expect(JSON.parse(printed).matches.map(({ moves }) => moves.length)).toEqual(Array(matches).fill(112));
    return ms;
  }
  const runs = [1, 2, 3, 4, 5].map(() => {
    const tripUs = Number(onOneCore('ping.cjs'));
    // The difference leaves out the command's own start, and keeps each match's.
    const moveUs = (1000 * (playMs(310) - playMs(10))) / (300 * 112);
    const floor = (...words) => Number(onOneCore(`${ROOT}bench/floor.cjs`, 'referee', ...words));
    return { tripUs, moveUs, floorUs: floor(), fairUs: floor('rules.js') };
  });
  const [tripUs, moveUs, floorUs, fairUs] = ['tripUs', 'moveUs', 'floorUs', 'fairUs'].map((name) =>
    median(runs.map((run) => run[name])),
  );
  const inTrips = (us) => [(us / tripUs).toFixed(2), `${us.toFixed(0)} us against ${tripUs.toFixed(0)} us`];
  report('Hardware', '', hardware());
  report('A move, in round trips to a forked child', ...inTrips(moveUs));
  report('The same for bench/floor.cjs, which has only the isolates', ...inTrips(floorUs));
  report('And with the rules, the position and the clock', ...inTrips(fairUs));
});
