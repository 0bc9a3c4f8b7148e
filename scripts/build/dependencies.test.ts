// The linter checks that every import is declared. This checks which list it belongs in.
import { globSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { build } from 'esbuild';
import manifest from 'joute/package.json' with { type: 'json' };
import { expect, test } from 'vitest';
import { builtPath } from '#core/own-file.ts';

/** What is found with `require` as Joute runs, which no bundler and no linter can see. */
const REQUIRED = /\brequire\d*(?:\.resolve)?\("([@\w][^"]*)"\)/g;

test('the dependencies are exactly the packages that the build and the games load', async () => {
  const bundles = globSync(`${builtPath('')}{cli,judge,prisma,services}/*.{js,cjs}`).filter(
    // hooks.js runs in a team's folder, where nothing is installed.
    (file) => !/(wasm-base64|hooks)\.js$/.test(file),
  );
  const { metafile } = await build({
    entryPoints: [...bundles, ...globSync('packages/games/*/{game,picture}.ts')],
    bundle: true,
    platform: 'node',
    format: 'esm',
    packages: 'external',
    external: ['../prisma/*'],
    metafile: true,
    write: false,
    outdir: 'unused',
  });
  const imported = Object.values(metafile.outputs).flatMap(({ imports }) => imports.map(({ path }) => path));
  const required = bundles.flatMap((file) =>
    [...readFileSync(file, 'utf8').matchAll(REQUIRED)].map(([, name]) => name),
  );
  const packages = [...imported, ...required]
    .filter((path) => !isBuiltin(path) && !/^(\.|joute\/)/.test(path))
    .map((path) => /^(@[^/]+\/)?[^/]+/.exec(path)[0]);
  expect([...new Set(packages)].sort()).toEqual(Object.keys(manifest.dependencies).sort());
});

test("the version is the changelog's newest", () => {
  expect(/^## (\d.*)/m.exec(readFileSync('CHANGELOG.md', 'utf8'))[1]).toBe(manifest.version);
});

test('the lock file names no registry', () => {
  expect(readFileSync('package-lock.json', 'utf8')).not.toContain('"resolved"');
});
