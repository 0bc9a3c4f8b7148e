// Runs scripts as Node does. A bundle is an ES module, all of which is strict, so each script stays a text until it is required.
import { posix } from 'node:path';
import { STRATEGY_FILE } from '../../protocol.ts';
import type { ScriptMap } from '../language.ts';
import { IMPORT, overwrite, shifted, withoutHostSyntax } from './edits.ts';
import type { Module } from './module.ts';
import { COMMONJS_NAMES, TYPESCRIPT_MODULE } from './survey.ts';

/** The bundle's name for the loader. */
export const LOADER = 'loader';
/** What a script's wrapper takes, and what an ES module may ask the loader for. */
export const WRAPPER_NAMES = [...COMMONJS_NAMES, TYPESCRIPT_MODULE, IMPORT];

/** `Function` puts two lines before the text that it is given, and the wrapper takes one. */
const LINES_BEFORE = 3;
const LINE_END = /\r\n|[\n\r\u2028\u2029]/g;

/** Where a strategy is told that its file is. */
export const pathAtRunTime = ({ source }: Module): string => posix.join('/strategy', source.fileName);

const RUNTIME = `
const cache = Object.create(null);
// A strategy is loaded by the judge, so none of its files is the program that was started.
const main = { id: '.', exports: {}, children: [], loaded: true };

function follow(links, name) {
  const link = links.get(name) ?? COMPUTED;
  if (typeof link === 'string') throw Object.assign(new Error(link), { code: 'MODULE_NOT_FOUND' });
  return link;
}

export function namesFor(id, module = { id, exports: {}, parent: main, children: [] }) {
  const { filename, path, requires, imports } = FILES[id];
  const require = (name) => load(follow(requires, name), module);
  Object.assign(require, { main, cache, resolve: (name) => FILES[follow(requires, name)].filename });
  Object.assign(module, { filename, path, require });
  return [module.exports, require, module, filename, path, module, async (name) => follow(imports, String(name))()];
}

export function load(id, parent = main) {
  const file = FILES[id];
  const { filename } = file;
  if (cache[filename] !== undefined) return cache[filename].exports;
  const module = (cache[filename] = { id: filename, exports: {}, loaded: false, parent, children: [] });
  parent.children.push(module);
  try {
    if (file.evaluate) module.exports = file.evaluate();
    else file.result = Function($joute_script(id))().apply(module.exports, namesFor(id, module));
    module.loaded = true;
  } finally {
    if (!module.loaded) delete cache[filename];
  }
  return module.exports;
}

export const resultOf = (id) => FILES[id].result;

// What an ES module imports of a script: some of its names, or the whole of them.
export function view(id, asNode, isWhole) {
  const exports = load(id);
  if (!asNode && isWhole) return exports;
  // Node copies a script's exports when they are first imported, and tsc's output reads them at each use.
  const names = asNode ? (FILES[id].copy ??= copyOf(exports)) : Object.create(Object(exports));
  if (asNode || !exports?.__esModule) Object.defineProperty(names, 'default', { value: exports, enumerable: true });
  Object.defineProperty(names, '__esModule', { value: true, enumerable: false });
  // The bundle wraps an object's own properties in getters, which are slow, and keeps its prototype.
  return isWhole ? names : Object.create(names);
}

function copyOf(exports) {
  const copy = Object.create(Object(exports));
  const isList = Array.isArray(exports) || ArrayBuffer.isView(exports) || typeof exports === 'string';
  for (const name of isList ? [] : Object.keys(Object(exports)).sort())
    Object.defineProperty(copy, name, { ...Object.getOwnPropertyDescriptor(exports, name), configurable: true });
  return copy;
}
`;

/** The loader's source. `unitOf` names what the bundle must load to have a module as a namespace. */
export function loaderSource(
  modules: Iterable<Module>,
  computed: string,
  unitOf: (module: Module) => string,
): string {
  const all = [...modules];
  const quote = JSON.stringify;
  const required = new Set(
    all.flatMap(({ links }) => [...links].filter(([{ kind }]) => kind === 'require').map(([, link]) => link)),
  );
  const files = all.map((module) => {
    const linksOf = (wanted: string, spell: (target: Module) => string): string => {
      const pairs = [...module.links]
        .filter(([{ kind, specifier }]) => kind === wanted && specifier !== null)
        .map(
          ([{ specifier }, link]) =>
            `[${quote(specifier)}, ${typeof link === 'string' ? quote(link) : spell(link)}]`,
        );
      return `new Map([${[...new Set(pairs)]}])`;
    };
    const unit = quote(unitOf(module));
    const value = module.isExternal ? 'external' : `require(${unit})${module.isData ? '.default' : ''}`;
    const path = pathAtRunTime(module);
    const fields = [
      `filename: ${quote(path)}, path: ${quote(posix.dirname(path))}`,
      `requires: ${linksOf('require', ({ id }) => String(id))}`,
      `imports: ${linksOf('import', (each) => `() => ${each.isExternal ? 'external' : `import(${quote(unitOf(each))})`}`)}`,
      ...(!module.isScript && required.has(module) ? [`evaluate: () => ${value}`] : []),
    ];
    return `${module.id}: { ${fields} }`;
  });
  const external = all
    .filter(({ isExternal }) => isExternal)
    .map((each) => `import * as external from ${quote(unitOf(each))};`);
  return `${external.join('')}const COMPUTED = ${quote(computed)}, FILES = { ${files} };${RUNTIME}`;
}

/** What follows the bundle: its scripts, and their maps. The entry's script ends with `ending`. */
export function scriptsSource(
  modules: Iterable<Module>,
  ending: string,
): { code: string; maps: Record<number, ScriptMap> } {
  const maps: Record<number, ScriptMap> = {};
  const cases: string[] = [];
  for (const module of modules) {
    if (!module.isScript) continue;
    const { id, source } = module;
    // Its own text keeps what `Function.prototype.toString` gives, and the names of its functions.
    const isUnchanged = module.isPlain && module.loads.every(({ kind }) => kind === 'require');
    const body = isUnchanged
      ? overwrite(source.text, []).replace(/\r\n?/g, '\n')
      : withoutHostSyntax(module, []);
    const map = isUnchanged ? lineMap(source.fileName, body) : module.map;
    maps[id] = { map: shifted(map, LINES_BEFORE), keepsColumns: isUnchanged };
    const text = `${wrapperOf(module)}\n${body}\n${id === 0 ? ending : ''}};\n//# sourceURL=${STRATEGY_FILE}#${id}`;
    cases.push(`case ${id}: return \`${text.replace(/[\\`]|\$\{/g, '\\$&')}\`;\n`);
  }
  return {
    code: cases.length > 0 ? `\nfunction $joute_script(id) { switch (id) {\n${cases.join('')}} }\n` : '',
    maps,
  };
}

function wrapperOf({ given, globals, scope, isMadeStrict }: Module): string {
  const isGiven = (name: string): boolean =>
    (given.includes(name) || !COMMONJS_NAMES.includes(name)) &&
    // `const module` would clash with a parameter.
    !scope.set
      .get(name)
      ?.defs.some(
        ({ type, parent }) => type === 'ClassName' || (parent && 'kind' in parent && parent.kind !== 'var'),
      );
  const parameters = WRAPPER_NAMES.map((name) => (isGiven(name) ? name : `$joute_no_${name}`));
  const outside = globals.has('global') ? 'var global = globalThis; ' : '';
  return `${outside}return function (${parameters}) {${isMadeStrict ? '"use strict";' : ''}`;
}

function lineMap(fileName: string, text: string): string {
  const mappings = `AAAA${';AACA'.repeat(text.split(LINE_END).length - 1)}`;
  return JSON.stringify({ version: 3, sources: [fileName], names: [], mappings });
}
