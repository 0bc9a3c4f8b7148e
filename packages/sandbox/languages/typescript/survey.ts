// What a file's code reaches for outside itself.
import type { AnyNode, CallExpression, Identifier, Program } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import { analyze, type Scope } from 'eslint-scope';
import type { LoadKind } from './resolver.ts';

/** What Node gives each CommonJS file, in the order of its wrapper's parameters. */
export const COMMONJS_NAMES = ['exports', 'require', 'module', '__filename', '__dirname'];

/** esbuild adds a number to a name that hides another. */
const REQUIRE = /^(require\d*(\.resolve)?|module\d*\.require)$/;

/** esbuild writes TypeScript's `export = value` as an assignment to this name's `exports`. */
export const TYPESCRIPT_MODULE = 'stdin_module';

/** Node's globals that a strategy lacks. */
export const MISSING_GLOBALS = new Set(
  `process Buffer setTimeout setInterval setImmediate clearTimeout clearInterval clearImmediate fetch navigator
  Intl WebAssembly SharedArrayBuffer Atomics WeakRef FinalizationRegistry Event EventTarget CustomEvent AbortController
  AbortSignal Blob DOMException MessageChannel BroadcastChannel WebSocket Request Response Headers ReadableStream
  WritableStream TransformStream CompressionStream DecompressionStream PerformanceObserver`.split(/\s+/),
);

export interface Use {
  readonly start: number;
  /** It only asks whether the name exists, as `typeof process` does. */
  readonly isTest: boolean;
  readonly isWrite: boolean;
  /** It runs only when its file is the program, as under `if (require.main === module)`, and so never in a strategy. */
  readonly isDormant: boolean;
}

/** A call of `require()` or `import()`. */
export interface Load extends Pick<Use, 'start' | 'isDormant'> {
  readonly kind: LoadKind;
  /** It is `null` if it is worked out as the code runs. */
  readonly specifier: string | null;
  /** The code has its own `require` there. That may still be Node's, passed to a function. */
  readonly isShadowed: boolean;
}

export interface Survey {
  /** Of the file's top level. */
  readonly scope: Scope;
  /** The uses of each name that the file does not declare. */
  readonly globals: ReadonlyMap<string, readonly Use[]>;
  readonly loads: readonly Load[];
  /** Where each `import.meta` begins. */
  readonly metas: readonly number[];
  /** The calls by which esbuild keeps the name of a function that is made inside another. */
  readonly innerNamings: readonly CallExpression[];
  /** It has `this` outside any function, which in a script is its exports. */
  readonly exportsByThis: boolean;
  /** Whether an error could go unseen in it: it has a `catch`, or a promise. */
  readonly hidesErrors: boolean;
}

export function survey(program: Program): Survey {
  const { scopes } = analyze(program as never, {
    ecmaVersion: 2025,
    sourceType: program.sourceType === 'module' ? 'module' : 'commonjs',
    ignoreEval: true,
    optimistic: true,
  });
  const free = new Map<unknown, boolean>(scopes[0].through.map((each) => [each.identifier, each.isWrite()]));
  const globals = new Map<string, Use[]>();
  const loads: Load[] = [];
  const metas: number[] = [];
  const innerNamings: CallExpression[] = [];
  let exportsByThis = false;
  let hidesErrors = false;

  const isGlobal = (node: AnyNode, ...names: string[]): boolean =>
    free.has(node) && names.includes((node as Identifier).name);
  const isGlobalObject = (node: AnyNode): boolean => isGlobal(node, 'globalThis', 'global');

  fullAncestor(program, (node, _, ancestors) => {
    const parent = ancestors[ancestors.length - 2];
    const { start } = node;
    const note = (name: string, isTest: boolean, isWrite: boolean): void => {
      const uses = globals.get(name) ?? [];
      globals.set(name, uses);
      uses.push({ start, isTest, isWrite, isDormant: isDormant(ancestors) });
    };
    const noteLoad = (kind: LoadKind, argument: AnyNode | undefined, isShadowed = false): void =>
      void loads.push({
        kind,
        start,
        specifier: textOf(argument),
        isShadowed,
        isDormant: isDormant(ancestors),
      });

    if (node.type === 'Identifier' && free.has(node))
      note(node.name, parent.type === 'UnaryExpression' && parent.operator === 'typeof', !!free.get(node));
    else if (node.type === 'MemberExpression' && isGlobalObject(node.object))
      note(keyOf(node) ?? '', true, parent.type === 'AssignmentExpression' && parent.left === node);
    else if (node.type === 'BinaryExpression' && node.operator === 'in' && isGlobalObject(node.right))
      note(textOf(node.left) ?? '', true, false);
    else if (node.type === 'VariableDeclarator' && node.init) {
      // Under another name, its paths cannot be seen.
      if (node.id.type === 'Identifier' && isGlobal(node.init, 'require')) noteLoad('require', undefined);
      if (node.id.type === 'ObjectPattern' && isGlobalObject(node.init))
        for (const each of node.id.properties)
          if (each.type === 'Property' && each.key.type === 'Identifier') note(each.key.name, true, false);
    } else if (node.type === 'ThisExpression')
      exportsByThis ||= !ancestors.some(({ type }) => /^(Function|Class)/.test(type));
    else if (node.type === 'ImportExpression') noteLoad('import', node.source);
    else if (node.type === 'MetaProperty' && node.meta.name === 'import') metas.push(start);
    else if (node.type === 'CallExpression') {
      const { callee } = node;
      const path = dotted(callee);
      if (REQUIRE.test(path))
        noteLoad(
          'require',
          node.arguments[0],
          !free.has(callee.type === 'MemberExpression' ? callee.object : callee),
        );
      if (isNaming(node) && !/^(This|Class)/.test(node.arguments[0].type) && ancestors.some(isRunOften))
        innerNamings.push(node);
      hidesErrors ||= callee.type === 'MemberExpression' && keyOf(callee) === 'then';
    }
    hidesErrors ||=
      node.type === 'TryStatement' ||
      ('async' in node && node.async) ||
      isGlobal(node, 'Promise', 'queueMicrotask');
  });
  return { scope: scopes[1], globals, loads, metas, innerNamings, exportsByThis, hidesErrors };
}

/** The uses of the names by which a script exports. */
export function exportingIn({ globals }: Survey): Use[] {
  return ['module', 'exports', TYPESCRIPT_MODULE].flatMap((name) => globals.get(name) ?? []);
}

/** esbuild's `__name(value, 'name')`, which gives the value back. */
export function isNaming(node: AnyNode): boolean {
  return (
    node.type === 'CallExpression' && node.arguments.length === 2 && /^__name\d*$/.test(dotted(node.callee))
  );
}

const isRunOften = ({ type }: AnyNode): boolean => /Function|PropertyDefinition/.test(type);

function textOf(node: AnyNode | undefined): string | null {
  if (node?.type === 'TemplateLiteral' && node.expressions.length === 0)
    return node.quasis[0].value.cooked ?? null;
  return node?.type === 'Literal' && typeof node.value === 'string' ? node.value : null;
}

function keyOf({ computed, property }: AnyNode & { type: 'MemberExpression' }): string | null {
  return !computed && property.type === 'Identifier' ? property.name : textOf(property);
}

/** Spells a name, or a member of a name, such as `require.main`. Anything else is empty. */
function dotted(node: AnyNode): string {
  const nameOf = (each: AnyNode): string =>
    each.type === 'Identifier' ? each.name : each.type === 'MetaProperty' ? 'import.meta' : '';
  return node.type === 'MemberExpression' ? `${nameOf(node.object)}.${keyOf(node)}` : nameOf(node);
}

function isDormant(ancestors: readonly AnyNode[]): boolean {
  return ancestors.some((node, index) => {
    const next = ancestors[index + 1];
    if (node.type === 'IfStatement' || node.type === 'ConditionalExpression')
      return next === node.consequent && asksIfMain(node.test);
    return (
      node.type === 'LogicalExpression' &&
      node.operator === '&&' &&
      next === node.right &&
      asksIfMain(node.left)
    );
  });
}

/** Whether a condition can be true only in the file that Node was started with. `depth` bounds the work on a long chain. */
function asksIfMain(test: AnyNode, depth = 4): boolean {
  if (test.type === 'LogicalExpression')
    return (
      test.operator === '&&' &&
      depth > 0 &&
      [test.left, test.right].some((each) => asksIfMain(each, depth - 1))
    );
  if (test.type === 'UnaryExpression')
    return test.operator === '!' && dotted(test.argument) === 'module.parent';
  if (test.type !== 'BinaryExpression') return dotted(test) === 'import.meta.main';
  return (
    /^===?$/.test(test.operator) &&
    [test.left, test.right].map(dotted).sort().join() === 'module,require.main'
  );
}
