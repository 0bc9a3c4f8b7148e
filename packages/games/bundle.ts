import { join } from 'node:path';
import { type BuildOptions, build } from 'esbuild';

const FORMS = {
  /** Its value is the default export. It is wrapped, so that a strategy finds no global of ours. */
  script: {
    format: 'iife',
    globalName: 'exported',
    banner: { js: '(() => { "use strict";' },
    footer: { js: 'return exported.default; })()' },
  },
  module: { format: 'esm' },
} satisfies Record<string, BuildOptions>;

/** One file of a game's folder with all that it imports, in one text that needs no platform. */
export async function bundle(
  folder: string,
  file: 'game.ts' | 'picture.ts',
  form: keyof typeof FORMS,
): Promise<string> {
  const { outputFiles } = await build({
    ...FORMS[form],
    entryPoints: [join(folder, file)],
    absWorkingDir: folder,
    bundle: true,
    write: false,
    logLevel: 'silent',
  });
  return outputFiles[0].text;
}
