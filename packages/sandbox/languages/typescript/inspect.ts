// Reads one file, without running it, and tells an ES module from a script as Node and tsc do.
import { type AnyNode, type Options, type Program, parse } from 'acorn';
import { InputError } from '#core/errors.ts';
import { NOT_UTF8, type Source, UNDECODED } from '../../project/source.ts';
import { overwrite } from './edits.ts';
import { definesDecidePlay } from './entry.ts';
import type { Inspected } from './module.ts';
import { isJavaScript } from './paths.ts';
import { refusalIn } from './places.ts';
import type { Resolver } from './resolver.ts';
import { COMMONJS_NAMES, exportingIn, MISSING_GLOBALS, type Survey, survey } from './survey.ts';
import { TOO_COMPLEX } from './too-complex.ts';
import { isTypedModule, type Transpiled, transpile } from './transpile.ts';

/** `effects` is a file that is imported with no names, as in `import './setup.js'`. */
export type Role = 'entry' | 'library' | 'effects';

const IMPORT_EQUALS = /^[ \t]*import (\w+) ?= ?require\b/gm;

export async function inspect(
  source: Source,
  resolver: Resolver,
  role: Role,
  keepNames: boolean,
): Promise<Inspected> {
  const { fileName, text } = source;
  const { emit, output, isAlwaysStrict } = resolver.tsconfig;
  const isTyped = !isJavaScript(fileName);
  const isDeclaredModule = await resolver.isDeclaredModule(fileName);
  const becomesCommonJs =
    isTyped &&
    (/\.cts$/i.test(fileName) || output === 'commonjs' || (output === 'node' && !isDeclaredModule));

  let transpiled = await transpile(source, { emit, keepNames });
  const { code } = transpiled;
  if (code.includes(UNDECODED) && text.includes(UNDECODED))
    throw refusalIn(transpiled, code.indexOf(UNDECODED), NOT_UTF8);
  let file = read(transpiled, /\b(import|export|await)\b/.test(code) ? ['module', 'commonjs'] : ['commonjs']);

  const idle = isTyped && !emit.verbatimModuleSyntax ? idleImports(file, text) : [];
  if (idle.length > 0) {
    transpiled = { ...transpiled, code: overwrite(code, idle) };
    file = read(transpiled, [file.program.sourceType === 'module' ? 'module' : 'commonjs'], true);
  }

  const exporting = exportingIn(file);
  const asksForModule = exporting.some(({ isTest }) => isTest);
  const playsAlone = role === 'entry' && definesDecidePlay(file.program);
  const hadModuleSyntax = isTyped && file.program.sourceType !== 'module' && (await isTypedModule(source));
  const hasExports = file.program.body.some(({ type }) => type.startsWith('Export'));

  let isConverted = false;
  if (file.program.sourceType === 'module') {
    // It imports as a module does, and exports as a script does.
    if (role !== 'entry' && !hasExports && exporting.length > 0 && (becomesCommonJs || !asksForModule)) {
      transpiled = await transpile(source, { emit, keepNames, format: 'cjs' });
      file = read(transpiled, ['commonjs']);
      isConverted = true;
    }
  } else if (isDeclaredModule || hadModuleSyntax) {
    // Node would fail on a module that can only export as a script, so nothing is lost by making it one.
    const needsModule = exporting.length > 0 && !(asksForModule && (playsAlone || role === 'effects'));
    if (!needsModule) file = read(transpiled, ['module'], true);
  }

  const isScript = file.program.sourceType !== 'module';
  const isAskedFor = (name: string): boolean => file.globals.get(name)?.some(({ isTest }) => isTest) ?? false;
  // What a strategy keeps behind `typeof module` may be its own tests, and those need more of Node than there is.
  const keepsNodeApart =
    playsAlone &&
    asksForModule &&
    [...file.globals].some(
      ([name, uses]) =>
        MISSING_GLOBALS.has(name) && uses.every((use) => !use.isTest) && uses.some((use) => !use.isDormant),
    );
  const given = COMMONJS_NAMES.filter((name) => {
    const isExporting = name === 'module' || name === 'exports';
    if (isExporting && keepsNodeApart) return false;
    return isScript || becomesCommonJs || !(isExporting ? asksForModule : isAskedFor(name));
  });
  return {
    ...transpiled,
    ...file,
    isScript,
    isMadeStrict: isScript && (isConverted || (isTyped && (isAlwaysStrict || hadModuleSyntax))),
    becomesCommonJs: becomesCommonJs && !isScript,
    importsAsNode: !isTyped || (!becomesCommonJs && (output === 'esm' || isDeclaredModule)),
    given,
  };
}

/** Each `import Shape = require('./shape')` that brings only a type. tsc leaves it out, and esbuild does not. */
function idleImports({ scope }: Survey, text: string): AnyNode[] {
  return Array.from(text.matchAll(IMPORT_EQUALS), ([, name]) => scope.set.get(name)).flatMap((variable) =>
    variable?.references.length === 1 ? [variable.defs[0].parent as unknown as AnyNode] : [],
  );
}

type SourceType = Options['sourceType'];

/** Parses it as the first of these kinds that fits. Unless it `isModule`, a module must have what only a module can. */
function read(
  file: Transpiled,
  kinds: readonly SourceType[],
  isModule = false,
): Survey & { program: Program } {
  let first: InputError | undefined;
  let fallback: Program | undefined;
  for (const sourceType of kinds) {
    try {
      const program = parse(file.code, { ecmaVersion: 2025, sourceType, ranges: true });
      const isSure =
        sourceType !== 'module' || isModule || program.body.some(({ type }) => /^(Im|Ex)port/.test(type));
      if (isSure) return { program, ...survey(program) };
      fallback = program;
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      if (error.message.includes('Not enough stack space')) throw new InputError(TOO_COMPLEX);
      const { pos } = error as SyntaxError & { pos: number };
      first ??= refusalIn(file, pos, `syntax error: ${error.message.replace(/ \(\d+:\d+\)$/, '')}`);
    }
  }
  // It has `await` at its top level, or `import.meta`.
  if (fallback !== undefined) return { program: fallback, ...survey(fallback) };
  throw first;
}
