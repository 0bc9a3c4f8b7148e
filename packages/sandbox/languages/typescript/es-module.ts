// Readies an ES module for the bundle. Its imports move to a first line, where they name their files by number.
import { posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import { exists } from './bindings.ts';
import { LOADER, pathAtRunTime, WRAPPER_NAMES } from './commonjs.ts';
import { type Edit, IMPORT, IMPORT_META, shifted, withoutHostSyntax } from './edits.ts';
import type { Binding, Module } from './module.ts';
import { COMMONJS_NAMES, exportingIn } from './survey.ts';

const quote = JSON.stringify;

/** Stands for a constant that is assigned to. It is one letter, to fit in the place of any name. */
const CONSTANT = '\u01c2';
const THROWING_SETTER = `Object.defineProperty(globalThis, '${CONSTANT}', { configurable: true, set() { throw new TypeError('Assignment to constant variable.'); } });`;

/** Whether it needs something of the loader. */
export function usesLoader(module: Module): boolean {
  return namesGivenTo(module).size > 0;
}

/** `unitsOf` names what the bundle must load for an import. The names come from the last. */
export function moduleSource(
  module: Module,
  isJoined: boolean,
  unitsOf: (target: Module, bindings: readonly Binding[]) => string[],
): { code: string; map: string } {
  const header = namesHeader(module);
  const edits = isJoined ? forbiddenWrites(module) : [];
  if (edits.length > 0) header.push(THROWING_SETTER);
  for (const declaration of module.declarations) {
    const { node, target, bindings } = declaration;
    edits.push({ start: node.start, end: node.end, text: ';' });
    const { values = [], types = [] } = Object.groupBy(bindings, (each) =>
      exists(declaration, each) ? 'values' : 'types',
    );
    for (const { node: exporting } of types.flatMap(({ exported }) => exported))
      edits.push({ start: exporting.start, end: exporting.end + Number(module.code[exporting.end] === ',') });
    const units = target === undefined ? [] : unitsOf(target, values).map((name) => quote(name));
    for (const from of units) header.push(`import ${from};`);
    for (const binding of values) header.push(statementFor(binding, String(units.at(-1))));
  }
  return {
    code: `${header.join('')}export {};\n${withoutHostSyntax(module, edits)}`,
    map: shifted(module.map, 1),
  };
}

/** esbuild refuses to join a file that assigns to a constant or an import. Node throws only if that line runs. */
function forbiddenWrites({ scope, becomesCommonJs }: Module): Edit[] {
  const scopes = [scope];
  for (const { childScopes } of scopes) for (const child of childScopes) scopes.push(child);
  return scopes
    .flatMap(({ variables }) => variables)
    .filter(({ defs: [def] }) =>
      // tsc's CommonJS would assign to the import, so there the refusal says what differs.
      def?.type === 'ImportBinding'
        ? !becomesCommonJs
        : def?.type === 'Variable' && def.parent.kind === 'const',
    )
    .flatMap(({ references }) => references.filter((each) => each.isWrite() && !each.init))
    .map(({ identifier }) => {
      const { start, end } = identifier as unknown as Edit;
      return { start, end, text: CONSTANT };
    });
}

function statementFor({ imported, local, exported }: Binding, from: string): string {
  const [keyword, name] = local === undefined ? ['export', quote(exported[0].name)] : ['import', local];
  if (imported !== '*') return `${keyword} { ${quote(imported)} as ${name} } from ${from};`;
  return name === '"*"' ? `export * from ${from};` : `${keyword} * as ${name} from ${from};`;
}

function namesGivenTo(module: Module): Set<string> {
  const { given, globals, loads, scope } = module;
  const isUsed = (name: string): boolean => {
    if (name === IMPORT) return loads.some(({ kind }) => kind === 'import');
    // The entry's footer reads `module`.
    const isRead = globals.has(name) || (name === 'module' && exportingIn(module).length > 0);
    return isRead && !scope.set.has(name) && given.includes(COMMONJS_NAMES.includes(name) ? name : 'module');
  };
  return new Set(WRAPPER_NAMES.filter(isUsed));
}

/** Declares what Node gives a file. esbuild would act on a `require` or a `module` that is not declared, and look on the disk. */
function namesHeader(module: Module): string[] {
  const { id, globals, metas } = module;
  const given = namesGivenTo(module);
  const withheld = COMMONJS_NAMES.filter((name) => globals.has(name) && !given.has(name));
  const filename = pathAtRunTime(module);
  const url = pathToFileURL(filename, { windows: false }).href;
  const pattern = WRAPPER_NAMES.map((name) => (given.has(name) ? name : ''));
  return [
    given.size > 0 &&
      `import { namesFor as $joute_names } from "${LOADER}"; var [${pattern}] = $joute_names(${id});`,
    withheld.length > 0 && `var ${withheld};`,
    globals.has('global') && 'var global = globalThis;',
    metas.length > 0 &&
      `var ${IMPORT_META} = ${quote({ dirname: posix.dirname(filename), filename, main: false, url })};`,
  ].filter((line) => line !== false);
}
