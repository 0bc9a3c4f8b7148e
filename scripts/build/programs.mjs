import { appendFile, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import * as esbuild from 'esbuild';
import { bundledFiles, noticesOf } from './notices.mjs';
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
/** No bundler sees this one: javascript-types.mjs copies from it. */
const TYPESCRIPT = fileURLToPath(import.meta.resolve('@typescript/old'));
/** `joute init` copies these into a team's folder, so they carry their libraries and their notices with them. */
const FOR_TEAMS = ['testing', 'hooks'];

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
        gradebook: 'apps/server/gradebook/jobs.ts',
        collection: 'apps/server/collection/jobs.ts',
      },
      outdir: `${folder}/services`,
    },
    {
      ...FOR_NODE,
      entryPoints: {
        guard: 'packages/sandbox/project/limited/guard.ts',
        projects: 'packages/sandbox/project/jobs.ts',
        'python/make-image': 'packages/sandbox/languages/python/make-image.ts',
      },
      outdir: `${folder}/judge`,
    },
    // A machine that joins installs no library, so these carry theirs.
    {
      ...FOR_NODE,
      packages: 'bundle',
      external: ['joute/package.json'],
      entryPoints: {
        'judge/joined': 'apps/worker/joined/main.ts',
        'worker-kit/main': 'apps/cli/worker-kit.ts',
      },
      outdir: folder,
    },
    {
      ...FOR_ISOLATE,
      entryPoints: ['packages/games/tictactoe/game.ts'],
      outfile: `${folder}/judge/trial-game.js`,
      globalName: 'exported',
      banner: { js: '(() => { "use strict";' },
      footer: { js: 'return exported.default; })()' },
    },
    // CommonJS, which Node starts sooner, and without reading the package.json that the wall hides.
    {
      ...FOR_NODE,
      entryPoints: {
        child: 'packages/sandbox/child/main.ts',
        watchdog: 'packages/sandbox/child/watchdog.ts',
        probe: 'packages/sandbox/wall/probe.ts',
      },
      outdir: `${folder}/judge`,
      outExtension: { '.js': '.cjs' },
      format: 'cjs',
    },
    {
      entryPoints: ['packages/sandbox/wall/launcher.pl'],
      outdir: `${folder}/judge`,
      loader: { '.pl': 'copy' },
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
    {
      ...FOR_ISOLATE,
      entryPoints: ['packages/sandbox/coach/isolate/main.ts'],
      outfile: `${folder}/judge/coach.js`,
      format: 'esm',
    },
    { ...FOR_ISOLATE, ...pythonBundle(folder) },
    ...FOR_TEAMS.map((name) => ({
      ...FOR_NODE,
      packages: /** @type {const} */ ('bundle'),
      entryPoints: [`apps/cli/kit/init/${name}.ts`],
      outfile: `${folder}/judge/${name}.js`,
      minify: true,
      keepNames: true,
    })),
    {
      entryPoints: ['packages/sandbox/library/search.ts'],
      outfile: `${folder}/judge/search.js`,
      format: 'esm',
    },
  ];
  // All must have ended before a failure is reported, or one could write over the next attempt.
  const results = await Promise.allSettled(bundles.map(bundle));
  const files = results.flatMap((result) => {
    if (result.status === 'rejected') throw result.reason;
    return result.value;
  });
  await writeFile(`${folder}/NOTICES.txt`, noticesOf([...files, TYPESCRIPT]));
}

/**
 * Gives the files that went into the bundle.
 * @param {esbuild.BuildOptions} options
 */
async function bundle(options) {
  const files = bundledFiles(await esbuild.build({ ...options, metafile: true }));
  const { outfile = '' } = options;
  if (FOR_TEAMS.some((name) => outfile.endsWith(`/${name}.js`)))
    await appendFile(outfile, noticesOf(files).replace(/^/gm, '// '));
  return files;
}
