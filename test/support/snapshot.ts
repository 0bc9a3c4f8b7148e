// Node's own builds start from a snapshot. One that is built as a shared library, as conda-forge's is, has none,
// and compiles Node's modules again in every process and thread. The tests start thousands.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** In a process that lives for seconds, optimizing WebAssembly, and growing and shrinking the heap, cost more than they save. */
export const SHORT_LIFE_FLAGS = [
  '--liftoff-only',
  '--initial-old-space-size=128',
  '--min-semi-space-size=8',
  '--no-memory-reducer',
];
/** A snapshot's compiled code serves only under the same V8 flags, so these include those that `joute serve` adds. */
const SERVICE_FLAGS = [...SHORT_LIFE_FLAGS, '--max-semi-space-size=8', '--heap-growing-percent=30'];

/** The vitest `globalSetup`. It provides NODE_OPTIONS for all commands, and flags for those that open a database. */
export default function makeSnapshots({ provide }) {
  provide('serviceFlags', SERVICE_FLAGS);
  if (process.config.variables.node_use_node_snapshot) return undefined;
  const folder = mkdtempSync(join(tmpdir(), 'joute-test-'));
  const entry = join(folder, 'nothing.js');
  writeFileSync(entry, '');
  function make(name, flags = []) {
    const blob = join(folder, name);
    execFileSync(process.execPath, [...flags, '--snapshot-blob', blob, '--build-snapshot', entry]);
    return blob;
  }
  provide('nodeOptions', `--snapshot-blob=${JSON.stringify(make('plain'))}`);
  provide('serviceFlags', [...SERVICE_FLAGS, `--snapshot-blob=${make('service', SERVICE_FLAGS)}`]);
  return () => rmSync(folder, { recursive: true });
}
