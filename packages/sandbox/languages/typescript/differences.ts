// What a project would do under Node or tsc, and may not do in the judge. What would crash in plain sight needs no warning.
import type { AnyNode } from 'acorn';
import { isWasmName } from '#core/languages.ts';
import { originOf } from './bindings.ts';
import { COMPUTED, type Graph } from './graph.ts';
import type { Module } from './module.ts';
import { runningOrder } from './order.ts';
import { isJavaScript, isJson } from './paths.ts';
import { refusalIn } from './places.ts';
import { exportingIn, isNaming, MISSING_GLOBALS, type Use } from './survey.ts';

const MOST_WARNINGS = 5;

interface Difference {
  readonly module: Module;
  readonly start: number;
  readonly problem: string;
}

/** One warning for each cause, at its first place. */
export function findDifferences(graph: Graph): string[] {
  const modules = [...graph.modules];
  const found = new Map<string, Difference>();
  const kinds = [
    absences,
    computedPaths,
    earlyReads,
    lateImports,
    listedNames,
    unnumberedMembers,
    evals,
    twoExports,
  ];
  for (const kind of [...kinds.map((find) => find(modules)), metadata(graph)])
    for (const difference of kind)
      if (!found.has(difference.problem)) found.set(difference.problem, difference);
  return [...found.values()]
    .slice(0, MOST_WARNINGS)
    .map(({ module, start, problem }) => refusalIn(module, start, problem).message);
}

function* absences(modules: readonly Module[]): Generator<Difference> {
  // A `try` in one file hides the errors of all that it calls.
  const hidesErrors = modules.some((module) => module.hidesErrors);
  const own = new Set(
    modules.flatMap(({ globals }) => [...globals].filter(isOwnGlobal).map(([name]) => name)),
  );
  if (modules.some(({ source }) => isWasmName(source.fileName))) own.add('WebAssembly');
  const asked = (name: string): string =>
    `your code asks whether "${name}" exists. It does in Node and not in the judge, so your strategy may play differently here.`;

  for (const module of modules) {
    for (const [name, uses] of module.globals) {
      const live =
        MISSING_GLOBALS.has(name) && !own.has(name) ? uses.filter(({ isDormant }) => !isDormant) : [];
      const test = live.find(({ isTest }) => isTest);
      if (test !== undefined) yield { module, start: test.start, problem: asked(name) };
      else if (live.length > 0 && hidesErrors)
        yield {
          module,
          start: live[0].start,
          problem: hidden(`Node has "${name}", and the judge does not.`),
        };
    }
    const test = exportingIn(module).find(({ isTest }) => isTest);
    if (test !== undefined && (module.isScript || module.becomesCommonJs) && !module.given.includes('module'))
      yield { module, start: test.start, problem: asked('module') };
    for (const [{ start, isDormant, isShadowed }, link] of hidesErrors ? module.links : [])
      if (typeof link === 'string' && !isDormant && (isShadowed ? !isBundle(module) : link !== COMPUTED))
        yield { module, start, problem: hidden(link.split('\n')[0]) };
  }
}

/** Node would find the file, and the check's few matches may never reach the call. */
function* computedPaths(modules: readonly Module[]): Generator<Difference> {
  for (const module of modules)
    for (const { specifier, start, isDormant, isShadowed } of module.loads)
      if (specifier === null && !isDormant && !isShadowed)
        yield { module, start, problem: `this throws an error if it runs. ${COMPUTED}` };
}

/** A file that a bundler made has its own `require`, for its own parts. Any other only hands Node's to a function. */
const isBundle = ({ globals }: Module): boolean =>
  globals.get('require')?.some(({ isTest }) => isTest) ?? true;

/** A script may make a global by assigning to it. */
const isOwnGlobal = ([, uses]: [string, readonly Use[]]): boolean =>
  uses.some(({ isWrite, isTest }) => isWrite && !isTest);

const hidden = (cause: string): string =>
  `this throws an error if it runs, and a try or a promise may hide that. ${cause}`;

/** In a circle of imports, a file runs before one that it imports. */
function* earlyReads(modules: readonly Module[]): Generator<Difference> {
  const order = runningOrder(modules);
  for (const module of modules.filter(({ becomesCommonJs }) => !becomesCommonJs))
    for (const { target, bindings } of module.declarations)
      for (const { imported, local = '', isRead, exported } of bindings) {
        const origin = target && isRead && imported !== '*' ? originOf(target, imported) : undefined;
        if (origin?.value === undefined || origin.value.type === 'FunctionDeclaration') continue;
        if (Number(order.get(origin.module)) <= Number(order.get(module))) continue;
        const read = module.scope.set
          .get(local)
          ?.references.find(
            ({ from, identifier }) =>
              from.variableScope === module.scope &&
              !exported.some(({ node }) => node.start === startOf(identifier)),
          );
        if (read === undefined) continue;
        const problem = `"${local}" has no value yet, because this file and ${origin.module.source.fileName} import each other.`;
        yield { module, start: startOf(read.identifier), problem };
      }
}

const startOf = (node: unknown): number => (node as AnyNode).start;

/** In CommonJS an import runs where it stands, and in a module it runs first. */
function* lateImports(modules: readonly Module[]): Generator<Difference> {
  for (const module of modules.filter(({ becomesCommonJs }) => becomesCommonJs)) {
    const first = module.program.body.find((node) => mayHaveEffects(node, module.code));
    const late = module.declarations.find(
      ({ node, target }) =>
        first && node.start > first.start && target && !target.isExternal && !target.isInlined,
    );
    if (late === undefined) continue;
    const problem =
      'the judge runs this import before the code above it, and tsc would run it after. Move it to the top of the file.';
    yield { module, start: late.node.start, problem };
  }
}

function mayHaveEffects(node: AnyNode, code: string): boolean {
  const text = code.slice(node.start, node.end);
  // esbuild's own helpers begin with two underscores.
  if (
    /^(import\b|var __|(export )?(async )?(function|class)\b|["'])/.test(text) ||
    ('source' in node && node.source)
  )
    return false;
  if (node.type === 'ExpressionStatement') return !isNaming(node.expression);
  return /^(export\W)?(const|let|var)\b/.test(text) ? text.includes('(') || /\w\.\w/.test(text) : true;
}

/** A module's names are sorted. Those of tsc's CommonJS, and of JSON, are in the order of their file. */
function* listedNames(modules: readonly Module[]): Generator<Difference> {
  for (const module of modules)
    for (const { target, bindings } of module.declarations) {
      if (!target?.becomesCommonJs && !(target && module.becomesCommonJs && isJson(target.source.fileName)))
        continue;
      for (const { imported, local = '' } of bindings) {
        const uses = imported === '*' ? module.scope.set.get(local)?.references : undefined;
        const whole = uses
          ?.map(({ identifier }) => startOf(identifier))
          .find((start) => !picksNames(module.code, start, local));
        if (whole === undefined) continue;
        const problem = `the judge and tsc list the names in "${local}" in different orders. If the order matters, sort them.`;
        yield { module, start: whole, problem };
      }
    }
}

/** As in `all.first`, `all[name]` or `const { first } = all`. */
const picksNames = (code: string, start: number, name: string): boolean =>
  /[.[?]/.test(code.charAt(start + name.length)) || code.startsWith('}=', start - 2);

/** esbuild sees one file, so it cannot count on from a value that another gives. */
function* unnumberedMembers(modules: readonly Module[]): Generator<Difference> {
  for (const module of modules.filter(({ source, isData }) => !isData && !isJavaScript(source.fileName))) {
    const found = /\["([^"]+)"\]=void 0\]="\1"/.exec(module.code);
    if (found === null) continue;
    const problem = `"${found[1]}" is undefined here, because the judge cannot count on from the member before it. Write its value.`;
    yield { module, start: found.index, problem };
  }
}

/** Joined modules share one scope, in which some of their names have changed. */
function* evals(modules: readonly Module[]): Generator<Difference> {
  const joined = modules.filter(({ isScript, isExternal }) => !isScript && !isExternal);
  for (const module of joined.length > 1 ? joined : [])
    for (const { start } of module.globals.get('eval') ?? [])
      yield {
        module,
        start,
        problem: 'the judge joins your modules into one, so eval may find the variables of another file.',
      };
}

/** In tsc's CommonJS, both ways to export fill one object. */
function* twoExports(modules: readonly Module[]): Generator<Difference> {
  for (const module of modules.slice(1).filter(({ becomesCommonJs }) => becomesCommonJs))
    for (const { start, isTest, isDormant } of exportingIn(module))
      if (!isTest && !isDormant && /^(module\.)?exports\b/.test(module.code.slice(start, start + 20)))
        yield {
          module,
          start,
          problem: 'the judge ignores module.exports in a file that has "export". Use only one of the two.',
        };
}

function* metadata({ modules, resolver }: Graph): Generator<Difference> {
  for (const module of resolver.tsconfig.options.emitDecoratorMetadata === true ? modules : []) {
    const start = module.code.search(/design:(type|paramtypes|returntype)/);
    if (start >= 0)
      yield {
        module,
        start,
        problem: 'the judge ignores emitDecoratorMetadata, so a decorator finds no types here.',
      };
  }
}
