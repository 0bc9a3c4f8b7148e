// Has esbuild join ES modules. It knows them only by the names that it is given, and asks about every path, so it reads no disk.
import { type BuildFailure, build, type Plugin } from 'esbuild';
import { InputError } from '#core/errors.ts';
import { refusalIn } from './places.ts';
import type { Transpiled } from './transpile.ts';

/** A part of the bundle. One that Joute wrote has only code. */
export interface Unit {
  readonly code: string;
  readonly map?: string;
  readonly module?: Transpiled;
}

const NAMESPACE = 'project';

export async function bundle(units: ReadonlyMap<string, Unit>, entry: string): Promise<Unit> {
  const inMemory: Plugin = {
    name: NAMESPACE,
    setup(bundler) {
      bundler.onResolve({ filter: /^/ }, ({ path }) =>
        units.has(path) ? { path, namespace: NAMESPACE } : { path, external: true },
      );
      bundler.onLoad({ filter: /^/, namespace: NAMESPACE }, ({ path }) => {
        const { code, map } = units.get(path) as Unit;
        if (map === undefined) return { contents: code };
        const numbered = Buffer.from(JSON.stringify({ ...JSON.parse(map), sources: [`file-${path}`] }));
        return {
          contents: `${code}\n//# sourceMappingURL=data:application/json;base64,${numbered.toString('base64')}`,
        };
      });
    },
  };
  const { outputFiles, metafile } = await build({
    metafile: true,
    entryPoints: [entry],
    plugins: [inMemory],
    bundle: true,
    write: false,
    outfile: 'strategy.js',
    format: 'esm',
    platform: 'neutral',
    target: 'es2024',
    charset: 'utf8',
    minifyWhitespace: true,
    treeShaking: false,
    sourcemap: 'external',
    sourcesContent: false,
    tsconfigRaw: {},
    logLevel: 'silent',
  }).catch((error: Partial<BuildFailure>) => {
    throw error.errors?.[0] === undefined ? error : explain(units, error.errors[0]);
  });
  if (Object.keys(metafile.inputs).some((name) => !name.startsWith(`${NAMESPACE}:`)))
    throw new InputError('A strategy can import only its own files.');
  const [map, code] = outputFiles.map(({ text }) => text);
  const parsed: { sources: string[] } = JSON.parse(map);
  const sources = parsed.sources.map(
    (name) => units.get(/file-(\d+)$/.exec(name)?.[1] ?? '')?.module?.source.fileName ?? '',
  );
  return { code, map: JSON.stringify({ ...parsed, sources }) };
}

function explain(
  units: ReadonlyMap<string, Unit>,
  { text, location }: BuildFailure['errors'][0],
): InputError {
  const unitCalled = (name: string): Unit | undefined => units.get(name.slice(NAMESPACE.length + 1));
  const problem = text.replace(/project:\d+/g, (name) => unitCalled(name)?.module?.source.fileName ?? name);
  const { module, map = '' } = unitCalled(location?.file ?? '') ?? {};
  if (location === null || module === undefined) return new InputError(problem);
  // esbuild counts columns in bytes.
  const column = Buffer.from(location.lineText).subarray(0, location.column).toString().length;
  return refusalIn({ ...module, map }, { line: location.line, column }, problem);
}
