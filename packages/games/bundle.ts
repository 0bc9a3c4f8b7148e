import { join } from 'node:path';
import { build } from 'esbuild';

/** One file of a game's folder with all that it imports, as an expression whose value is its default export. */
export async function bundle(folder: string, file: 'game.ts' | 'picture.ts'): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [join(folder, file)],
    absWorkingDir: folder,
    bundle: true,
    write: false,
    format: 'iife',
    globalName: 'exported',
    // Wrapped, so that a strategy finds no global of ours.
    banner: { js: '(() => { "use strict";' },
    footer: { js: 'return exported.default; })()' },
    // Also drops the comments that would show the operator's paths to every visitor.
    minifyWhitespace: true,
    logLevel: 'silent',
  });
  return outputFiles[0].text;
}

export function asModule(script: string): string {
  return `export default ${script}`;
}
