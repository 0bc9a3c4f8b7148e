// Builds dist/. The launcher runs this whenever a source has changed.
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import * as esbuild from 'esbuild';
import manifest from 'joute/package.json' with { type: 'json' };
import * as vite from 'vite';
import { classicScript, mixColors } from '../apps/web/compatibility/plugins.mjs';
import { writeJavaScriptTypes } from './javascript-types.mjs';

for (const folder of ['cli', 'judge', 'services', 'web'])
  rmSync(`dist/${folder}`, { recursive: true, force: true });

execFileSync(
  process.execPath,
  [createRequire(import.meta.url).resolve('prisma/build/index.js'), 'generate'],
  {
    // Prisma would download an engine that generating never uses, and report its use.
    env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' },
    stdio: 'pipe',
    encoding: 'utf8',
  },
);

/** @type {esbuild.BuildOptions} */
const forNode = { bundle: true, platform: 'node', format: 'esm', packages: 'external', logLevel: 'warning' };

await Promise.all([
  // Split, so that a team's commands never load the database.
  esbuild.build({ ...forNode, entryPoints: ['apps/cli/main.ts'], outdir: 'dist/cli', splitting: true }),
  esbuild.build({
    ...forNode,
    entryPoints: { server: 'apps/server/main.ts', worker: 'apps/worker/main.ts' },
    outdir: 'dist/services',
  }),
  esbuild.build({
    ...forNode,
    entryPoints: {
      watchdog: 'packages/sandbox/child/watchdog.ts',
      compiler: 'packages/sandbox/compile/compiler.ts',
    },
    outdir: 'dist/judge',
  }),
  // CommonJS, which Node starts sooner.
  esbuild.build({
    ...forNode,
    entryPoints: ['packages/sandbox/child/main.ts'],
    outfile: 'dist/judge/child.cjs',
    format: 'cjs',
  }),
  // For no platform, so the build fails if anything of Node's reaches the isolate.
  esbuild.build({
    entryPoints: ['packages/sandbox/isolate/harness.ts'],
    outfile: 'dist/judge/harness.js',
    bundle: true,
    platform: 'neutral',
    format: 'iife',
    globalName: 'exported',
    banner: { js: '(() => { "use strict";' },
    footer: { js: 'return exported.install; })()' },
  }),
  esbuild.build({
    entryPoints: ['packages/sandbox/isolate/web-globals.ts'],
    outfile: 'dist/judge/web-globals.js',
    bundle: true,
    platform: 'neutral',
    format: 'iife',
    minify: true,
    // core-js draws a number to name its private fields. That must not move the strategy's seeded chance.
    define: { 'Math.random': 'Number' },
  }),
  writeJavaScriptTypes('dist/judge/types'),
  esbuild.build({
    entryPoints: ['packages/sandbox/library/search.ts'],
    outfile: 'dist/judge/search.js',
    format: 'esm',
  }),
  vite.build({
    configFile: false,
    root: 'apps/web',
    logLevel: 'error',
    plugins: [
      mixColors(readFileSync('apps/web/styles/base.css', 'utf8')),
      // The check goes first, because the polyfills add a method that it looks for.
      classicScript('apps/web/compatibility/browser-check.js', ['es5']),
      classicScript('apps/web/compatibility/polyfills.ts', manifest.config.oldestBrowsers),
    ],
    build: {
      outDir: '../../dist/web',
      // The site's security policy allows no inlined fonts.
      assetsInlineLimit: 0,
      target: manifest.config.oldestBrowsers,
    },
  }),
]);
