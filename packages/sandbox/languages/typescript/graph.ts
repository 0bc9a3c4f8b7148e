// Finds the files that a project loads, and what each of their imports means.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '#core/errors.ts';
import { remember } from '#core/remember.ts';
import type { Project } from '../../project/project.ts';
import { readSource, type Source } from '../../project/source.ts';
import { SEARCH_MODULE } from '../../protocol.ts';
import { isBinaryName, providedSource, WASI_MODULE } from '../../provided.ts';
import { declarationsOf, exists, isNeeded, originOf } from './bindings.ts';
import { inspect, type Role } from './inspect.ts';
import type { Binding, Declaration, Module } from './module.ts';
import {
  isDeclaration,
  isJavaScript,
  isJson,
  OWN_MODULE,
  OWN_MODULE_BY_PATH,
  RELATIVE,
  SOURCE_NAME,
} from './paths.ts';
import { refusalIn } from './places.ts';
import { type LoadKind, OwnFiles, Resolver } from './resolver.ts';
import { specifiersIn } from './specifiers.ts';
import type { Load } from './survey.ts';

const ADVICE = "A strategy can import only its own files and Joute's own modules";

export class Graph {
  readonly resolver: Resolver;
  /** All that may run, the entry first. */
  readonly modules = new Set<Module>();
  readonly #project: Project;
  readonly #files: OwnFiles;
  readonly #opened = new Map<string, Promise<Module>>();
  readonly #enums = new Map<string, Promise<Module | undefined>>();
  readonly #linked = new Map<string, Promise<Module | string>>();
  /** The modules whose imports have their targets, even if one of those then failed. */
  readonly #resolved = new Set<Module>();
  /** Joining files renames some of their classes and functions, which only code that reads a `name` can tell. */
  readonly #keepsNames: boolean;
  #count = 0;

  /** Throws an InputError if a file that must run cannot. One that only may run throws when it is asked for. */
  static async of(project: Project): Promise<Graph> {
    const files = new OwnFiles(project);
    const graph = new Graph(project, files, await Resolver.of(project.entry, files.peek));
    await graph.#add(await graph.#open(project.entry, 'entry'));
    for (const module of graph.modules)
      for (const load of module.loads) module.links.set(load, await graph.#link(module, load));
    return graph;
  }

  private constructor(project: Project, files: OwnFiles, resolver: Resolver) {
    this.#project = project;
    this.#files = files;
    this.resolver = resolver;
    this.#keepsNames =
      project.files.size > 1 &&
      [...project.files.keys()].some((path) => SOURCE_NAME.test(path) && /\.name\b/.test(this.#textOf(path)));
  }

  /** With those that give only types, or settings. */
  async usedFiles(): Promise<string[]> {
    const { resolver } = this;
    const own = [...this.#opened.keys()].filter((path) => this.#project.files.has(path));
    const used = new Set(own);
    for (const path of used) {
      if (!/\.[cm]?ts$/i.test(path)) continue;
      for (const { name, kind } of specifiersIn(this.#textOf(path)))
        used.add((await this.#find(path, name, kind)) ?? path);
    }
    const packages = await Promise.all(own.map((path) => resolver.packageOf(path)));
    const settings = [
      ...resolver.tsconfig.files,
      ...resolver.signposts,
      ...packages.map((each) => each?.path ?? ''),
    ];
    return [...new Set([...used, ...settings.flatMap((path) => this.#files.find([path]) ?? [])])];
  }

  /** Adds a module with all that it imports, or else adds nothing and throws. */
  async #add(root: Module): Promise<void> {
    const opened = new Set([root]);
    for (const module of opened) {
      for (const declaration of this.#resolved.has(module) ? [] : module.declarations) {
        declaration.target = await this.#import(module, declaration);
        if (declaration.target !== undefined) opened.add(declaration.target);
      }
    }
    // Only now can it be told which names are types.
    const added = new Set([root]);
    for (const module of added) {
      if (!this.#resolved.has(module)) await this.#inlineEnums(module);
      this.#resolved.add(module);
      for (const declaration of this.modules.has(module) ? [] : module.declarations) {
        const { target, bindings } = declaration;
        if (target === undefined) continue;
        const types = bindings.filter((binding) => !exists(declaration, binding));
        const missing = types.find((binding) => isNeeded(module, binding));
        if (missing !== undefined)
          throw refusalIn(
            module,
            missing.node.start,
            `${target.source.fileName} does not export ${JSON.stringify(missing.imported)}.`,
          );
        if (types.length > 0 && types.length === bindings.length && this.#dropsImports(module))
          declaration.target = undefined;
        else added.add(target);
      }
    }
    for (const module of added) this.modules.add(module);
  }

  async #import(module: Module, { node, specifier, bindings }: Declaration): Promise<Module | undefined> {
    const found = await this.#find(module.source.fileName, specifier, 'import');
    if (found !== undefined) {
      // The rest of a file that gives only const enums need not even compile.
      const enums =
        bindings.length > 0 && this.#inlines(module) ? await this.#constEnumsOf(found) : undefined;
      if (enums !== undefined && bindings.every(({ imported }) => enums.scope.set.has(imported)))
        return enums;
      return this.#open(found, bindings.length > 0 ? 'library' : 'effects');
    }
    if (hasValues(specifier))
      return bindings.some(({ isRead, exported }) => isRead || exported.length > 0)
        ? this.#open(specifier, 'library')
        : undefined;
    if (OWN_MODULE.test(specifier) && !bindings.some((binding) => isNeeded(module, binding)))
      return undefined;
    throw refusalIn(module, node.start, explainAbsence(specifier));
  }

  /** Takes each const enum straight from its values, so that no file has to run for it. */
  async #inlineEnums(module: Module): Promise<void> {
    for (const declaration of this.#inlines(module) ? [...module.declarations] : []) {
      const { target, bindings } = declaration;
      const others: Binding[] = [];
      for (const binding of bindings) {
        const origin = target && binding.imported !== '*' ? originOf(target, binding.imported) : undefined;
        const enums = origin && (await this.#constEnumsOf(origin.module.source.fileName));
        if (origin?.name !== undefined && enums?.scope.set.has(origin.name) && enums !== target) {
          const inlined = { ...binding, imported: origin.name };
          module.declarations.push({ ...declaration, target: enums, bindings: [inlined] });
        } else others.push(binding);
      }
      if (others.length === 0 && bindings.length > 0) declaration.target = undefined;
      declaration.bindings = others;
    }
  }

  /** Whether tsc writes the values of a const enum in where this file uses them. */
  #inlines(module: Module): boolean {
    return this.#dropsImports(module) && !this.resolver.tsconfig.options.isolatedModules;
  }

  async #link(module: Module, { specifier, kind }: Load): Promise<Module | string> {
    if (specifier === null) return COMPUTED;
    const found = hasValues(specifier)
      ? specifier
      : await this.#find(module.source.fileName, specifier, kind);
    if (found === undefined) return explainAbsence(specifier);
    return remember(this.#linked, found, async () => {
      try {
        const target = await this.#open(found, 'library');
        await this.#add(target);
        return target;
      } catch (error) {
        if (error instanceof InputError) return error.message;
        throw error;
      }
    });
  }

  /** Whether an import that brings no value is left out, so that its file does not run. */
  #dropsImports({ source }: Module): boolean {
    const { emit } = this.resolver.tsconfig;
    const keepsAll = emit.verbatimModuleSyntax || emit.importsNotUsedAsValues === 'preserve';
    return !isJavaScript(source.fileName) && !keepsAll;
  }

  async #find(importer: string, specifier: string, kind: LoadKind): Promise<string | undefined> {
    return this.#files.find(await this.resolver.candidatesFor(importer, specifier, kind));
  }

  #open(path: string, role: Role): Promise<Module> {
    return remember(this.#opened, path, async () => {
      const isBinary = role !== 'entry' && isBinaryName(path);
      const isExternal = role !== 'entry' && path === SEARCH_MODULE;
      const empty = isExternal || isDeclaration(path) ? 'export {}' : undefined;
      const text = isBinary || path === WASI_MODULE ? providedSource(path) : empty;
      const source = text === undefined ? readSource(this.#project, path) : { fileName: path, text };
      return { ...(await this.#read(source, role)), isData: isBinary || isJson(path), isExternal };
    });
  }

  /** A module of a file's const enums alone, if it has any and they need nothing else. */
  #constEnumsOf(path: string): Promise<Module | undefined> {
    return remember(this.#enums, path, async () => {
      const text = /\.[cm]?ts$/i.test(path) ? constEnumsIn(this.#textOf(path)) : '';
      if (text === '') return undefined;
      const module = await this.#read({ fileName: path, text }, 'library').catch((error) =>
        error instanceof InputError ? undefined : Promise.reject(error),
      );
      return module?.globals.size === 0 ? { ...module, isInlined: true } : undefined;
    });
  }

  async #read(source: Source, role: Role): Promise<Module> {
    const file = await inspect(
      source,
      this.resolver,
      role,
      this.#keepsNames && /function|class|=>/.test(source.text),
    );
    const declarations = declarationsOf(file);
    return { ...file, id: this.#count++, isData: false, isExternal: false, declarations, links: new Map() };
  }

  #textOf(path: string): string {
    return legacyHookDecode(this.#project.files.get(path) ?? new Uint8Array());
  }
}

export const COMPUTED = "require() and import() take only a path in quotes, as in require('./helper').";

const CONST_ENUM = /^[ \t]*export (?:declare )?(const enum \w+\s*\{[^{}]*\})/gm;

const constEnumsIn = (text: string): string =>
  Array.from(text.matchAll(CONST_ENUM), ([, declaration]) => `export ${declaration}`).join('\n');

const hasValues = (specifier: string): boolean => specifier === SEARCH_MODULE || specifier === WASI_MODULE;

function explainAbsence(name: string): string {
  const meant = OWN_MODULE_BY_PATH.exec(name)?.[1];
  if (meant !== undefined) return `you cannot import "${name}". Write "${meant}" instead.`;
  if (name === 'joute/testing') return `"${name}" is only for your tests.`;
  if (OWN_MODULE.test(name)) return `"${name}" gives only types, and you use one of its names as a value.`;
  return RELATIVE.test(name)
    ? `you cannot import "${name}": the project has no such file. Keep all its files in one folder, and upload a zip of that folder.`
    : `you cannot import "${name}". ${ADVICE}.`;
}
