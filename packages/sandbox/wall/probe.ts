// Runs in a child's place, without Node's permission model. It fails unless an isolate works and the wall stops all else.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeSync } from 'node:fs';
import { createServer } from 'node:net';
// biome-ignore lint/style/noRestrictedImports: it stands in for child/seat.ts
import type ivm from 'isolated-vm';

const [isolatedVm, otherFile] = process.argv.slice(2);
const EMPTY_MODULE = 'Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)';

/** Each with the error that the wall gives, so that a failure for another reason proves nothing. */
const ATTEMPTS: readonly (readonly [what: string, code: string, attempt: () => unknown])[] = [
  ['read a file', 'EACCES', () => readFileSync(otherFile)],
  ['signal a process', 'EPERM', () => process.kill(process.ppid, 0)],
  [
    'start a process',
    'EPERM',
    () => Promise.reject(spawnSync(process.execPath, ['--version'], { stdio: 'inherit' }).error),
  ],
  [
    'open a socket',
    'EACCES',
    () =>
      new Promise<void>((resolve, reject) =>
        createServer().on('error', reject).listen(`\0joute-${process.pid}`, resolve),
      ),
  ],
];

async function probe(): Promise<void> {
  const addon = { exports: {} as { ivm: typeof ivm } };
  process.dlopen(addon, isolatedVm);
  const context = new addon.exports.ivm.Isolate().createContextSync();
  context.evalSync(
    `void new WebAssembly.Module(${EMPTY_MODULE}), void new WebAssembly.Memory({ initial: 1 })`,
  );
  process.threadCpuUsage();

  for (const [what, code, attempt] of ATTEMPTS) {
    const outcome = await Promise.resolve()
      .then(attempt)
      .catch((error) => error?.code);
    if (outcome !== code) throw new Error(`it was not stopped when it tried to ${what}`);
  }
}

// It ends as a child does, without Node's tidying up.
void probe()
  .then(
    () => writeSync(1, 'walled'),
    (error) => writeSync(2, error.message),
  )
  .finally(() => process.kill(process.pid, 'SIGKILL'));
