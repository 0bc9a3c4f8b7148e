// A thread of the child, for systems without Linux's /proc and parent-death signal. It answers
// each byte on descriptor 3 with a reading, and ends the child when the referee has gone.
import { readSync, writeSync } from 'node:fs';
import { parentPort } from 'node:worker_threads';

const CHANNEL = 3;
parentPort?.postMessage('watching');

try {
  while (readSync(CHANNEL, Buffer.alloc(1)) > 0) {
    const { user, system } = process.cpuUsage();
    writeSync(CHANNEL, `${(user + system) / 1000} ${process.memoryUsage.rss() / 2 ** 20}\n`);
  }
} finally {
  process.kill(process.pid, 'SIGKILL');
}
