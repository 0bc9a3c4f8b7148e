// Which files of a folder that holds other things too belong with a Python strategy. A zip needs none of this: it is whole.
import { posix } from 'node:path';
import { tokensOf } from '#core/text/python-tokens.ts';
import { looseName } from '#core/text/text.ts';
import { isClutter, isDocument } from '../../project/clutter.ts';
import { foldersOf } from '../../project/folder.ts';
import type { Gathering } from '../../project/gathering.ts';
import { importsIn } from './tokens.ts';

const LOADS_BY_TEXT =
  /\b(importlib|__import__|__all__|pkgutil|runpy|sys\.(path|modules|meta_path)|from sys|exec|eval|site|pickle)\b/;
const OPENS_FILES =
  /\b(open|pathlib|glob|os|io|shelve|sqlite3|zipfile|tarfile|gzip|bz2|lzma|dbm|shutil|builtins|linecache|fileinput|configparser|__file__)\b/;
/** What stands for a part of a name that is worked out, as in `f'book{n}.bin'`. */
const GAP = /\{[^{}]*\}|%\d*[ds]|[*?]/;
const LONGEST_PATH = 300;
const MOST_PATTERNS = 100;

/** If not, its import statements name all that it can need. */
export const opensFiles = (text: string): boolean => {
  const code = Array.from(tokensOf(text), ([token]) => (/^(#|['"][^{]*$)/.test(token) ? ' ' : token)).join(
    ' ',
  );
  return OPENS_FILES.test(code) || LOADS_BY_TEXT.test(code.replaceAll(' . ', '.'));
};

/** All that some sources may mean as the name of a file or a folder, in small letters. */
class Names {
  /** The first part of each import, which may be beside the entry. */
  readonly modules = new Set<string>();
  /** Every part of each, which may be inside a package. */
  readonly members = new Set<string>();
  /** The parts of the paths in quotes, and the last part of each. */
  readonly parts = new Set<string>();
  readonly ends = new Set<string>();
  readonly patterns: (readonly [start: string, end: string])[] = [];
  loadsByText = false;
  opensFiles = false;

  read(text: string): void {
    this.loadsByText ||= LOADS_BY_TEXT.test(text);
    this.opensFiles ||= opensFiles(text);
    for (const { parts } of importsIn(looseName(text))) {
      this.modules.add(parts[0]);
      for (const part of parts) this.members.add(part);
    }
    for (const { 0: token, index } of tokensOf(text)) {
      const isKey = /[\w\])]\[$/.test(text.slice(Math.max(0, index - 2), index));
      if (/^['"]/.test(token) && token.length < LONGEST_PATH && !isKey) this.#readQuoted(token);
    }
  }

  #readQuoted(token: string): void {
    const parts = looseName(token.replace(/^['"]+|['"]+$/g, ''))
      .split(/[\\/]+/)
      .filter(Boolean);
    for (const part of parts) {
      this.parts.add(part);
      if (/^[\p{L}\p{N}_.]+$/u.test(part)) for (const word of part.split('.')) this.parts.add(`.${word}.`);
      const pieces = part.replace(/[_-]$/, '$&*').split(GAP);
      if (pieces.length > 1 && pieces[0] !== '' && this.patterns.length < MOST_PATTERNS)
        this.patterns.push([pieces[0], String(pieces.at(-1))]);
    }
    this.ends.add(parts.findLast((part) => !GAP.test(part)) ?? '');
  }

  isModule(stem: string, isInside: boolean): boolean {
    return (
      (isInside ? this.members : this.modules).has(stem) || (this.loadsByText && this.parts.has(`.${stem}.`))
    );
  }

  /** As in `f'book{n}.bin'` or `'book' + '.bin'`. */
  resembles(name: string): boolean {
    const dot = name.lastIndexOf('.');
    return (
      this.patterns.some(([start, end]) => name.startsWith(start) && name.endsWith(end)) ||
      (dot > 0 && this.parts.has(name.slice(0, dot)) && this.parts.has(name.slice(dot)))
    );
  }
}

/** It looks only into the folders that a source names, so a home folder is not searched. */
export async function takeNamed(gathering: Gathering): Promise<void> {
  const names = new Names();
  const around = new Set(foldersOf(gathering.entry));
  /** `isWhole` if a source names the folder, and nothing in it. */
  async function visit(folder: string, isPackage: boolean, isWhole: boolean): Promise<void> {
    // The entry's own folder may be imported too, as in `from src.grid import size`.
    const hasMembers = !around.has(folder) || names.members.has(looseName(posix.basename(folder)));
    for (const path of await gathering.folder.list(folder)) {
      if (gathering.files.has(path) || !gathering.reaches(path)) continue;
      const name = looseName(posix.basename(path));
      const isQuoted = names.opensFiles && names.parts.has(name);
      if (path.endsWith('/')) {
        const isModule = names.isModule(name, hasMembers);
        const isInside = (isWhole || isPackage) && !isClutter(path);
        if (around.has(path)) await visit(path, false, false);
        else if (isModule || isQuoted || isInside)
          await visit(path, isModule || isPackage, isWhole || (isQuoted && names.ends.has(name)));
        continue;
      }
      const isSource = name.endsWith('.py');
      const isImported =
        isSource &&
        (name === '__init__.py'
          ? isPackage || (folder !== '' && around.has(folder))
          : names.isModule(name.slice(0, -'.py'.length), hasMembers));
      const isLikely = isSource
        ? names.loadsByText && (isPackage || isWhole || names.resembles(name))
        : names.opensFiles && !isDocument(path) && (isWhole || names.resembles(name));
      if (isImported || (isQuoted && name.includes('.'))) await gathering.need([path]);
      else if (isQuoted || (isLikely && !isClutter(path))) await gathering.offer(path);
    }
  }
  for (let known = 0; known < gathering.files.size; ) {
    for (const { text } of gathering.sources(known)) names.read(text);
    known = gathering.files.size;
    await visit('', false, false);
  }
}
