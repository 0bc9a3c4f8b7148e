import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { InputError } from '#core/errors.ts';
import { descendants, isAlive, isLinux } from '../../../../test/support/processes.ts';
import { scratch } from '../../../../test/support/scratch.ts';
import { LimitedProgram } from './program.ts';

const urlOf = (path) => JSON.stringify(new URL(path, import.meta.url));
const file = join(
  scratch({
    'jobs.mjs': `
      import { spawn } from 'node:child_process';
      import { writeSync } from 'node:fs';
      import { InputError } from ${urlOf('../../../core/errors.ts')};
      import { serve } from ${urlOf('serve.ts')};
      const usedMs = () => Object.values(process.threadCpuUsage()).reduce((a, b) => a + b) / 1000;
      serve({
        async think(ms) { for (const until = usedMs() + ms; usedMs() < until; ); return process.pid; },
        async spin() { for (;;); },
        async values() { for (const kept = []; ; ) kept.push({ a: Math.random() }); },
        async buffers() { for (const kept = []; ; ) kept.push(Buffer.alloc(2 ** 22, 1)); },
        helper: () => new Promise(() => spawn(process.execPath, ['-e', 'for (;;); // the helper'])),
        async refuse() { throw new InputError('Mend it.'); },
        async fail() { throw new TypeError('our own mistake'); },
      });`,
  }),
  'jobs.mjs',
);
const program = new LimitedProgram({ file: () => file, memoryMb: 100, atOnce: 1 });
const run = (job, args = [], cpuMs = 500) =>
  program.run(job, args, { cpuMs, pastLimits: () => new Error('past') });

test.each([
  ['spin', 500],
  ['helper', 500],
  ['values', Infinity],
  ['buffers', Infinity],
])('a job that runs away (%s) is ended with its process, and the next job is done', async (job, cpuMs) => {
  const pid = await run('think', [0]);
  const [runaway, next] = [run(job, [], cpuMs), run('think', [0])];
  const family = job === 'helper' && isLinux ? await helperOf(pid) : [];
  await expect(runaway).rejects.toThrow(/^past$/);
  expect(await next).not.toBe(pid);
  await expect.poll(() => [pid, ...family].filter(isAlive)).toEqual([]);
});

async function helperOf(pid) {
  await expect.poll(() => descendants(pid, 'the helper'), { interval: 10 }).toHaveLength(1);
  return descendants(pid);
}

test('the time that a process spent on earlier jobs does not count against the next', async () => {
  const pids = new Set();
  for (let count = 0; count < 6; count++) pids.add(await run('think', [150]));
  expect(pids.size).toBe(1);
});

test("a refusal is its author's to mend, and a failure is ours", async () => {
  await expect(run('refuse')).rejects.toEqual(new InputError('Mend it.'));
  const failure = await run('fail').catch((error) => error);
  expect([failure instanceof InputError, failure.message]).toEqual([
    false,
    expect.stringContaining('our own mistake'),
  ]);
});

test.runIf(isLinux)('a process that spins ends when its owner is killed', async () => {
  const script = `import { LimitedProgram } from ${urlOf('program.ts')};
    const program = new LimitedProgram({ file: () => ${JSON.stringify(file)}, memoryMb: 100, atOnce: 1 });
    const pid = await program.run('think', [0], { cpuMs: 1e9 });
    program.run('spin', [], { cpuMs: 1e9 });
    setImmediate(() => console.log(String(pid)));`;
  const owner = spawn(process.execPath, ['--input-type=module', '-e', script]);
  const pid = Number(await once(owner.stdout, 'data'));
  expect(isAlive(pid)).toBe(true);
  owner.kill('SIGKILL');
  await expect.poll(() => isAlive(pid)).toBe(false);
});
