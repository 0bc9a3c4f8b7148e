// The kit that a machine installs to join. It has no game and no compiler, and needs nothing but the site.
import { glob, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathOf } from '#api/client.ts';
import { judgeEdition } from '#sandbox/edition.ts';
import { type Files, pack } from './package.ts';

/** The files that a judge needs of each library that cannot be bundled. They serve every system. */
const LIBRARIES = {
  'isolated-vm': ['LICENSE', 'isolated-vm.js', 'prebuilds/*/*.node'],
  'node-gyp-build': ['LICENSE', 'index.js', 'node-gyp-build.js'],
  pyodide: ['README.md', 'pyodide.asm.wasm', 'python_stdlib.zip'],
} as const;

export function workerKitPath(): string {
  return pathOf('GET /kit/:edition/joute-worker.tgz', { edition: judgeEdition() });
}

export async function packWorkerKit(): Promise<Buffer> {
  const files: Files = {};
  for (const [name, patterns] of Object.entries(LIBRARIES)) {
    const cwd = dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));
    // Without its scripts and its own dependencies, npm has nothing to run or to fetch.
    const { version, license, main, exports } = JSON.parse(await readFile(join(cwd, 'package.json'), 'utf8'));
    files[`node_modules/${name}/package.json`] = JSON.stringify({ name, version, license, main, exports });
    for await (const path of glob(patterns, { cwd }))
      files[`node_modules/${name}/${path.replaceAll('\\', '/')}`] = await readFile(join(cwd, path));
  }
  const dependencies = Object.keys(LIBRARIES) as (keyof typeof LIBRARIES)[];
  return pack({ cli: 'worker-kit', dependencies, isWhole: true, files });
}
