// Makes one ES module of a project. Each file is compiled and inspected alone, and only then are they joined.
import { InputError } from '#core/errors.ts';
import type { Project } from '../../project/project.ts';
import { isBinaryName } from '../../provided.ts';
import type { CompiledCode } from '../language.ts';
import { bundle, type Unit } from './bundle.ts';
import { LOADER, loaderSource, scriptsSource } from './commonjs.ts';
import { restoreConstants } from './constants.ts';
import { findDifferences } from './differences.ts';
import { type Entry, findEntry } from './entry.ts';
import { moduleSource, usesLoader } from './es-module.ts';
import { COMPUTED, Graph } from './graph.ts';
import type { Binding, Module } from './module.ts';
import { outsideCircles } from './order.ts';
import { isJson } from './paths.ts';
import { TOO_COMPLEX } from './too-complex.ts';

export async function link(project: Project): Promise<CompiledCode> {
  try {
    const graph = await Graph.of(project);
    const modules = [...graph.modules];
    const entry = findEntry(modules[0]);
    const binaries = modules.filter(({ isData, source }) => isData && isBinaryName(source.fileName));
    return {
      ...(await join(modules, entry)),
      entries: entry.entries,
      importsSearch: modules.some(({ isExternal }) => isExternal),
      usedFiles: await graph.usedFiles(),
      files: new Map(
        binaries.map(({ source: { fileName } }) => [fileName, project.files.get(fileName) as Uint8Array]),
      ),
      warnings: [...entry.warnings, ...graph.resolver.warnings, ...findDifferences(graph)],
    };
  } catch (error) {
    throw error instanceof RangeError ? new InputError(TOO_COMPLEX) : error;
  }
}

/** The entry comes first. */
async function join(
  modules: readonly Module[],
  { footer, readsLocal }: Entry,
): Promise<Pick<CompiledCode, 'code' | 'map' | 'scriptMaps'>> {
  const units = new Map<string, Unit>();
  const needsLoader = modules.some(
    (module) => module.isScript || module.links.size > 0 || usesLoader(module),
  );

  const isJoined = needsLoader || modules.filter(({ isExternal }) => !isExternal).length > 1;

  /** An ES module sees a script through a small unit that asks the loader for it. */
  function unitOf(target: Module, asNode = true, bindings?: readonly Binding[]): string {
    if (target.isExternal) return target.source.fileName;
    const isWhole = bindings?.some(({ imported }) => imported === '*') ?? true;
    // After tsc, `import * as book` has all that the JSON has, even if that is an array.
    if (!target.isScript && (asNode || !isWhole || !isJson(target.source.fileName))) return String(target.id);
    const name = `view-${units.size}`;
    const value = target.isScript
      ? `require("${LOADER}").view(${target.id}, ${asNode}, ${isWhole})`
      : `require("${target.id}").default`;
    units.set(name, { code: `module.exports = ${value};` });
    return name;
  }

  /** esbuild starts a script, or a module that is also required, only after a file's other imports. A unit between keeps their order. */
  function inTurn(unit: string): string[] {
    if (!needsLoader) return [unit];
    units.set(`start-${unit}`, { code: `import "${unit}"; export {};` });
    return [`start-${unit}`, unit];
  }

  for (const module of modules.filter(({ isScript, isExternal }) => !isScript && !isExternal)) {
    const { code, map } = moduleSource(module, isJoined, (target, bindings) =>
      inTurn(unitOf(target, module.importsAsNode, bindings)),
    );
    units.set(String(module.id), { code: module.id === 0 ? code + footer : code, map, module });
  }
  const [first] = modules;
  if (first.isScript) {
    const opening = `import { load, resultOf } from "${LOADER}"; const module = { exports: load(0) }, decidePlay = resultOf(0);`;
    units.set('0', { code: opening + footer });
  }
  if (needsLoader) units.set(LOADER, { code: loaderSource(modules, COMPUTED, unitOf) });

  // In a circle, tsc's CommonJS reads a name that has no value yet as undefined, and goes on.
  const outside = new Set(outsideCircles(modules));
  const settled = modules.filter(
    (module) => !module.isScript && !module.isData && (!module.becomesCommonJs || outside.has(module)),
  );
  const { code, map = '' } = isJoined
    ? restoreConstants(await bundle(units, '0'), settled)
    : (units.get('0') as Unit);
  const scripts = scriptsSource(modules, readsLocal ? ';return decidePlay' : '');
  return { code: code + scripts.code, map, scriptMaps: scripts.maps };
}
