// What a newer V8 brings. .ci/run also runs this file on Node 26.
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { compileStrategy } from '#sandbox/compile.ts';
import { isLinux } from '../support/processes.ts';
import { scratch } from '../support/scratch.ts';
import { doing } from '../support/strategies.ts';
import { fileOf, table } from '../support/table.ts';

// The wall lets no script stand in for Node. Its own tests also run on Node 26.
vi.hoisted(() => vi.stubEnv('JOUTE_WALL', 'off'));
const { play } = table();

/** Strategies' processes are started with the features that Node 26 has, or that V8 is trying out. */
function useNextEngine() {
  const { execPath } = process;
  const flags = ['--harmony-temporal', '--harmony-shadow-realm', '--harmony-struct'];
  if (!('Suspending' in WebAssembly)) flags.push('--experimental-wasm-jspi');
  const node = join(scratch({ node: `#!/bin/sh\nexec '${execPath}' ${flags.join(' ')} "$@"` }), 'node');
  chmodSync(node, 0o755);
  process.execPath = node;
  onTestFinished(() => {
    process.execPath = execPath;
  });
}

test.runIf(isLinux)('a strategy gets no global that V8 adds', async () => {
  const listing = doing(
    "console.log(Object.getOwnPropertyNames(globalThis).sort().join(), 'toTemporalInstant' in new Date());",
  );
  const globals = async () => (await play(listing, { maxTurns: 1 })).logs[0];
  const today = await globals();
  expect(today).toMatch(/^AggregateError,.* false\n$/);
  expect(today).not.toContain('Temporal');
  useNextEngine();
  expect(await globals()).toBe(today);
});

test.runIf(isLinux)('Python makes its image and plays, where WebAssembly can suspend', async () => {
  vi.stubEnv('XDG_CACHE_HOME', scratch());
  useNextEngine();
  const source = 'def decide_play(state):\n    return state.legal_moves()[0]\n';
  const python = { name: 'P', strategy: await compileStrategy(fileOf(source, 'IATeam01.py')) };
  expect(await play(python, { maxTurns: 4, moveMs: 2000 })).toMatchObject({ reason: 'turn-limit' });
});
