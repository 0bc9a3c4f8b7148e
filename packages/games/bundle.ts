import { join } from 'node:path';
import { build } from 'esbuild';

/** One file of a game's folder with all that it imports, as an expression whose value is its default export. */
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
    // Wrapped, so that a strategy finds no global of ours.
    banner: { js: '(() => { "use strict";' },
    footer: { js: 'return exported.default; })()' },
    // Also drops the comments that would show the operator's paths to every visitor.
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
