// How Node is set up in a child.
import { createRequire } from 'node:module';
import { dirname } from 'node:path';

export const HELPER_THREADS = 2;

export const NODE_FLAGS = [
  '--no-node-snapshot',
  '--no-warnings',
  // A tenth of an isolate's start goes to new hashes, which guard against nobody but its own strategy.
  '--no-rehash-snapshot',
  `--v8-pool-size=${HELPER_THREADS}`,
];

/** The parent finds the binary, so the child needs no right to read files, even if the package is behind a link. */
export function isolatedVmBinary(): string {
  const require = createRequire(import.meta.url);
  const entry = require.resolve('isolated-vm');
  try {
    return require('node-gyp-build').path(dirname(entry));
  } catch (error) {
    const system = `${process.platform} on ${process.arch} with Node ${process.versions.node}`;
    throw new Error(`isolated-vm has no binary for ${system}.`, { cause: error });
  }
}
