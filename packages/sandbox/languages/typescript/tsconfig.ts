// What counts of a project's tsconfig.json. An option that it leaves out has the default of TypeScript 6.
import { posix } from 'node:path';
import { foldersAbove, pathFrom, RELATIVE } from './paths.ts';
import { type Fields, fieldsOf, type Peek, parseSettings, textsOf, unreadable } from './settings-file.ts';

/** The options that change what esbuild makes of a file. */
export interface EmitOptions {
  readonly useDefineForClassFields: boolean;
  readonly experimentalDecorators: boolean;
  readonly verbatimModuleSyntax: boolean;
  readonly preserveValueImports: boolean;
  readonly importsNotUsedAsValues: 'preserve' | 'remove';
}

export interface Tsconfig {
  /** The files that it was read from, the project's own first. There are none if the project has no tsconfig.json. */
  readonly files: readonly string[];
  /** All its options, after `extends`. Their paths begin at the project's folder. */
  readonly options: Fields;
  readonly emit: EmitOptions;
  /** Whether a TypeScript file is strict even if it is no module. */
  readonly isAlwaysStrict: boolean;
  /** What tsc turns a module into. With `node`, package.json chooses. With `none`, another tool runs the source. */
  readonly output: 'commonjs' | 'esm' | 'node' | 'none';
  readonly warnings: readonly string[];
}

const BEFORE_CLASS_FIELDS = /^es([356]|201\d|202[01])$/;

/** One tsconfig.json counts for the whole project, as for tsc: the nearest above its entry. */
export async function readTsconfig(entry: string, peek: Peek): Promise<Tsconfig> {
  const read = new Map<string, Fields>();
  const warnings: string[] = [];

  /** The options of the first of these files that exists. */
  async function optionsOf(candidates: readonly string[]): Promise<Fields | null> {
    for (const path of candidates) {
      const known = read.get(path);
      if (known !== undefined) return known;
      const bytes = await peek(path);
      if (bytes === null) continue;
      // A file that extends itself gets nothing more by it.
      read.set(path, {});
      const fields = parseSettings(bytes);
      if (fields === null) warnings.push(unreadable(path));
      const options = {};
      for (const base of basesOf(fields ?? {})) {
        const inherited = await optionsOf(candidatesForBase(path, base));
        if (inherited === null)
          warnings.push(
            `${path} builds on "${base}", which is not in the project, so those settings do not count.`,
          );
        Object.assign(options, inherited);
      }
      read.set(path, Object.assign(options, rooted(fieldsOf(fields?.compilerOptions), posix.dirname(path))));
      return options;
    }
    return null;
  }

  const nearest = await optionsOf(
    Array.from(foldersAbove(entry), (each) => posix.join(each, 'tsconfig.json')),
  );
  return { ...interpret(nearest), files: [...read.keys()], warnings };
}

export function interpret(given: Fields | null): Omit<Tsconfig, 'files' | 'warnings'> {
  const options = given ?? {};
  const word = (name: string): string => textsOf(options[name]).join().toLowerCase();
  const flag = (name: string, otherwise = false): boolean =>
    typeof options[name] === 'boolean' ? options[name] : otherwise;
  const module = word('module') || (/^es[35]$/.test(word('target')) ? 'commonjs' : 'esnext');
  const output = /^node/.test(module) ? 'node' : /^(commonjs|umd)$/.test(module) ? 'commonjs' : 'esm';
  return {
    options,
    emit: {
      useDefineForClassFields: flag('useDefineForClassFields', !BEFORE_CLASS_FIELDS.test(word('target'))),
      experimentalDecorators: flag('experimentalDecorators'),
      verbatimModuleSyntax: flag('verbatimModuleSyntax'),
      preserveValueImports: flag('preserveValueImports'),
      importsNotUsedAsValues: /^(preserve|error)$/.test(word('importsNotUsedAsValues'))
        ? 'preserve'
        : 'remove',
    },
    isAlwaysStrict: given !== null && flag('alwaysStrict', true),
    output: given === null || (output === 'esm' && (flag('noEmit') || !word('module'))) ? 'none' : output,
  };
}

/** The options that count, but for those that name the project's folders. */
export function withoutPaths({ options, emit }: Tsconfig): Fields {
  const others = ['target', 'module', 'noEmit', 'alwaysStrict', 'isolatedModules', 'emitDecoratorMetadata'];
  return Object.fromEntries([...Object.keys(emit), ...others].map((name) => [name, options[name]]));
}

/** Where `paths` and `baseUrl` say to look for a name that is not a relative path. */
export function aliasesOf({ options }: Tsconfig, name: string): string[] {
  const [baseUrl] = textsOf(options.baseUrl);
  const base = baseUrl ?? textsOf(options.pathsFolder)[0];
  const paths = fieldsOf(options.paths);
  let [targets, longest] = [Object.hasOwn(paths, name) ? textsOf(paths[name]) : [], -1];
  for (const pattern of targets.length > 0 ? [] : Object.keys(paths)) {
    const [before, after] = pattern.split('*');
    const rest = name.slice(before.length);
    if (after === undefined || before.length <= longest || !name.startsWith(before) || !rest.endsWith(after))
      continue;
    longest = before.length;
    targets = textsOf(paths[pattern]).map((each) =>
      each.replace('*', () => rest.slice(0, rest.length - after.length)),
    );
  }
  return [...targets, ...(baseUrl === undefined ? [] : [name])].map((path) => pathFrom(base, path));
}

/** A file that lists no sources of its own, and only refers to others, stands for the first of them. */
function basesOf(fields: Fields): string[] {
  const isEmpty = Array.isArray(fields.files) && fields.files.length === 0 && fields.include === undefined;
  const referred = isEmpty ? textsOf(fieldsOf([fields.references].flat()[0]).path) : [];
  return [...textsOf(fields.extends), ...referred.map((path) => (RELATIVE.test(path) ? path : `./${path}`))];
}

function candidatesForBase(path: string, base: string): string[] {
  const places = RELATIVE.test(base)
    ? [pathFrom(posix.dirname(path), base)]
    : Array.from(foldersAbove(path), (folder) => posix.join(folder, 'node_modules', base));
  return places.flatMap((place) => [place, `${place}.json`, posix.join(place, 'tsconfig.json')]);
}

/** A path in a file is relative to that file, also when another extends it. */
function rooted(options: Fields, folder: string): Fields {
  return {
    ...options,
    ...(typeof options.baseUrl === 'string' && { baseUrl: pathFrom(folder, options.baseUrl) }),
    ...('paths' in options && { pathsFolder: folder }),
  };
}
