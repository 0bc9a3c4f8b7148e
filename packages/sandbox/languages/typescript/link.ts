// Makes one ES module of a project. Each file is compiled and inspected alone, and only then are they joined.
import { type BuildFailure, build, type Plugin } from 'esbuild';
import { InputError } from '#core/errors.ts';
import type { Project } from '../../project/project.ts';
import { readSource } from '../../project/source.ts';
import { isBinaryName, providedSource } from '../../provided.ts';
import type { CompiledCode } from '../language.ts';
import { inspect, type Module, refusalIn } from './inspect.ts';
import { transpile } from './transpile.ts';

const NAMESPACE = 'project';

export async function link(project: Project): Promise<CompiledCode> {
  const modules = new Map<string, Module>();
  const wanted = new Set([project.entry]);
  const files = new Map<string, Uint8Array>();
  for (const path of wanted) {
    const isBinary = path !== project.entry && isBinaryName(path);
    if (isBinary) files.set(path, project.files.get(path) as Uint8Array);
    const text = isBinary
      ? providedSource(path)
      : path.endsWith('.d.ts')
        ? ''
        : readSource(project, path).text;
    const source = { fileName: path, text };
    const { code, map } = await transpile(source);
    const module = inspect(project, source, code, map);
    modules.set(path, module);
    for (const imported of module.paths.values()) wanted.add(imported);
  }
  const all = [...modules.values()];
  const [{ code, map, entries, warnings, paths }] = all;
  const importsSearch = all.some((module) => module.importsSearch);
  return { entries, warnings, importsSearch, files, ...(paths.size === 0 ? { code, map } : await join(all)) };
}

/** The entry comes first. */
async function join(all: readonly Module[]): Promise<{ code: string; map: string }> {
  // esbuild knows the modules only by their indexes, and asks this plugin about every path.
  const indexes = new Map(all.map(({ source }, index) => [source.fileName, String(index)]));
  const inMemory: Plugin = {
    name: NAMESPACE,
    setup(bundler) {
      bundler.onResolve({ filter: /^/ }, ({ path, importer, kind }) => {
        if (kind === 'entry-point') return { path, namespace: NAMESPACE };
        const file = all[Number(importer)].paths.get(path);
        return file === undefined
          ? { path, external: true }
          : { path: indexes.get(file), namespace: NAMESPACE };
      });
      bundler.onLoad({ filter: /^/, namespace: NAMESPACE }, ({ path }) => {
        const { code, map } = all[Number(path)];
        const numbered = Buffer.from(JSON.stringify({ ...JSON.parse(map), sources: [`file-${path}`] }));
        return {
          contents: `${code}\n//# sourceMappingURL=data:application/json;base64,${numbered.toString('base64')}`,
          // In TypeScript, a name that is passed on but not found is taken for a type, which is what it was.
          loader: 'ts',
        };
      });
    },
  };
  const { outputFiles, metafile } = await build({
    metafile: true,
    entryPoints: ['0'],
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
    throw error.errors?.[0] === undefined ? error : explain(all, error.errors[0]);
  });
  if (Object.keys(metafile.inputs).some((name) => !name.startsWith(`${NAMESPACE}:`)))
    throw new InputError('A strategy can import only its own files.');
  const [map, code] = outputFiles.map(({ text }) => text);
  const parsed: { sources: string[] } = JSON.parse(map);
  const sources = parsed.sources.map((name) => all[Number(/\d+$/.exec(name))].source.fileName);
  return { code, map: JSON.stringify({ ...parsed, sources }) };
}

function explain(all: readonly Module[], { text, location }: BuildFailure['errors'][0]): InputError {
  const moduleCalled = (name: string): Module => all[Number(name.slice(NAMESPACE.length + 1))];
  const named = text.replace(/project:\d+/g, (name) => moduleCalled(name)?.source.fileName ?? name);
  const problem = named.replace(/^No matching export in "(.*)" for import (".*")$/, '$1 does not export $2.');
  if (location === null) return new InputError(problem);
  // esbuild counts columns in bytes.
  const column = Buffer.from(location.lineText).subarray(0, location.column).toString().length;
  return refusalIn(moduleCalled(location.file), { line: location.line, column }, problem);
}
