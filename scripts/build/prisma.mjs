import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import * as esbuild from 'esbuild';
import manifest from 'joute/package.json' with { type: 'json' };
import { ROOT } from '../launcher/root.mjs';
import { bundledFiles, noticesOf } from './notices.mjs';

const { resolve } = createRequire(import.meta.url);
const STAMP = join(ROOT, 'packages/store/generated/stamp');
/** What the generated client imports. The rest of @prisma/client, 67 MB, is for other databases. */
const RUNTIME = [
  'client',
  'query_compiler_fast_bg.postgresql',
  'query_compiler_fast_bg.postgresql.wasm-base64',
];

/** Writes packages/store/generated, unless it already comes from this schema and this Prisma. */
export function generateClient() {
  const stamp = `${manifest.devDependencies.prisma}\n${readFileSync(join(ROOT, 'prisma/schema.prisma'), 'utf8')}`;
  if (existsSync(STAMP) && readFileSync(STAMP, 'utf8') === stamp) return;
  rmSync(STAMP, { force: true });
  execFileSync(process.execPath, [resolve('prisma/build/index.js'), 'generate'], {
    cwd: ROOT,
    // Prisma would download an engine that generating never uses, and report its use.
    env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' },
    stdio: 'pipe',
    encoding: 'utf8',
  });
  writeFileSync(STAMP, stamp);
}

/**
 * Puts the part of Prisma that runs into the build, so that an installation needs no @prisma/client.
 * @param {string} folder
 */
export async function bundlePrismaRuntime(folder) {
  const result = await esbuild.build({
    entryPoints: RUNTIME.map((name) =>
      join(resolve('@prisma/client/package.json'), `../runtime/${name}.mjs`),
    ),
    outdir: `${folder}/prisma`,
    bundle: true,
    platform: 'node',
    format: 'esm',
    minifyWhitespace: true,
    metafile: true,
  });
  writeFileSync(`${folder}/prisma/NOTICES.txt`, noticesOf(bundledFiles(result)));
}

/**
 * Points the generated client at that copy.
 * @type {esbuild.Plugin}
 */
export const usePrismaRuntime = {
  name: 'prisma-runtime',
  setup(build) {
    build.onResolve({ filter: /^@prisma\/client\b/ }, ({ path }) => {
      const name = basename(path, '.mjs');
      return RUNTIME.includes(name)
        ? { path: `../prisma/${name}.js`, external: true }
        : { errors: [{ text: `${path} is not in the build. Add it to scripts/build/prisma.mjs.` }] };
    });
  },
};
