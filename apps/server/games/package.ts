// What the teams' kit and the workers' kit have in common: an npm package of the launcher and the built judge.
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import manifest from 'joute/package.json' with { type: 'json' };
import { createTarGzip } from 'nanotar';
import { builtPath, ownFile } from '#core/own-file.ts';

export type Files = Record<string, string | Uint8Array>;

/** The files directly in a folder, as they are to be named under `to`. */
export async function readFolder(from: string, to: string): Promise<Files> {
  const files: Files = {};
  for (const entry of await readdir(from, { withFileTypes: true })) {
    if (entry.isFile() && !/\.(test\.ts|map)$/.test(entry.name))
      files[`${to}/${entry.name}`] = await readFile(join(from, entry.name));
  }
  return files;
}

interface Contents {
  /** The folder of the build that holds its command line. */
  readonly cli: string;
  readonly dependencies: readonly (keyof typeof manifest.dependencies)[];
  /** Its dependencies are among its files, so installing it needs no registry. */
  readonly isWhole?: boolean;
  readonly files: Files;
}

export async function pack({ cli, dependencies, isWhole, files }: Contents): Promise<Buffer> {
  const { name, version, license, type, bin, engines } = manifest;
  const all: Files = {
    'package.json': JSON.stringify({
      ...{ name, version, license, type, bin, engines, private: true },
      exports: { './package.json': './package.json' },
      dependencies: Object.fromEntries(dependencies.map((each) => [each, manifest.dependencies[each]])),
      ...(isWhole && { bundleDependencies: dependencies }),
    }),
    LICENSE: await readFile(ownFile('LICENSE')),
    'NOTICES.txt': await readFile(builtPath('NOTICES.txt')),
    'scripts/joute.mjs': await readFile(ownFile('scripts/joute.mjs')),
    ...(await readFolder(ownFile('scripts/launcher'), 'scripts/launcher')),
    ...(await readFolder(builtPath(cli), 'dist/kit/cli')),
    ...(await readFolder(builtPath('judge'), 'dist/kit/judge')),
    ...(await readFolder(builtPath('judge/python'), 'dist/kit/judge/python')),
    ...files,
  };
  const entries = Object.entries(all).map(([path, data]) => ({
    name: `package/${path}`,
    data,
    attrs: { mode: '644' },
  }));
  return Buffer.from(await createTarGzip(entries));
}
