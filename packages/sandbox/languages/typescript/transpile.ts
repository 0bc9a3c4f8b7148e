import { type Message, type TransformFailure, transform } from 'esbuild';
import { InputError } from '#core/errors.ts';
import { NOT_UTF8, refusalAt, type Source, UNDECODED } from '../../project/source.ts';

const JAVA =
  /^[ \t]*(import\s+java\.|package\s+[\w.]+;|public\s+(final\s+)?class\s|public\s+(static\s+)?String\s+\w+\s*\()/m;
const PYTHON = /^def \w+\(.*:\s*$/m;
const UNCLOSED = 'the file ends too soon. Is a closing brace or bracket missing?';

/** Strips the types. Unlike esbuild's `build`, `transform` has no file system to read from. */
export async function transpile(source: Source): Promise<{ code: string; map: string }> {
  try {
    return await transform(source.text, {
      ...(source.fileName.endsWith('.json') ? { loader: 'json', format: 'esm' } : { loader: 'ts' }),
      sourcefile: source.fileName,
      target: 'es2024',
      charset: 'utf8',
      // Drops every comment, so that an accent in one never matters.
      minifyWhitespace: true,
      legalComments: 'none',
      sourcemap: 'external',
      sourcesContent: false,
      // Keeps an unused import as `import "name"`, so that it is refused like any other forbidden import.
      tsconfigRaw: { compilerOptions: { importsNotUsedAsValues: 'preserve' } },
      logLevel: 'silent',
    });
  } catch (error) {
    const first = (error as Partial<TransformFailure>).errors?.[0];
    throw first === undefined ? error : explain(source, first);
  }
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
