// The entry point of a child process. It holds one strategy, and answers the referee one request at a time.
// Reads and writes block, which is several times faster than a round of the event loop.
import { setImmediate } from 'node:timers/promises';
import { isWasmName } from '#core/languages.ts';
import { ANSWER, decodeRequest, type Program, type Reply, type Request } from '../protocol.ts';
import { readBytes, readLine, send } from './pipe.ts';
import { compiler, keepFile, Seat } from './seat.ts';

const DONE: Reply = { answer: ANSWER.done, cpuMs: 0 };

let program: Program;
let seat: Seat;

function handle(request: Request): Reply | Promise<Reply> {
  switch (request.do) {
    case 'prepare':
      program = request.program;
      for (const { path, size } of program.files) {
        if (program.usesWebAssembly && isWasmName(path)) compiler.add(path, readBytes(size));
        else keepFile(path, readBytes(size));
      }
      return DONE;
    case 'open':
      return seat.open(request.seating, (log) => send({ log })).then(() => DONE);
    case 'compile':
      return { ...DONE, cpuMs: compiler.compile() };
    case 'load':
      return seat.load();
    case 'deliver':
      seat.deliver(request.turn);
      return DONE;
    case 'decide':
      return seat.decide(request.turn);
    case 'close':
      seat.dispose();
      // isolated-vm frees some memory from the event loop, so let the loop run once: blocking reads never do.
      return setImmediate(DONE);
  }
}

async function serve(): Promise<void> {
  const watchdogFile = process.argv[3];
  if (watchdogFile !== undefined) {
    const { Worker } = await import('node:worker_threads');
    // The thread gets its own output. Sharing ours would make it non-blocking, and a full pipe would then throw.
    const watchdog = new Worker(watchdogFile, { stdout: true, stderr: true });
    await new Promise((resolve, reject) => watchdog.once('message', resolve).once('error', reject));
  }
  for (let line = readLine(); line !== null; line = readLine()) {
    const request = decodeRequest(line);
    const reply = handle(request);
    send(reply instanceof Promise ? await reply : reply);
    // The next match's isolate is made while the referee saves this one.
    if (request.do === 'prepare' || request.do === 'close') seat = new Seat(program);
  }
  // A normal exit would wait for the watchdog thread, which never ends.
  process.kill(process.pid, 'SIGKILL');
}

void serve();
