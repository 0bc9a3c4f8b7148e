import { type Message, type TransformFailure, type TransformOptions, transform } from 'esbuild';
import { InputError } from '#core/errors.ts';
import { NOT_UTF8, refusalAt, type Source, UNDECODED } from '../../project/source.ts';
import { isJavaScript, isJson } from './paths.ts';
import type { EmitOptions } from './tsconfig.ts';

const JAVA =
  /^[ \t]*(import\s+java\.|package\s+[\w.]+;|public\s+(final\s+)?class\s|public\s+(static\s+)?String\s+\w+\s*\()/m;
const PYTHON = /^def \w+\(.*:\s*$/m;
const UNCLOSED = 'the file ends too soon. Is a closing brace or bracket missing?';

/** A file's JavaScript, with a source map back to the file. */
export interface Transpiled {
  readonly source: Source;
  readonly code: string;
  readonly map: string;
  /** The file is JavaScript that runs as it is. */
  readonly isPlain: boolean;
}

export interface Transpiling extends Pick<TransformOptions, 'format' | 'keepNames'> {
  readonly emit: EmitOptions;
}

/** Strips the types. Unlike esbuild's `build`, `transform` has no file system to read from. */
export async function transpile(source: Source, { emit, ...common }: Transpiling): Promise<Transpiled> {
  const { fileName, text } = source;
  const read = async (options: TransformOptions): Promise<Transpiled> => {
    const { code, map } = await transform(text, {
      ...common,
      sourcefile: fileName,
      target: 'es2024',
      charset: 'utf8',
      // Drops every comment, so that an accent in one never matters.
      minifyWhitespace: true,
      legalComments: 'none',
      sourcemap: 'external',
      sourcesContent: false,
      logLevel: 'silent',
      ...options,
    });
    return { source, code, map, isPlain: options.loader === 'js' && common.format === undefined };
  };
  const asTypeScript = (): Promise<Transpiled> =>
    read({ loader: 'ts', tsconfigRaw: { compilerOptions: emit } });
  try {
    if (isJson(fileName)) return await read({ loader: 'json', format: 'esm' });
    // A .js file may have types. Without any, `a < b > (c)` must stay a comparison.
    return await (isJavaScript(fileName) ? read({ loader: 'js' }).catch(asTypeScript) : asTypeScript());
  } catch (error) {
    const first = (error as Partial<TransformFailure>).errors?.[0];
    throw first === undefined ? error : explain(source, first);
  }
}

/** Whether TypeScript has an `import` or an `export`, even of a type. esbuild tells only by refusing what a module may not hold. */
export async function isTypedModule({ text }: Source): Promise<boolean> {
  if (!/\b(im|ex)port\b/.test(text)) return false;
  if (/^(export ?=|import \w+ ?= ?require\b)/m.test(text)) return true;
  return transform(`${text}\n;with(0);`, { loader: 'ts', logLevel: 'silent' }).then(
    () => false,
    ({ errors = [] }: Partial<TransformFailure>) =>
      errors.some((error) => /ECMAScript module/.test(error.text)),
  );
}

function explain(source: Source, { text, location }: Message): InputError {
  if (/\.java$/i.test(source.fileName) || JAVA.test(source.text)) {
    return new InputError(
      `${source.fileName} looks like Java. A strategy is written in TypeScript: begin from the starter file.`,
    );
  }
  if (PYTHON.test(source.text))
    return new InputError(`${source.fileName} looks like Python. The name of a Python file must end in .py.`);
  if (location === null) return new InputError(`${source.fileName} has a syntax error: ${text}`);
  // esbuild counts columns in bytes, and editors in characters.
  const column = Buffer.from(location.lineText).subarray(0, location.column).toString().length;
  const cause = text.endsWith('end of file') ? UNCLOSED : text;
  const problem = location.lineText[column] === UNDECODED ? NOT_UTF8 : `syntax error: ${cause}`;
  return refusalAt(source, location.line, column, problem);
}
