/**
 * What the script that runs Python needs, besides the options of any bundle for an isolate.
 * @param {string} folder
 * @returns {import('esbuild').BuildOptions}
 */
export function pythonBundle(folder) {
  return {
    entryPoints: ['packages/sandbox/languages/python/isolate/main.ts'],
    outfile: `${folder}/judge/python/interpreter.js`,
    globalName: 'exported',
    // It keeps WebAssembly for itself, since the harness then removes it from the globals.
    banner: { js: '((WebAssembly) => { "use strict";' },
    footer: { js: 'return exported.default; })(WebAssembly)' },
    loader: { '.py': 'text' },
  };
}
