// A module's name is also a name in the code. Changing a word everywhere changes nothing, unless others have that word too.
// A name that the program may work out as it runs cannot be followed, so it stays.
import { isAscii } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { tokensOf } from '#core/text/python-tokens.ts';
import { neutralName } from '../../project/names.ts';
import type { Project } from '../../project/project.ts';
import type { Naming, Renaming } from '../language.ts';
import { STANDARD_MODULES } from './standard-modules.ts';
import { importsIn, SOURCE_NAME } from './tokens.ts';

const WORD = /[\p{L}\p{N}_]+/gu;
const NEUTRAL = /^(part\d+|__\w+__)$/;
const PYTHONS_OWN =
  `abs all any ascii bin bool bytes callable chr compile complex dict dir divmod enumerate eval exec exit
  filter float format getattr globals hash help hex id input int iter len list locals map max min next object oct open ord
  pow print property quit range repr reversed round set slice sorted str sum super tuple type vars zip match case
  decide_play joute`.split(/\s+/);
const READS_NAMES =
  /\b(listdir|scandir|[ir]?glob|iterdir|os\.walk|pkgutil|splitext|with_suffix)\b|\.(stem|suffix)\b/;
const IMPORTS_BY_TEXT = /\b(importlib|__import__|__all__|pkgutil|runpy|exec|eval|sys\.modules)\b/;
const OTHER_ENCODING = /^(.*\n)?.{0,200}#.{0,200}coding[:=][ \t]*(?!utf)\w/i;
/** A text in quotes that is short enough to be a path. */
const QUOTED = /^(['"])([^\n]{1,600})\1$/;
/** What stands for a part of a name that is worked out, as in `f'book{n}.bin'`. */
const GAP = /\{[^{}]*\}|%\d*[a-z]|[*?]/;
/** The code just before a text that names a module, or a path. */
const BEFORE_MODULE = /\b(import_module|__import__)\($|\b__all__ ?= ?[[(][^\])]*$/;
const BEFORE_PATH =
  /\b(open|Path|chdir|listdir|scandir|path\.\w+)\((\w+, ?|[\w.]+\([\w.()]*\), ?|'[^']*', ?|"[^"]*", ?)*r?f?$|\bsys\.path ?\+?= ?\[$|\/ ?$/;
const CONTEXT = 200;

const partsOf = (path: string): string[] => path.replace(SOURCE_NAME, '').split('/');
const neutralStem = (part: string): string => part.slice(0, part.length - neutralName(part, '').length);

/** The folders keep their shape. A module keeps a name that Python or the game has too, as `board` is in `state.board`. */
export function rename(project: Project, { entryStem, personal }: Naming): Renaming {
  const { entry, files } = project;
  const uses = new Uses(project);
  const names = new Map<string, string>();
  let count = 0;
  const newName = (part: string): string => {
    const isKept = uses.mustStay(part) && !personal.includes(part);
    if (isKept || part === entryStem || NEUTRAL.test(neutralStem(part))) return part;
    if (part === partsOf(entry).at(-1) && !uses.taken.has(entryStem)) return entryStem;
    do count++;
    while (uses.taken.has(`part${count}`) || uses.taken.has(neutralName(part, `part${count}`)));
    return neutralName(part, `part${count}`);
  };
  const renamePart = (part: string): string => names.get(part) ?? part;
  const renameFile = (name: string): string =>
    SOURCE_NAME.test(name) ? `${renamePart(name.replace(SOURCE_NAME, ''))}.py` : renamePart(name);
  const paths = new Map<string, string>();
  for (const path of files.keys()) {
    for (const part of partsOf(path)) if (!names.has(part)) names.set(part, newName(part));
    paths.set(path, partsOf(path).map(renamePart).join('/') + (SOURCE_NAME.test(path) ? '.py' : ''));
  }

  const renameWords = (code: string): string =>
    code.replace(WORD, (word) => (uses.imported.has(word) ? renamePart(word) : word));
  // A personal name goes even where it may mean something else.
  const renamePersonal = (name: string): string => (personal.includes(name) ? renamePart(name) : name);
  const renameQuoted: ChangeQuoted = (quoted) =>
    uses.mapQuoted(quoted, renameFile, (other) => renamePersonal(other).replace(WORD, renamePersonal));
  return {
    paths,
    rewrite: ({ fileName, text }) =>
      SOURCE_NAME.test(fileName) ? mapCode(text, renameWords, renameQuoted) : text,
  };
}

/** How a project uses the names of its files and folders. */
class Uses {
  /** All its words and names. */
  readonly taken = new Set<string>();
  /** The words by which it imports its own modules. */
  readonly imported = new Set<string>();
  /** The names of its files that have an extension, which in quotes can mean nothing else. */
  readonly #fileNames = new Set<string>();
  readonly #parts = new Set<string>();
  /** The names that are those of a data file or a folder. */
  readonly #others = new Set<string>();
  /** The words that may mean something else than a module. */
  readonly #shared = new Set(PYTHONS_OWN);
  /** What else is in quotes, in pieces and in small letters. */
  readonly #pieces = new Set<string>();
  /** The words of names that are also in a file that is not rewritten, as a pickle has the modules of its classes. */
  readonly #inData = new Set<string>();
  /** The folders that are reached by their names, and not from a listing. */
  readonly #reached = new Set<string>();
  #readsNames = false;
  #importsByText = false;

  constructor({ entry, files }: Project) {
    for (const folder of entry.split('/').slice(0, -1)) this.#reached.add(folder);
    for (const path of files.keys()) {
      for (const part of partsOf(path)) this.#parts.add(part);
      const name = path.slice(path.lastIndexOf('/') + 1);
      if (name.lastIndexOf('.') > 0) this.#fileNames.add(name);
      for (const part of partsOf(path).slice(0, SOURCE_NAME.test(name) ? -1 : undefined))
        this.#others.add(part);
    }
    for (const part of this.#parts) this.taken.add(part);
    const nameWords = new Set([...this.#parts].flatMap((part) => part.match(WORD) ?? []));
    const sources: string[] = [];
    for (const [path, bytes] of files) {
      const text = legacyHookDecode(bytes);
      if (SOURCE_NAME.test(path)) sources.push(text);
      if (SOURCE_NAME.test(path) && (isAscii(bytes) || !OTHER_ENCODING.test(text))) continue;
      // An old pickle has a `c` before a module's name.
      for (const [word] of text.matchAll(WORD))
        for (const each of word[0] === 'c' ? [word, word.slice(1)] : [word])
          if (nameWords.has(each)) this.#inData.add(each);
    }
    for (const text of sources) this.#readImports(text);
    for (const code of sources.map((text) => this.#readCode(text))) this.#findShared(code);
  }

  mustStay(part: string): boolean {
    const stem = part.replace(/(?<=.)\.[^.]*$/, '');
    if (STANDARD_MODULES.has(part) || part === 'joute' || part.endsWith('.pyc')) return true;
    if (stem.match(WORD)?.every((word) => this.#inData.has(word))) return true;
    if (this.imported.has(part) && this.#shared.has(part)) return true;
    if (!this.#importsByText && !this.#others.has(part)) return false;
    const name = part.toLowerCase();
    if ((this.#readsNames && !this.#reached.has(part)) || this.#pieces.has(name)) return true;
    for (let length = 2; length < name.length; length++)
      if (this.#pieces.has(name.slice(0, length)) || this.#pieces.has(name.slice(-length))) return true;
    return false;
  }

  #readImports(text: string): void {
    for (const { isRelative, parts } of importsIn(text)) {
      const isOwn = isRelative || !(STANDARD_MODULES.has(parts[0]) || parts[0] === 'joute');
      for (const part of parts) {
        if (!isOwn) this.#shared.add(part);
        // A package of its own may have a standard one's name.
        if (this.#parts.has(part) && (isOwn || this.#parts.has(parts[0]))) this.imported.add(part);
      }
    }
  }

  /** Gives its code, in pieces. */
  #readCode(text: string): string[] {
    this.#readsNames ||= READS_NAMES.test(text);
    this.#importsByText ||= IMPORTS_BY_TEXT.test(text);
    for (const [word] of text.matchAll(WORD)) this.taken.add(word);
    const code: string[] = [];
    mapCode(
      text,
      (piece) => String(code.push(piece)),
      (quoted) => this.#readQuoted(quoted),
    );
    return code;
  }

  #findShared(code: readonly string[]): void {
    const tokens = code.flatMap((piece) => piece.match(/[\p{L}\p{N}_]+|\S/gu) ?? []);
    for (const [index, token] of tokens.entries()) {
      if (!this.imported.has(token)) continue;
      const [owner, before, after] = [index - 2, index - 1, index + 1].map((at) => tokens[at]);
      const isMember = before === '.' && !this.imported.has(owner) && owner !== 'from' && owner !== '.';
      const isKeyword = (before === '(' || before === ',') && after === '=';
      if (isMember || isKeyword) this.#shared.add(token);
    }
  }

  /** Changes the parts of a text in quotes: those that surely name something of the project, and the others. */
  mapQuoted({ token, before, after }: Quoted, changeName: Change, changeOther: Change): string {
    const [, quote, text] = QUOTED.exec(token) ?? [];
    if (text === undefined) return token;
    const isModule = BEFORE_MODULE.test(before);
    const separator = isModule ? '.' : '/';
    const parts = text.split(separator);
    const isFile = this.#fileNames.has(String(parts.at(-1)));
    const isNaming = isModule || isFile || BEFORE_PATH.test(before);
    const changed = parts.map((part, index) => {
      const isLast = index === parts.length - 1;
      const isJoined = (index === 0 && /\+ ?$/.test(before)) || (isLast && /^ ?[+%.]/.test(after));
      const isName = (isLast && isFile) || (isNaming && !isJoined && this.#parts.has(part));
      return isName ? changeName(part) : changeOther(part);
    });
    return quote + changed.join(separator) + quote;
  }

  #readQuoted(quoted: Quoted): string {
    const readName = (name: string): string => {
      if (BEFORE_MODULE.test(quoted.before)) this.imported.add(name);
      if (!this.#fileNames.has(name)) this.#reached.add(name);
      return name;
    };
    return this.mapQuoted(quoted, readName, (other) => {
      for (const piece of other.split(/\\+/).flatMap((part) => part.split(GAP))) {
        this.#pieces.add(piece.toLowerCase());
        // Such as for `getattr` or `exec`.
        if (!/^[\p{L}\p{N}_.]+$/u.test(piece) && !/\bimport\b/.test(piece)) continue;
        for (const [word] of piece.matchAll(WORD)) {
          this.#shared.add(word);
          this.#pieces.add(word.toLowerCase());
        }
      }
      return other;
    });
  }
}

/** A text in its quotes, with some of the source on each side. */
type Quoted = Readonly<Record<'token' | 'before' | 'after', string>>;
type ChangeQuoted = (quoted: Quoted) => string;
type Change = (text: string) => string;

/** Changes the code, with what stands in an f-string's braces, and the strings. It leaves comments as they are. */
function mapCode(text: string, change: Change, changeQuoted: ChangeQuoted): string {
  let [result, from, previous] = ['', 0, ''];
  for (const { 0: token, index } of tokensOf(text)) {
    const isFormatted = index === from && /^(r?[ft]|[ft]r)$/i.test(previous);
    const isPrefix = /^['"]/.test(text[index + token.length] ?? '') && /^[rbuft]{1,2}$/i.test(token);
    const end = index + token.length;
    const quoted = (): Quoted => ({
      token,
      before: text.slice(Math.max(0, index - CONTEXT), index),
      after: text.slice(end, end + 2),
    });
    result += text.slice(from, index);
    if (isPrefix || token[0] === '#') result += token;
    else if (!/^['"]/.test(token)) result += change(token);
    else if (!isFormatted) result += changeQuoted(quoted());
    else
      result += changeQuoted(quoted()).replace(/\{\{|\{([^{}]*)/g, (all, code) =>
        code ? `{${changeField(code, change, changeQuoted)}` : all,
      );
    [from, previous] = [end, token];
  }
  return result + text.slice(from);
}

/** A field's strings and its format, such as `!r:>5d`, are not code. */
function changeField(field: string, change: Change, changeQuoted: ChangeQuoted): string {
  return field.replace(/'[^']*'?|"[^"]*"?|![rsa]\b|:[^:()[\]]*$|[\p{L}\p{N}_]+|\S/gu, (piece) => {
    if (/^['"]/.test(piece)) return changeQuoted({ token: piece, before: '', after: '' });
    return /^[!:]./.test(piece) ? piece : change(piece);
  });
}
