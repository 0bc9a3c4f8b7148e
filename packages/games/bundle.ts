import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';

/** Bundles one file of a game with all its imports, into an expression that evaluates to its default export. */
export async function bundle(
  folder: string,
  file: 'game.ts' | 'picture.ts',
): Promise<{ script: string; map: string }> {
  const { outputFiles } = await build({
    entryPoints: [join(folder, file)],
    absWorkingDir: folder,
    bundle: true,
    write: false,
    outfile: join(folder, 'bundle.js'),
    sourcemap: 'external',
    sourcesContent: false,
    format: 'iife',
    globalName: 'exported',
    // The bundle is wrapped in a function, so that it leaves no global variable for a strategy to find.
    banner: { js: '(() => { "use strict";' },
    footer: { js: 'return exported.default; })()' },
    // This also drops esbuild's comments, which would show the server's file paths to every visitor.
    minifyWhitespace: true,
    logLevel: 'silent',
  });
  const textOf = (suffix: string): string =>
    outputFiles.find(({ path }) => path.endsWith(suffix))?.text ?? '';
  return { script: textOf('.js'), map: textOf('.map') };
}

export function asModule(script: string): string {
  return `export default ${script}`;
}

const IMPORTS_A_FILE = /^(?:import|export)(?! type )[^;]*?['"]\.\.?\//m;

/** A house strategy as one file, as a team's is. Any of its game's files that it imports are put into it. */
export async function readHouseStrategy(path: string): Promise<Uint8Array> {
  const bytes = await readFile(path);
  if (!IMPORTS_A_FILE.test(String(bytes))) return bytes;
  const { outputFiles } = await build({
    entryPoints: [path],
    absWorkingDir: dirname(path),
    bundle: true,
    write: false,
    format: 'esm',
    external: ['joute/*'],
    logLevel: 'silent',
  });
  return Buffer.from(outputFiles[0].contents);
}
