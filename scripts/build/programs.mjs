import * as esbuild from 'esbuild';
import { usePrismaRuntime } from './prisma.mjs';
import { pythonBundle } from './python.mjs';

/** @type {esbuild.BuildOptions} */
const FOR_NODE = { bundle: true, platform: 'node', format: 'esm', packages: 'external' };
/** @type {esbuild.BuildOptions} */
const WITH_DATABASE = { ...FOR_NODE, plugins: [usePrismaRuntime], sourcemap: true, sourcesContent: false };
/**
 * For no platform, so the build fails if anything of Node's reaches the isolate.
 * @type {esbuild.BuildOptions}
 */
const FOR_ISOLATE = { bundle: true, platform: 'neutral', format: 'iife' };

/**
 * Bundles all that runs outside a browser. Each bundle lies one folder deep, which `builtPath` relies on.
 * @param {string} folder
 */
export async function bundlePrograms(folder) {
  /** @type {esbuild.BuildOptions[]} */
  const bundles = [
    // Split, so that a team's commands never load the database.
    { ...WITH_DATABASE, entryPoints: ['apps/cli/main.ts'], outdir: `${folder}/cli`, splitting: true },
    {
      ...WITH_DATABASE,
      entryPoints: {
        server: 'apps/server/main.ts',
        worker: 'apps/worker/main.ts',
        roster: 'apps/server/roster/jobs.ts',
        collection: 'apps/server/collection/jobs.ts',
      },
      outdir: `${folder}/services`,
    },
    {
      ...FOR_NODE,
      entryPoints: {
        watchdog: 'packages/sandbox/child/watchdog.ts',
        guard: 'packages/sandbox/project/limited/guard.ts',
        projects: 'packages/sandbox/project/jobs.ts',
        'python/make-image': 'packages/sandbox/languages/python/make-image.ts',
      },
      outdir: `${folder}/judge`,
    },
    // CommonJS, which Node starts sooner.
    {
      ...FOR_NODE,
      entryPoints: ['packages/sandbox/child/main.ts'],
      outfile: `${folder}/judge/child.cjs`,
      format: 'cjs',
    },
    {
      ...FOR_ISOLATE,
      entryPoints: ['packages/sandbox/isolate/harness.ts'],
      outfile: `${folder}/judge/harness.js`,
      globalName: 'exported',
      banner: { js: '(() => { "use strict";' },
      footer: { js: 'return exported.install; })()' },
    },
    {
      ...FOR_ISOLATE,
      entryPoints: ['packages/sandbox/isolate/web-globals.ts'],
      outfile: `${folder}/judge/web-globals.js`,
      minify: true,
      // core-js draws a number to name its private fields. That must not move the strategy's seeded chance.
      define: { 'Math.random': 'Number' },
    },
    pythonBundle(folder),
    // `joute init` copies these into a team's folder, so they carry their libraries with them.
    ...['testing', 'hooks'].map((name) => ({
      ...FOR_NODE,
      packages: /** @type {const} */ ('bundle'),
      entryPoints: [`apps/cli/kit/init/${name}.ts`],
      outfile: `${folder}/judge/${name}.js`,
      minify: true,
      keepNames: true,
      banner: {
        js: '// Part of Joute. It includes Sucrase, @exodus/bytes or @noble/hashes, all under the MIT licence.',
      },
    })),
    {
      entryPoints: ['packages/sandbox/library/search.ts'],
      outfile: `${folder}/judge/search.js`,
      format: 'esm',
    },
  ];
  // All must have ended before a failure is reported, or one could write over the next attempt.
  const results = await Promise.allSettled(bundles.map((options) => esbuild.build(options)));
  for (const result of results) if (result.status === 'rejected') throw result.reason;
}
