// The least that our design can cost: two kept children, a fresh isolate in each for every match, and
// one call a move. It has no rules, position, clock or supervisor. It prints microseconds a move.
const { spawn } = require('node:child_process');
const { readSync, writeSync } = require('node:fs');

const [MATCHES, WARM_UP, TURNS] = [200, 10, 112];

function seat() {
  const { Isolate } = require('isolated-vm');
  const buffer = Buffer.alloc(64);
  let isolate;
  let decide;
  for (let count = readSync(0, buffer); count > 0; count = readSync(0, buffer)) {
    const move = buffer.toString('utf8', 0, count);
    if (move === 'first') {
      isolate?.dispose();
      isolate = new Isolate({ memoryLimit: 128 });
      decide = isolate.createContextSync().evalSync('(move) => move.length + ",0"', { reference: true });
    }
    writeSync(1, decide.applySync(undefined, [move]));
  }
}

function referee() {
  const children = [0, 1].map(() => spawn(process.execPath, ['--no-node-snapshot', __filename, 'seat']));
  let turn = -WARM_UP * TURNS;
  let start;
  function next(move) {
    if (turn === 0) start = performance.now();
    if (turn === MATCHES * TURNS) {
      console.log((1000 * (performance.now() - start)) / turn);
      for (const child of children) child.kill();
      return;
    }
    const inMatch = (turn++ + WARM_UP * TURNS) % TURNS;
    children[inMatch % 2].stdin.write(inMatch < 2 ? 'first' : move);
  }
  for (const child of children) child.stdout.on('data', next);
  next();
}

if (process.argv[2] === 'seat') seat();
else referee();
