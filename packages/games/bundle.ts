import { join } from 'node:path';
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
