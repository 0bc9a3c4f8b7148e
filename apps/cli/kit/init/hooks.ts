// Lets Node's test runner load a team's files as the judge does. It is bundled, so a team's tests need nothing installed.
import { readFileSync, statSync } from 'node:fs';
import { registerHooks } from 'node:module';
import { fileURLToPath } from 'node:url';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { transform } from 'sucrase';
import { installProvider } from '#sandbox/isolate/files.ts';
import { pathFrom, RELATIVE, spellingsOf } from '#sandbox/languages/typescript/paths.ts';
import { isBinaryName, providedSource, WASI_MODULE } from '#sandbox/provided.ts';
import { provideOutside } from '#sandbox/webassembly/outside.ts';

const WASI_URL = 'joute:wasi';
/** The files that were imported as bytes. */
const binaryUrls = new Set<string>();
installProvider((name) => provideOutside(name, readFileSync));

const isFile = (url: URL): boolean => statSync(url, { throwIfNoEntry: false })?.isFile() ?? false;
const isTeams = (url = ''): boolean => url.startsWith('file:') && !url.includes('/node_modules/');

registerHooks({
  resolve(specifier, context, next) {
    if (specifier === WASI_MODULE) return { url: WASI_URL, shortCircuit: true };
    const isOwn = specifier.startsWith('joute/');
    if (!isTeams(context.parentURL) || !(isOwn || RELATIVE.test(specifier))) return next(specifier, context);
    // Joute's modules lie beside this file.
    const [base, path] = isOwn
      ? [import.meta.url, specifier.replace('joute/', './')]
      : [context.parentURL, specifier];
    const url = spellingsOf(pathFrom('.', path))
      .map((candidate) => new URL(candidate.split('/').map(encodeURIComponent).join('/'), base))
      .find(isFile);
    if (url !== undefined && isBinaryName(url.pathname)) binaryUrls.add(url.href);
    return url === undefined ? next(specifier, context) : { url: url.href, shortCircuit: true };
  },

  load(url, context, next) {
    const provided = url === WASI_URL ? WASI_MODULE : binaryUrls.has(url) && fileURLToPath(url);
    if (provided) return { format: 'module', source: providedSource(provided), shortCircuit: true };
    if (!isTeams(url) || !/(\.ts|\.json|\/joute\/testing\.js)$/.test(url)) return next(url, context);
    const filePath = fileURLToPath(url);
    const text = legacyHookDecode(readFileSync(filePath));
    // Sucrase keeps each line in its place, so a stack needs no source map.
    const source = url.endsWith('.json')
      ? moduleOfJson(text)
      : transform(text, { filePath, transforms: ['typescript'], disableESTransforms: true }).code;
    return { format: 'module', source, shortCircuit: true };
  },
});

/** As in the judge, each top-level key can be imported by its name too. */
function moduleOfJson(text: string): string {
  const value = JSON.parse(text);
  const keys =
    value?.constructor === Object
      ? Object.keys(value).filter((key) => /^[a-z_$][\w$]*$/i.test(key) && key !== 'default')
      : [];
  const named = keys.map((key, index) => `const _${index} = data.${key}; export { _${index} as ${key} };`);
  return [`const data = JSON.parse(${JSON.stringify(text)}); export default data;`, ...named].join('\n');
}
