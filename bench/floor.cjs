// The least that our design can cost: two kept children, a fresh isolate in each for every match, and
// one call a move. Given Wall-e's bundled rules, it adds what a fair match cannot do without: those rules
// in each isolate, the position as JSON, and the thread's clock. It prints microseconds a move.
const { spawn } = require('node:child_process');
const { readFileSync, readSync, writeSync } = require('node:fs');

const [MATCHES, WARM_UP, TURNS] = [200, 10, 112];
const SETTINGS = { rows: 11, cols: 9, walls: 10, wallLength: 1, placement: true };
const POSITION = { toMove: 0, pawns: [0, 90], stock: [10, 10], walls: Array(33).fill(0) };
const [role, rulesFile] = process.argv.slice(2);

function seat() {
  const { Isolate } = require('isolated-vm');
  require('node:v8').setFlagsFromString('--no-lazy');
  const rules = rulesFile && readFileSync(rulesFile, 'utf8');
  const cachedData = rules && new Isolate().compileScriptSync(rules, { produceCachedData: true }).cachedData;
  const readClock = () => rules && process.cpuUsage() && process.threadCpuUsage();
  const buffer = Buffer.alloc(1024);
  let isolate;
  let decide;
  for (let count = readSync(0, buffer); count > 0; count = readSync(0, buffer)) {
    const turn = buffer.toString('utf8', 0, count);
    if (turn[0] === ' ') {
      isolate?.dispose();
      isolate = new Isolate({ memoryLimit: 128 });
      const context = isolate.createContextSync();
      if (rules) {
        const game = isolate.compileScriptSync(rules, { cachedData }).runSync(context, { reference: true });
        context.evalClosureSync(`$0.rules(${JSON.stringify(SETTINGS)})`, [game.derefInto()]);
      }
      decide = context.evalSync(`(turn) => ${rules ? 'JSON.parse(turn).toMove' : 'turn.length'} + ',0'`, {
        reference: true,
      });
    }
    readClock();
    const move = decide.applySync(undefined, [turn]);
    readClock();
    writeSync(1, move);
  }
}

function referee() {
  const children = [0, 1].map(() =>
    spawn(process.execPath, ['--no-node-snapshot', __filename, 'seat', rulesFile ?? '']),
  );
  let turn = -WARM_UP * TURNS;
  let start;
  function next() {
    if (turn === 0) start = performance.now();
    if (turn === MATCHES * TURNS) {
      console.log((1000 * (performance.now() - start)) / turn);
      for (const child of children) child.kill();
      return;
    }
    const inMatch = (turn++ + WARM_UP * TURNS) % TURNS;
    // A space marks a seat's first turn.
    children[inMatch % 2].stdin.write(
      (inMatch < 2 ? ' ' : '') + (rulesFile ? JSON.stringify(POSITION) : 'd,0,0'),
    );
  }
  for (const child of children) child.stdout.on('data', next);
  next();
}

if (role === 'seat') seat();
else referee();
