import { readFile } from 'node:fs/promises';

/**
 * This call starts Pyodide's bridge to JavaScript, which a strategy must not have. Pyodide's licence asks that
 * licences/pyodide/NOTICE tell of each change that this file makes.
 */
const BRIDGE = 'pyodide_js_init();';

/** @type {import('esbuild').Plugin} */
const withoutBridge = {
  name: 'without-bridge',
  setup(build) {
    build.onLoad({ filter: /pyodide\.asm\.mjs$/ }, async ({ path }) => {
      const source = await readFile(path, 'utf8');
      if (!source.includes(BRIDGE)) throw new Error(`This version of Pyodide has no ${BRIDGE}`);
      return { contents: source.replace(BRIDGE, '') };
    });
  },
};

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
    plugins: [withoutBridge],
    // Pyodide uses these only when it finds itself in Node.
    external: ['node:*', 'ws'],
    define: { 'import.meta.url': '""' },
    minifyWhitespace: true,
    logLevel: 'error',
  };
}
