// Which file an import means, by the rules of Node and of tsc. It sees files only through a function, and never a disk.
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { type Package as Manifest, resolve } from 'resolve.exports';
import { remember } from '#core/remember.ts';
import { looseName } from '#core/text/text.ts';
import { leavesFolder } from '../../project/folder.ts';
import type { Project } from '../../project/project.ts';
import {
  foldersAbove,
  isJavaScript,
  OWN_MODULE,
  OWN_MODULE_BY_PATH,
  pathFrom,
  RELATIVE,
  spellingsOf,
} from './paths.ts';
import { type Fields, type Peek, parseSettings, textsOf, unreadable } from './settings-file.ts';
import { aliasesOf, readTsconfig, type Tsconfig } from './tsconfig.ts';

export interface Package {
  /** Of its package.json. */
  readonly path: string;
  readonly fields: Fields;
}

export type LoadKind = 'import' | 'require';

export class Resolver {
  readonly tsconfig: Tsconfig;
  /** The package.json files that have said where an import leads. */
  readonly signposts = new Set<string>();
  readonly warnings: string[];
  /** Where tsc's output lies beside its source, the project uses only one of the two: that which its entry is. */
  readonly #prefersJavaScript: boolean;
  readonly #peek: Peek;
  readonly #packages = new Map<string, Promise<Package | null>>();
  readonly #scopes = new Map<string, Promise<Package | null>>();

  static async of(entry: string, peek: Peek): Promise<Resolver> {
    const inside: Peek = async (path) => (leavesFolder(path) ? null : peek(path));
    return new Resolver(entry, inside, await readTsconfig(entry, inside));
  }

  private constructor(entry: string, peek: Peek, tsconfig: Tsconfig) {
    this.tsconfig = tsconfig;
    this.warnings = [...tsconfig.warnings];
    this.#prefersJavaScript = isJavaScript(entry);
    this.#peek = peek;
  }

  /** The paths that an import may mean. The first that exists is meant. */
  async candidatesFor(importer: string, specifier: string, kind: LoadKind): Promise<string[]> {
    if (OWN_MODULE.test(specifier) || OWN_MODULE_BY_PATH.test(specifier)) return [];
    const places = RELATIVE.test(specifier)
      ? [pathFrom(posix.dirname(importer), specifier)]
      : [...this.#aliases(importer, specifier), ...(await this.#mapped(importer, specifier, kind))];
    const candidates: string[] = [];
    for (const place of places)
      candidates.push(...spellingsOf(place, this.#prefersJavaScript, await this.#mainOf(place)));
    return candidates.filter((path) => !leavesFolder(path));
  }

  /** The nearest package.json above a file. */
  packageOf(path: string): Promise<Package | null> {
    return remember(this.#scopes, posix.dirname(path), async () => {
      for (const folder of foldersAbove(path)) {
        const found = await this.#packageIn(folder);
        if (found !== null) return found;
      }
      return null;
    });
  }

  /** Whether its name or its package.json makes a file an ES module, whatever it holds. */
  async isDeclaredModule(path: string): Promise<boolean> {
    if (/\.[cm][jt]s$/i.test(path)) return /\.m.s$/i.test(path);
    return (await this.packageOf(path))?.fields.type === 'module';
  }

  #aliases(importer: string, specifier: string): string[] {
    const isNodes = isJavaScript(importer) && isBuiltin(specifier);
    return isNodes || specifier.startsWith('/') ? [] : aliasesOf(this.tsconfig, specifier);
  }

  /** By package.json's `imports`, or by its `exports` where a package imports its own name. */
  async #mapped(importer: string, specifier: string, kind: LoadKind): Promise<string[]> {
    const own = await this.packageOf(importer);
    if (own === null) return [];
    const isOwnName = textsOf(own.fields.name).some((name) => `${specifier}/`.startsWith(`${name}/`));
    if (!isOwnName && !specifier.startsWith('#')) return [];
    try {
      const targets = resolve(own.fields as Manifest, specifier, { require: kind === 'require' }) || [];
      this.signposts.add(own.path);
      return targets
        .filter((path) => RELATIVE.test(path))
        .map((path) => pathFrom(posix.dirname(own.path), path));
    } catch {
      // It throws for a name that the file does not list.
      return [];
    }
  }

  async #mainOf(folder: string): Promise<string | undefined> {
    const inside = await this.#packageIn(folder);
    const [main] = textsOf(inside?.fields.main);
    if (inside === null || main === undefined) return undefined;
    this.signposts.add(inside.path);
    return pathFrom(folder, main);
  }

  #packageIn(folder: string): Promise<Package | null> {
    const path = posix.join(folder, 'package.json');
    return remember(this.#packages, path, async () => {
      const bytes = await this.#peek(path);
      if (bytes === null) return null;
      const fields = parseSettings(bytes);
      if (fields === null) this.warnings.push(unreadable(path));
      return { path, fields: fields ?? {} };
    });
  }
}

/** A project's files, each under one path however it is spelt. */
export class OwnFiles {
  readonly #paths = new Map<string, string>();
  readonly #loosely = new Map<string, string>();
  readonly #project: Project;

  constructor(project: Project) {
    this.#project = project;
    const { files } = project;
    for (const [path, bytes] of files) {
      const twin = this.#loosely.get(looseName(path)) ?? path;
      this.#loosely.set(looseName(path), twin);
      // An earlier release stored a file once for each spelling of its path.
      this.#paths.set(
        path,
        twin === path || Buffer.compare(files.get(twin) as Uint8Array, bytes) === 0 ? twin : path,
      );
    }
  }

  /** The first of these files that the project has. A spelling that is exact comes before any that is not. */
  find(candidates: readonly string[]): string | undefined {
    return (
      candidates.map((path) => this.#paths.get(path)).find(Boolean) ??
      candidates.map((path) => this.#loosely.get(looseName(path))).find(Boolean)
    );
  }

  readonly peek: Peek = async (path) => this.#project.files.get(this.find([path]) ?? '') ?? null;
}
